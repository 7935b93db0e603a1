#pragma once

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
