#pragma once

#include "platform/sleep.hpp"
#include "services/nap.hpp"
#include "services/spin.hpp"

namespace gw {

/// A mutex for the bookkeeping that every call does, which is over in nanoseconds. Letting go wakes no one,
/// so it is a plain store. A thread that has to wait spins, then naps.
class SpinLock {
 public:
  void lock() noexcept {
    if (taken_.exchange(true, std::memory_order_acquire)) wait_and_lock();
  }
  void unlock() noexcept { taken_.store(false, std::memory_order_release); }

 private:
  [[gnu::cold, gnu::noinline]] void wait_and_lock() noexcept {
    const auto won = [&] { return try_take(taken_); };
    for (Naps naps; !spin_until(won, std::chrono::microseconds(20));) sleep_briefly(naps.next());
  }

  std::atomic<bool> taken_ = false;
};

}  // namespace gw
