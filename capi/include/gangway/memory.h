/* Accounting, limits and pools, for each device and kind of memory. */
#ifndef GANGWAY_MEMORY_H
#define GANGWAY_MEMORY_H

#include <gangway/base.h>

GW_BEGIN_DECLS

typedef struct gw_memory_stats {
  uint64_t struct_size;
  uint64_t live_count;         /**< Allocations that a handle or another object keeps, or that were spared. */
  uint64_t live_bytes;         /**< Their size, as asked for. */
  uint64_t peak_bytes;         /**< The highest live_bytes so far. */
  uint64_t spared_bytes;       /**< The part of live_bytes that gw_handle_abandon spared. */
  uint64_t pending_bytes;      /**< Disposed, but queued work may still touch them. */
  uint64_t pooled_bytes;       /**< Idle, and kept for reuse. */
  uint64_t reserved_bytes;     /**< All that Gangway holds from the driver, staging aside. */
  uint64_t driver_allocations; /**< How often the pool could not serve. */
  uint64_t driver_frees;
  uint64_t limit;
  uint64_t pool_cap;
} gw_memory_stats;

/** Reads the counters. */
GW_API gw_status gw_memory_get_stats(gw_device device, gw_memory memory, gw_memory_stats* stats);

/** Refuses allocations that take live and pending bytes past `bytes`. GW_ALL is no limit. */
GW_API gw_status gw_memory_set_limit(gw_device device, gw_memory memory, uint64_t bytes);

/** Keeps at most `bytes` of idle memory for reuse. */
GW_API gw_status gw_memory_set_pool_cap(gw_device device, gw_memory memory, uint64_t bytes);

/** Waits for the work on disposed objects, and gives all idle memory back to the driver. */
GW_API gw_status gw_memory_trim(gw_device device);

/**
 * For a language with a garbage collector, whose forgotten objects may hold the memory that a call
 * lacked. After GW_ERROR_OUT_OF_MEMORY, collect, abandon the dead objects' handles, and ask this whether
 * to repeat the call (1) or to report its failure (0). `retries` is how often that call has been repeated
 * already, and `freed` how many objects were abandoned during this collection.
 */
GW_API gw_status gw_memory_should_retry(uint32_t retries, uint64_t freed, int32_t* retry);

GW_END_DECLS

#endif
