#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

namespace gw {

/// Threads that start when first needed and sleep when idle. They are detached, so that they never
/// hold up exit: make a Workers with `new`, and never delete it.
class Workers {
 public:
  explicit Workers(const char* thread_name) : thread_name_(thread_name) {}
  ~Workers() = delete;

  /// Runs `job` on the caller and on up to `threads - 1` workers, and returns when all that began it
  /// are done, with the first exception. Workers may be busy, so `job` must claim shares until none is left.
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
