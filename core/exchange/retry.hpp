// When a binding repeats a call that ran out of memory; see gw_memory_should_retry.
#pragma once

#include <cstdint>

namespace gw {

/// The first failure is always retried, since finalizers may have freed memory just before the collection.
/// Later ones are retried while collections free something, which can take several rounds when one dead
/// object keeps another. The limit ends a race with threads that keep making garbage.
constexpr bool should_retry(uint32_t retries, uint64_t freed) {
  constexpr uint32_t most_retries = 16;
  return retries == 0 || (freed > 0 && retries < most_retries);
}

}  // namespace gw
