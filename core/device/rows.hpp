// Boxes and patterns in memory that the CPU can reach.
#pragma once

#include <cstring>
#include <span>

#include "device/place.hpp"
#include "platform/pages.hpp"
#include "support/arithmetic.hpp"

namespace gw {

/// Fills `target`, whose size is a multiple of the pattern's.
inline void repeat(std::span<const std::byte> pattern, std::span<std::byte> target) {
  if (target.empty()) return;
  std::memcpy(target.data(), pattern.data(), pattern.size());
  for (size_t done = pattern.size(); done < target.size(); done *= 2) {
    std::memcpy(target.data() + done, target.data(), std::min(done, target.size() - done));
  }
}

/// Copies a box between linear places that do not overlap.
inline void copy_rows(const Place& to, const Place& from, const Extent& extent, bool uncached = false) {
  const bool joined = to.pitch == extent.width && from.pitch == extent.width;
  const uint64_t run = joined ? extent.width * extent.height : extent.width;
  for (uint64_t z = 0; z < extent.depth; ++z) {
    for (uint64_t y = 0; y < (joined ? 1 : extent.height); ++y) {
      std::byte* target = pointer_to(to.address + to.distance({0, y, z}));
      const std::byte* source = pointer_to(from.address + from.distance({0, y, z}));
      if (uncached) {
        copy_uncached(target, source, run);
      } else {
        std::memcpy(target, source, run);
      }
    }
  }
}

}  // namespace gw
