// Host memory that has no one fixed address: a collector may move it, or it lies in separate slices.
#pragma once

#include <span>
#include <vector>

#include "device/place.hpp"
#include "support/arithmetic.hpp"

namespace gw {

/// See gw_movable and gw_stack. Places in it hold offsets, which count through the slices end to end.
class Movable {
 public:
  /// The most that is copied while memory that moves is held.
  static constexpr uint64_t window = 64 * mib;

  Movable(uint64_t slice_bytes, bool moves) : slice_bytes(slice_bytes), moves(moves) {}
  virtual ~Movable() = default;

  const uint64_t slice_bytes;
  const bool moves;

  /// How much of this box to copy in one hold: a power of two, and a multiple of any texel.
  uint64_t window_for(const Place& place, const Extent& extent) const;

  /// Holds the slices from `first` on. False, with none held, for out of memory.
  virtual bool acquire(uint64_t first, std::span<void*> addresses) const = 0;
  virtual void release(uint64_t first, std::span<void* const> addresses, bool written) const noexcept = 0;
};

/// Holds still the part of movable memory between two offsets, and copies to or from it. Without movable
/// memory it only copies.
class Hold {
 public:
  Hold(const Movable* movable, bool written, uint64_t begin, uint64_t end);
  Hold(const Hold&) = delete;
  ~Hold();

  /// As copy_rows. The movable memory is `to` if it is written, and else `from`.
  void copy(const Place& to, const Place& from, const Extent& extent, bool uncached) const;

 private:
  const Movable* movable_;
  bool written_;
  uint64_t first_ = 0;
  std::vector<void*> addresses_;
};

}  // namespace gw
