/* The driver's compiler and linker, for loads with options and for code in several parts. */
#ifndef GANGWAY_LINKER_H
#define GANGWAY_LINKER_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** Makes a linker with no options and no inputs. */
GW_API gw_status gw_linker_create(gw_device device, gw_linker* linker);

/** Sets a CUjit_option whose value is a number, or with -1 unsets it. The host device applies none. */
GW_API gw_status gw_linker_set_option(gw_linker linker, int32_t option, int64_t value);

/** An option's value, or -1. A load or a link changes CU_JIT_THREADS_PER_BLOCK to what it achieved. */
GW_API gw_status gw_linker_get_option(gw_linker linker, int32_t option, int64_t* value);

/** Gives an undefined variable of the code an address. */
GW_API gw_status gw_linker_define_symbol(gw_linker linker, const char* name, uint64_t address);

/** Loads one image, as gw_module_load does, with the linker's options. */
GW_API gw_status gw_linker_load(gw_linker linker, const void* image, uint64_t length, gw_module* module);

/** Copies an input, which keeps the options that are set now. `name` is for messages, and may be null. */
GW_API gw_status gw_linker_add(gw_linker linker, gw_linker_input kind, const void* image, uint64_t length,
                               const char* name);

/** Links the inputs into a cubin. The host device cannot. */
GW_API gw_status gw_linker_link(gw_linker linker);

/** The linked cubin, as gw_program_get_log gives the log. */
GW_API gw_status gw_linker_get_image(gw_linker linker, void* bytes, uint64_t capacity, uint64_t* length);

/** What the last load or link reported, as gw_program_get_log gives the log. */
GW_API gw_status gw_linker_get_info_log(gw_linker linker, void* bytes, uint64_t capacity, uint64_t* length);

/** Why the last load or link failed, as gw_program_get_log gives the log. */
GW_API gw_status gw_linker_get_error_log(gw_linker linker, void* bytes, uint64_t capacity, uint64_t* length);

/** How long the last load or link took, in milliseconds. */
GW_API gw_status gw_linker_get_wall_time(gw_linker linker, float* milliseconds);

/** Gives up the handle. */
GW_API gw_status gw_linker_dispose(gw_linker linker);

GW_END_DECLS

#endif
