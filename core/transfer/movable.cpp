#include "transfer/movable.hpp"

#include <bit>

#include "device/rows.hpp"
#include "support/error.hpp"
#include "transfer/pieces.hpp"

namespace gw {

uint64_t Movable::window_for(const Place& place, const Extent& extent) const {
  if (!moves) return too_large;
  // Java needs a reference to each slice that is held, and has room for only so many.
  constexpr uint64_t most_slices = 2048;
  const uint64_t spanned = divide_up(span_of(place, extent), slice_bytes);
  if (spanned <= most_slices) return window;
  return std::clamp<uint64_t>(std::bit_floor(extent.bytes() / divide_up(spanned, most_slices)), 16, window);
}

Hold::Hold(const Movable* movable, bool written, uint64_t begin, uint64_t end)
    : movable_(movable), written_(written) {
  if (!movable) return;
  first_ = begin / movable->slice_bytes;
  addresses_.resize((end - 1) / movable->slice_bytes + 1 - first_);
  if (!movable->acquire(first_, addresses_))
    fail(GW_ERROR_OUT_OF_MEMORY, "acquire gave no address for the movable memory");
}

Hold::~Hold() {
  if (movable_) movable_->release(first_, addresses_, written_);
}

void Hold::copy(const Place& to, const Place& from, const Extent& extent, bool uncached) const {
  if (!movable_) return copy_rows(to, from, extent, uncached);
  Place held = written_ ? to : from;
  const uint64_t slice = held.address / movable_->slice_bytes;
  const uint64_t start = held.address % movable_->slice_bytes;
  const uint64_t room = movable_->slice_bytes - start;
  if (span_of(held, extent) <= room) {
    held.address = address_of(addresses_[slice - first_]) + start;
    return copy_rows(written_ ? held : to, written_ ? from : held, extent, uncached);
  }

  const auto copy_part = [&](const Offset& at, const Extent& part) {
    copy(to.moved(at), from.moved(at), part, uncached);
  };
  if (extent.depth > 1) {
    for (uint64_t z = 0; z < extent.depth; ++z) copy_part({0, 0, z}, {extent.width, extent.height});
  } else if (extent.height > 1) {
    for (uint64_t y = 0; y < extent.height; ++y) copy_part({0, y}, {extent.width});
  } else {
    for (uint64_t x = 0, run = room; x < extent.width; x += run, run = movable_->slice_bytes)
      copy_part({x}, {std::min(run, extent.width - x)});
  }
}

}  // namespace gw
