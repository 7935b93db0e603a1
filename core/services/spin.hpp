// Short waits that keep the CPU.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "platform/processor.hpp"

namespace gw {

/// For a wait that is usually shorter than a sleep and a wake-up. False if it is not over by then.
template <class Condition>
bool spin_until(Condition&& over, std::chrono::microseconds patience = std::chrono::microseconds(200)) {
  if (over()) return true;
  const auto end = std::chrono::steady_clock::now() + patience;
  do {
    for (int pause = 0; pause < 4; ++pause) pause_processor();
    if (over()) return true;
  } while (std::chrono::steady_clock::now() < end);
  return false;
}

/// Takes a lock whose holder usually lets go sooner than a sleeping thread could be woken.
inline void lock_briefly_held(std::unique_lock<std::mutex>& lock,
                              std::chrono::microseconds patience = std::chrono::microseconds(10)) {
  if (!spin_until([&] { return lock.try_lock(); }, patience)) lock.lock();
}

/// One try at a flag that threads spin on. It reads first, so that waiting threads share its cache line.
inline bool try_take(std::atomic<bool>& taken) noexcept {
  return !taken.load(std::memory_order_relaxed) && !taken.exchange(true, std::memory_order_acquire);
}

/// Makes threads take turns at a call that is usually brief, for speed alone: it excludes no one. A thread
/// that has waited a while takes the turn over, so a call that blocks delays the others only once.
class Turn {
 public:
  explicit Turn(std::atomic<bool>& taken) : taken_(taken) {
    spin_until([&] { return try_take(taken); }, std::chrono::microseconds(50));
  }
  Turn(const Turn&) = delete;
  ~Turn() { taken_.store(false, std::memory_order_relaxed); }

 private:
  std::atomic<bool>& taken_;
};

}  // namespace gw
