/* Loaded code. */
#ifndef GANGWAY_MODULE_H
#define GANGWAY_MODULE_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** Loads PTX, a cubin, a fatbin, or on the host device what gw_program_get_image gave there. */
GW_API gw_status gw_module_load(gw_device device, const void* image, uint64_t length, gw_module* module);

/** Loads such an image from a file. A file named *.cu is compiled first. */
GW_API gw_status gw_module_load_file(gw_device device, const char* path, gw_module* module);

/** Loads a compiled program on its device. */
GW_API gw_status gw_module_load_program(gw_program program, gw_module* module);

/** Makes a module of a CUmodule. One of Gangway's own is shared, as in gw_buffer_wrap. */
GW_API gw_status gw_module_wrap(gw_device device, uint64_t raw, gw_ownership ownership, gw_module* module);

/** The CUmodule. */
GW_API gw_status gw_module_get_raw(gw_module module, uint64_t* raw);

/**
 * The lowered names of the module's kernels, sorted, one a line.
 *
 * They are given as gw_program_get_log gives the log. A driver before 12.4 cannot tell.
 */
GW_API gw_status gw_module_get_kernel_names(gw_module module, void* bytes, uint64_t capacity,
                                            uint64_t* length);

/** A __device__ or __constant__ variable, as a buffer of bytes that keeps the module alive. */
GW_API gw_status gw_module_get_variable(gw_module module, const char* name, gw_buffer* buffer);

/** Gives up the handle. Kernels, variables and queued work keep the module. */
GW_API gw_status gw_module_dispose(gw_module module);

GW_END_DECLS

#endif
