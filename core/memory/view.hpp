#pragma once

#include <atomic>

#include "runtime/usage.hpp"
#include "support/arithmetic.hpp"
#include "support/error.hpp"

namespace gw {

/// What an indexer needs; see gw_view.
struct View {
  std::byte* data = nullptr;
  uint64_t count = 0;
  const std::atomic<uint32_t>* state = &closed;
  uint8_t* dirty = nullptr;
  uint32_t dirty_shift = 0;

  static inline const std::atomic<uint32_t> closed = 0;
};

/// What gw_access bits do to the memory.
inline Access access_of(uint32_t bits) {
  return (bits & GW_ACCESS_WRITE) != 0 ? Access::write : Access::read;
}

inline void check_range(uint64_t first, uint64_t count, uint64_t total) {
  if (first <= total && count <= total - first) return;
  if (count == 1) {
    fail(GW_ERROR_OUT_OF_RANGE, "index {} is outside the {} elements", static_cast<int64_t>(first), total);
  }
  fail(GW_ERROR_OUT_OF_RANGE, "first {} and count {} reach outside the {} elements",
       static_cast<int64_t>(first), static_cast<int64_t>(count), total);
}

/// The bytes of an array, if they can be counted.
inline uint64_t checked_bytes(uint64_t count, uint64_t element_size) {
  const uint64_t bytes = capped_product(count, element_size);
  if (bytes == too_large || element_size >= too_large) {
    fail(GW_ERROR_INVALID_ARGUMENT, "count {} times element_size {} overflows", static_cast<int64_t>(count),
         static_cast<int64_t>(element_size));
  }
  return bytes;
}

}  // namespace gw
