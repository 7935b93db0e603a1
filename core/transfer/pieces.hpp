#pragma once

#include "device/place.hpp"
#include "support/arithmetic.hpp"

namespace gw {

/// The bytes from a box's first to past its last, in linear memory.
inline uint64_t span_of(const Place& place, const Extent& extent) {
  return place.distance({extent.width, extent.height - 1, extent.depth - 1});
}

/// Splits a box into boxes of at most `bytes`: whole slices if they fit, else whole rows, else parts
/// of a row. `bytes` must be a multiple of whatever a row may not be cut within.
class Pieces {
 public:
  struct Piece {
    Offset origin;
    Extent extent;
  };

  Pieces(const Extent& whole, uint64_t bytes) : whole_(whole) {
    const auto fitting = [&](uint64_t each, uint64_t most) {
      return std::clamp<uint64_t>(bytes / each, 1, most);
    };
    largest_ = {std::min(whole.width, bytes), fitting(whole.width, whole.height),
                fitting(whole.width * whole.height, whole.depth)};
    across_ = divide_up(whole.width, largest_.width);
    down_ = divide_up(whole.height, largest_.height);
  }

  uint64_t count() const { return across_ * down_ * divide_up(whole_.depth, largest_.depth); }
  const Extent& largest() const { return largest_; }

  Piece operator[](uint64_t index) const {
    const Offset origin{index % across_ * largest_.width, index / across_ % down_ * largest_.height,
                        index / across_ / down_ * largest_.depth};
    return {origin,
            {std::min(largest_.width, whole_.width - origin.x),
             std::min(largest_.height, whole_.height - origin.y),
             std::min(largest_.depth, whole_.depth - origin.z)}};
  }

 private:
  Extent whole_;
  Extent largest_;
  uint64_t across_;
  uint64_t down_;
};

}  // namespace gw
