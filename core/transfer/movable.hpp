#pragma once

#include "support/arithmetic.hpp"
#include "support/error.hpp"

namespace gw {

/// Host memory that a collector may move; see gw_movable. Places in it hold offsets, not addresses.
struct Movable {
  /// The most that is copied while it is held.
  static constexpr uint64_t window = 64 * mib;

  void* (*acquire)(void* context) = nullptr;
  void (*release)(void* context, void* address, int32_t written) = nullptr;
  void* context = nullptr;

  explicit operator bool() const { return acquire != nullptr; }
};

/// Holds movable memory still. For any other memory it does nothing, and its base is 0.
class Hold {
 public:
  Hold(const Movable& movable, bool written) : movable_(movable), written_(written) {
    if (!movable) return;
    base_ = movable.acquire(movable.context);
    if (!base_) fail(GW_ERROR_OUT_OF_MEMORY, "acquire gave no address for the movable memory");
  }
  Hold(const Hold&) = delete;
  ~Hold() {
    if (base_) movable_.release(movable_.context, base_, written_ ? 1 : 0);
  }

  uint64_t base() const { return address_of(base_); }

 private:
  const Movable& movable_;
  bool written_;
  void* base_ = nullptr;
};

}  // namespace gw
