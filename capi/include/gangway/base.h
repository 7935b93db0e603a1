/*
 * What all of the API shares.
 *
 * Every call works from any thread and returns a status. A refused call changes nothing, its
 * outputs included. Outputs come last, and a handle that comes out is the caller's to dispose.
 * Text is UTF-8. A descriptor begins with its own size: start one with GW_INIT. The
 * size of any release is accepted; members that this library does not know must be 0, and stay so.
 */
#ifndef GANGWAY_BASE_H
#define GANGWAY_BASE_H

#include <gangway/values.h>

#if defined(__GNUC__) && !defined(SWIG)
#define GW_API __attribute__((visibility("default")))
#else
#define GW_API
#endif

#if defined(__cplusplus) && !defined(SWIG)
#define GW_BEGIN_DECLS extern "C" {
#define GW_END_DECLS }
#else
#define GW_BEGIN_DECLS
#define GW_END_DECLS
#endif

/** Initialises a descriptor to its defaults: `gw_box box = GW_INIT(gw_box);` */
#define GW_INIT(type) {.struct_size = sizeof(type)}

/** A length or count that reaches to the end of the memory, or that the caller does not know. */
#define GW_ALL UINT64_MAX

/** A counted reference to an object, with its kind and a generation. Never zero. */
typedef uint64_t gw_handle;

/** A device. Its handle lasts as long as the process. Where one places an object, 0 is the current device. */
typedef gw_handle gw_device;
/** Linear memory: on a device, pinned, or borrowed. */
typedef gw_handle gw_buffer;
/** An array that both host and device use, which knows which side is behind. */
typedef gw_handle gw_resident;
/** A CUDA array of any rank. */
typedef gw_handle gw_array;
/** Arrays of halving sizes, which a texture reads as one. */
typedef gw_handle gw_mipmap;
/** A kernel's read and write access to an array. */
typedef gw_handle gw_surface;
/** A kernel's filtered read access to an array or a buffer. */
typedef gw_handle gw_texture;
/** A queue of work. Where one orders a call, 0 is no stream. */
typedef gw_handle gw_stream;
/** A point in a stream. */
typedef gw_handle gw_event;
/** CUDA C++ source, and what compiling it gave. */
typedef gw_handle gw_program;
/** Compiled code, loaded on a device. */
typedef gw_handle gw_module;
/** A function of a module. */
typedef gw_handle gw_kernel;
/** Work that is recorded once and launched many times. */
typedef gw_handle gw_graph;
/** Options for the driver's compiler, its logs, and code to link. */
typedef gw_handle gw_linker;
/** An OpenGL buffer or texture that is registered with a device. */
typedef gw_handle gw_graphics;

#endif
