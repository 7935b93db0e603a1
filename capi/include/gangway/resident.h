/* Resident arrays: pinned host memory, a device copy unless zero-copy, and a status. */
#ifndef GANGWAY_RESIDENT_H
#define GANGWAY_RESIDENT_H

#include <gangway/base.h>
#include <gangway/view.h>

GW_BEGIN_DECLS

typedef struct gw_resident_desc {
  uint64_t struct_size;
  gw_device device;
  uint64_t count;        /**< Elements. May be 0. */
  uint64_t element_size; /**< Bytes; 0 is 1. */
  uint32_t flags;        /**< gw_resident_flags. */
} gw_resident_desc;

typedef struct gw_resident_info {
  uint64_t struct_size;
  gw_device device;
  uint64_t count;
  uint64_t element_size;
  uint32_t flags;
  gw_resident_status status;
  uint64_t bytes_uploaded;
  uint64_t bytes_downloaded;
  uint64_t uploads; /**< Refreshes of the device that moved anything. */
  uint64_t downloads;
} gw_resident_info;

/** Allocates the host side, zeroed unless GW_RESIDENT_UNINITIALIZED. The device side comes with its first
 * use. */
GW_API gw_status gw_resident_create(const gw_resident_desc* desc, gw_resident* resident);

/** Describes the array, with its status and what it has moved. */
GW_API gw_status gw_resident_get_info(gw_resident resident, gw_resident_info* info);

/** Sets the status, and counts every element as changed. */
GW_API gw_status gw_resident_set_status(gw_resident resident, gw_resident_status status);

/**
 * Brings `side` up to date from the other one, whatever the status, and sets
 * GW_RESIDENT_NO_ACTION. Only blocks that may differ move. With no stream it returns when done.
 */
GW_API gw_status gw_resident_refresh(gw_resident resident, gw_side side, gw_stream stream);

/** Copies `count` elements from `first` to `side` from the other one, leaving the status alone. */
GW_API gw_status gw_resident_refresh_range(gw_resident resident, gw_side side, uint64_t first, uint64_t count,
                                           gw_stream stream);

/** Reads `count` elements from `first`, refreshing the host if it is behind. */
GW_API gw_status gw_resident_get(gw_resident resident, uint64_t first, uint64_t count, void* elements);

/** Writes them likewise, and sets GW_RESIDENT_DEVICE_NEEDS_REFRESH. */
GW_API gw_status gw_resident_set(gw_resident resident, uint64_t first, uint64_t count, const void* elements);

/** As gw_resident_set, with one element for the whole range. */
GW_API gw_status gw_resident_fill(gw_resident resident, uint64_t first, uint64_t count, const void* element);

/** The array's view. */
GW_API gw_status gw_resident_get_view(gw_resident resident, gw_view* view);

/**
 * Does what gw_resident_get or gw_resident_set does before it touches the range, and gives the
 * address of element `first`. `access` holds gw_access bits.
 */
GW_API gw_status gw_resident_access(gw_resident resident, uint64_t first, uint64_t count, uint32_t access,
                                    uint64_t* address);

/** One side's raw pointer, with no refresh. It ends write tracking for good. */
GW_API gw_status gw_resident_get_pointer(gw_resident resident, gw_side side, uint64_t* pointer);

/** Borrows a CUdeviceptr as the device side. 0 returns to memory of the array's own. */
GW_API gw_status gw_resident_set_device_pointer(gw_resident resident, uint64_t pointer);

/**
 * The device pointer, for a kernel that Gangway does not launch: uploads if the device is behind,
 * waits for the array's queued work, then sets GW_RESIDENT_HOST_NEEDS_REFRESH.
 */
GW_API gw_status gw_resident_marshal(gw_resident resident, uint64_t* pointer);

/** Gives up the handle. Queued work keeps the memory. */
GW_API gw_status gw_resident_dispose(gw_resident resident);

GW_END_DECLS

#endif
