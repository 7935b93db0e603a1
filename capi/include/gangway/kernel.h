/* Kernels and their launches. */
#ifndef GANGWAY_KERNEL_H
#define GANGWAY_KERNEL_H

#include <gangway/base.h>

GW_BEGIN_DECLS

typedef struct gw_kernel_info {
  uint64_t struct_size;
  gw_device device;
  int32_t max_threads_per_block;
  int32_t static_shared_bytes;
  int32_t max_dynamic_shared_bytes;
  int32_t constant_bytes;
  int32_t local_bytes;
  int32_t registers;
  int32_t ptx_version;    /**< 10 * major + minor. */
  int32_t binary_version; /**< Likewise. */
} gw_kernel_info;

typedef struct gw_launch_desc {
  uint64_t struct_size;
  uint32_t grid_x; /**< All six are at least 1. */
  uint32_t grid_y;
  uint32_t grid_z;
  uint32_t block_x;
  uint32_t block_y;
  uint32_t block_z;
  uint32_t shared_bytes; /**< Dynamic shared memory. */
  uint64_t flags;        /**< gw_launch_flags. */
} gw_launch_desc;

/** One kernel argument. It stands in arrays, so its layout is fixed and it has no struct_size. */
typedef struct gw_argument {
  gw_argument_kind kind;
  uint32_t size; /**< The bytes of the caller's type. Read only for floats, bits and bytes. */
  uint64_t value;
} gw_argument;

/** Finds a kernel by its (lowered) name, and keeps the module alive. */
GW_API gw_status gw_kernel_create(gw_module module, const char* name, gw_kernel* kernel);

/** The kernel of a CUfunction that gw_kernel_get_raw gave, while its module lives. */
GW_API gw_status gw_kernel_wrap(gw_device device, uint64_t raw, gw_kernel* kernel);

/** Describes the kernel. */
GW_API gw_status gw_kernel_get_info(gw_kernel kernel, gw_kernel_info* info);

/** The kernel's name, as gw_program_get_log gives the log. */
GW_API gw_status gw_kernel_get_name(gw_kernel kernel, void* bytes, uint64_t capacity, uint64_t* length);

/** A new handle to the kernel's module. */
GW_API gw_status gw_kernel_get_module(gw_kernel kernel, gw_module* module);

/** The CUfunction. */
GW_API gw_status gw_kernel_get_raw(gw_kernel kernel, uint64_t* raw);

/** Allows launches with more dynamic shared memory than the default 48 KiB. */
GW_API gw_status gw_kernel_set_max_dynamic_shared(gw_kernel kernel, uint32_t bytes);

/** One attribute. */
GW_API gw_status gw_kernel_get_attribute(gw_kernel kernel, gw_kernel_attribute attribute, int32_t* value);

/** Sets an attribute, for every handle to the kernel. The host device only remembers it. */
GW_API gw_status gw_kernel_set_attribute(gw_kernel kernel, gw_kernel_attribute attribute, int32_t value);

/**
 * How many blocks of this size one multiprocessor runs at once; none, if the kernel cannot be launched so.
 * `flags` are CUoccupancy_flags. The host device counts as an H100 would, but knows of no registers.
 */
GW_API gw_status gw_kernel_get_occupancy(gw_kernel kernel, uint32_t block_threads, uint64_t shared_bytes,
                                         uint32_t flags, int32_t* blocks);

/**
 * Queues the kernel on `stream`; 0 is the default stream. Arguments are checked against the
 * kernel's parameters. A resident array is uploaded if the device is behind, and unless read-only
 * becomes GW_RESIDENT_HOST_NEEDS_REFRESH.
 */
GW_API gw_status gw_kernel_launch(gw_kernel kernel, const gw_launch_desc* launch,
                                  const gw_argument* arguments, uint64_t argument_count, gw_stream stream);

/** Waits for all streams, launches, and waits again. `milliseconds` gets the kernel's time, and may be null.
 */
GW_API gw_status gw_kernel_run(gw_kernel kernel, const gw_launch_desc* launch, const gw_argument* arguments,
                               uint64_t argument_count, float* milliseconds);

/** Gives up the handle. */
GW_API gw_status gw_kernel_dispose(gw_kernel kernel);

GW_END_DECLS

#endif
