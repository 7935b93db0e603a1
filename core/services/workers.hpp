#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

namespace gw {

/// For a wait that is usually shorter than a sleep and a wake-up. False if it is not over by then.
template <class Condition>
bool spin_until(Condition&& over) {
  if (over()) return true;
  const auto patience = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  do {
    for (int pause = 0; pause < 4; ++pause) __builtin_ia32_pause();
    if (over()) return true;
  } while (std::chrono::steady_clock::now() < patience);
  return false;
}

/// Threads that start when first needed and sleep when idle. They are detached, so that they never
/// hold up exit: make a Workers with `new`, and never delete it.
class Workers {
 public:
  explicit Workers(const char* thread_name) : thread_name_(thread_name) {}
  ~Workers() = delete;

  /// Runs `job` on the caller and on up to `threads - 1` workers, and returns when all that began it
  /// are done, with the first exception. Workers may be busy, so `job` must claim its own share.
  void run(unsigned threads, const std::function<void()>& job);

 private:
  struct Call;
  void serve();

  const char* thread_name_;
  std::mutex mutex_;
  std::condition_variable wanted_;
  std::vector<Call*> calls_;
  unsigned started_ = 0;
};

}  // namespace gw
