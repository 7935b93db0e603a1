#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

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
inline void lock_briefly_held(std::unique_lock<std::mutex>& lock) {
  if (!spin_until([&] { return lock.try_lock(); }, std::chrono::microseconds(10))) lock.lock();
}

/// Threads that start when first needed and sleep when idle. They are detached, so that they never
/// hold up exit: make a Workers with `new`, and never delete it.
class Workers {
 public:
  explicit Workers(const char* thread_name) : thread_name_(thread_name) {}
  ~Workers() = delete;

  /// Runs `job` on the caller and on up to `threads - 1` workers, and returns when all that began it
  /// are done, with the first exception. Workers may be busy, so `job` must claim its own share.
  /// With `more_follow`, the workers stay awake for a moment afterwards.
  void run(unsigned threads, const std::function<void()>& job, bool more_follow = false);

 private:
  struct Call;
  void serve();

  const char* thread_name_;
  std::mutex mutex_;
  std::condition_variable wanted_;
  std::vector<Call*> calls_;
  std::atomic<uint64_t> calls_made_ = 0;
  unsigned started_ = 0;
};

}  // namespace gw
