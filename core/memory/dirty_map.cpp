#include "memory/dirty_map.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <utility>

#include "support/arithmetic.hpp"

namespace gw {
namespace {

constexpr uint64_t block_bytes = 4 * kib;
// The bus moves 64 KiB in less time than it takes to queue a copy.
constexpr uint64_t widest_joined_gap = 64 * kib / block_bytes;

/// The first mark that is set, or `end`. memchr is many times as fast as a loop.
const uint8_t* next_mark(const uint8_t* from, const uint8_t* end) {
  const void* found = std::memchr(from, 1, static_cast<size_t>(end - from));
  return found ? static_cast<const uint8_t*>(found) : end;
}

}  // namespace

DirtyMap::DirtyMap(uint64_t count, uint64_t element_size)
    : count_(count),
      shift_(static_cast<uint32_t>(
          std::countr_zero(std::bit_floor(std::max<uint64_t>(block_bytes / element_size, 1))))),
      marks_((count >> shift_) + 1) {}

void DirtyMap::mark(Run run) {
  if (run.first == run.end) return;
  for (uint64_t block = run.first >> shift_; block <= (run.end - 1) >> shift_; ++block) {
    std::atomic_ref(marks_[block]).store(1, std::memory_order_relaxed);
  }
}

std::vector<DirtyMap::Run> DirtyMap::marked(Run within) const {
  if (within.first == within.end) return {};
  if (all_ || !tracking_) return {within};
  std::vector<Run> runs;
  const uint8_t* start = marks_.data();
  const uint8_t* end = start + ((within.end - 1) >> shift_) + 1;
  for (const uint8_t* at = start + (within.first >> shift_); (at = next_mark(at, end)) != end; ++at) {
    const auto block = static_cast<uint64_t>(at - start);
    const Run run{std::max(block << shift_, within.first), std::min((block + 1) << shift_, within.end)};
    if (!runs.empty() && run.first - runs.back().end <= widest_joined_gap << shift_) {
      runs.back().end = run.end;
    } else {
      runs.push_back(run);
    }
  }
  return runs;
}

void DirtyMap::clear(Run run) {
  if (!tracking_) return;
  if (std::exchange(all_, false)) std::ranges::fill(marks_, 1);
  const uint64_t first = divide_up(run.first, uint64_t{1} << shift_);
  const uint64_t end = run.end == count_ ? marks_.size() : run.end >> shift_;
  if (first < end) std::fill(marks_.data() + first, marks_.data() + end, 0);
}

}  // namespace gw
