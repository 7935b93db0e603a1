/* Linear memory. */
#ifndef GANGWAY_BUFFER_H
#define GANGWAY_BUFFER_H

#include <gangway/base.h>
#include <gangway/view.h>

GW_BEGIN_DECLS

typedef struct gw_buffer_desc {
  uint64_t struct_size;
  gw_device device;
  gw_memory memory;      /**< GW_MEMORY_DEVICE or GW_MEMORY_PINNED. */
  uint32_t flags;        /**< gw_buffer_flags. */
  uint64_t count;        /**< Elements; of one row, if pitched. May be 0. */
  uint64_t element_size; /**< Bytes; 0 is 1. */
  uint64_t rows;         /**< Above 0, the buffer is pitched. */
  uint64_t pitch;        /**< Bytes from row to row; 0 picks one that textures accept. */
} gw_buffer_desc;

typedef struct gw_buffer_info {
  uint64_t struct_size;
  gw_device device;
  gw_memory memory;
  gw_ownership ownership; /**< GW_BORROW if Gangway never frees the memory. */
  uint64_t count;
  uint64_t element_size;
  uint64_t rows;  /**< 0 unless pitched. */
  uint64_t pitch; /**< 0 unless pitched. */
  uint64_t bytes; /**< Padding included. */
} gw_buffer_info;

typedef struct gw_pointer_info {
  uint64_t struct_size;
  gw_device device;
  gw_memory memory;
  gw_ownership ownership;
  uint64_t start;          /**< Of the allocation, in host addresses if it is pinned. */
  uint64_t bytes;          /**< Of the allocation, as asked for. */
  uint64_t host_address;   /**< The pointer as the host sees it; 0 for device memory. */
  uint64_t device_address; /**< The pointer as kernels see it. */
} gw_pointer_info;

/** Describes the device or pinned memory that an address lies in. Refuses any other address. */
GW_API gw_status gw_pointer_get_info(gw_device device, uint64_t address, gw_pointer_info* info);

/** Allocates a buffer. Its content is unspecified without GW_BUFFER_ZEROED. */
GW_API gw_status gw_buffer_create(const gw_buffer_desc* desc, gw_buffer* buffer);

/**
 * Makes a buffer of memory that exists: a CUdeviceptr, or for GW_MEMORY_PINNED a host address. A
 * count of GW_ALL reaches to the end of the allocation. An address inside Gangway's own memory
 * shares that allocation and keeps it alive; GW_OWN then takes over from an abandoned handle.
 */
GW_API gw_status gw_buffer_wrap(const gw_buffer_desc* desc, uint64_t address, gw_ownership ownership,
                                gw_buffer* buffer);

/** Describes the buffer. */
GW_API gw_status gw_buffer_get_info(gw_buffer buffer, gw_buffer_info* info);

/** The CUdeviceptr, or the host address of pinned memory. 0 for an empty buffer. */
GW_API gw_status gw_buffer_get_pointer(gw_buffer buffer, gw_side side, uint64_t* pointer);

/** The view of a pinned buffer. */
GW_API gw_status gw_buffer_get_view(gw_buffer buffer, gw_view* view);

/**
 * Checks a range of a pinned buffer's elements, waits for the queued work that conflicts with the
 * access, and gives the address of element `first`. `access` holds gw_access bits.
 */
GW_API gw_status gw_buffer_access(gw_buffer buffer, uint64_t first, uint64_t count, uint32_t access,
                                  uint64_t* address);

/**
 * Whether host access to a pinned buffer first waits for its queued work, as it does at the start. Turn
 * that off to set a flag that a running kernel polls, or to watch a kernel's progress.
 */
GW_API gw_status gw_buffer_get_host_waits(gw_buffer buffer, int32_t* waits);

/** Sets whether host access to a pinned buffer first waits for its queued work. */
GW_API gw_status gw_buffer_set_host_waits(gw_buffer buffer, int32_t waits);

/** Gives up the handle. Queued work keeps the memory; for borrowed memory, this waits for that work. */
GW_API gw_status gw_buffer_dispose(gw_buffer buffer);

GW_END_DECLS

#endif
