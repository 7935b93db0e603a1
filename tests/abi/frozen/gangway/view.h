/* Indexing host memory with no call. */
#ifndef GANGWAY_VIEW_H
#define GANGWAY_VIEW_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/**
 * Addresses that stay valid as long as the handle that gave them.
 *
 * To read element i: if i < count and the state word has GW_ACCESS_READ, load it. To write: if it
 * has GW_ACCESS_WRITE, store it, and set dirty[i >> dirty_shift] to 1 unless it is. In every other
 * case call gw_resident_access or gw_buffer_access, which give the address or the error.
 */
typedef struct gw_view {
  uint64_t struct_size;
  uint64_t data;        /**< The address of element 0. */
  uint64_t count;       /**< Elements. */
  uint64_t state;       /**< The address of a uint32_t. */
  uint64_t dirty;       /**< The address of one byte for each block; 0 for a buffer, which has no marks. */
  uint32_t dirty_shift; /**< A block is 1 << dirty_shift elements. */
} gw_view;

GW_END_DECLS

#endif
