#pragma once

#include "device/shape.hpp"

namespace gw {

/// A device's own name for an array, stream, event, surface, texture, module or function.
using Raw = uint64_t;

inline constexpr Raw default_stream = 0;
inline constexpr Raw per_thread_stream = 2;

/// Where a box lies.
struct Place {
  enum Kind { ordinary, pinned, device, array };

  Kind kind = ordinary;
  uint64_t address = 0;  ///< Of the box's first byte, or the raw array.
  uint64_t mapped = 0;   ///< Of pinned memory: that byte as kernels see it.
  uint64_t pitch = 0;    ///< Of linear memory: bytes from row to row.
  uint64_t rows = 0;     ///< Of linear memory: rows from slice to slice.
  Offset origin;         ///< Of an array.

  bool on_host() const { return kind == ordinary || kind == pinned; }
  uint64_t device_address() const { return kind == pinned ? mapped : address; }
  uint64_t distance(const Offset& to) const { return (to.z * rows + to.y) * pitch + to.x; }

  Place moved(const Offset& by) const {
    Place place = *this;
    if (kind == array) {
      place.origin = {origin.x + by.x, origin.y + by.y, origin.z + by.z};
    } else {
      place.address += distance(by);
      place.mapped += distance(by);
    }
    return place;
  }

  /// The same memory, holding `extent` with no padding.
  Place packed(const Extent& extent) const {
    return {kind, address, mapped, extent.width, extent.height, origin};
  }
};

}  // namespace gw
