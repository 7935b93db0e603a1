/* Compiling CUDA C++: by NVRTC for a GPU, by the system's C++ compiler for the host device. */
#ifndef GANGWAY_PROGRAM_H
#define GANGWAY_PROGRAM_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** Makes a program. `name` is the file name in messages, and may be null. */
GW_API gw_status gw_program_create(gw_device device, const char* source, const char* name,
                                   gw_program* program);

/** Supplies a file that the source includes. */
GW_API gw_status gw_program_add_header(gw_program program, const char* include_name, const char* source);

/** Asks, before compiling, for the lowered name of a kernel or variable, such as "scale<float>". */
GW_API gw_status gw_program_add_name_expression(gw_program program, const char* expression);

/**
 * Compiles with NVRTC's options; with no architecture among them, for the program's device. The
 * message of GW_ERROR_COMPILATION holds the log.
 */
GW_API gw_status gw_program_compile(gw_program program, const char* const* options, uint64_t option_count);

/**
 * The compiler's log.
 *
 * It ends in a NUL. `length` gets its size in bytes; `bytes` may be null with a capacity of 0 to ask for
 * that alone, and is otherwise refused if too small.
 */
GW_API gw_status gw_program_get_log(gw_program program, void* bytes, uint64_t capacity, uint64_t* length);

/** The compiled image, as gw_program_get_log gives the log. The host device has one image for all kinds. */
GW_API gw_status gw_program_get_image(gw_program program, gw_image_kind kind, void* bytes, uint64_t capacity,
                                      uint64_t* length);

/**
 * The name by which to load `expression`, which was added before compiling.
 *
 * It is given as gw_program_get_log gives the log.
 */
GW_API gw_status gw_program_get_lowered_name(gw_program program, const char* expression, void* bytes,
                                             uint64_t capacity, uint64_t* length);

/** Gives up the handle. */
GW_API gw_status gw_program_dispose(gw_program program);

GW_END_DECLS

#endif
