#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>

namespace gw {

class Resource;

/// The one release queue: retired resources wait here for the work that may touch them. It never
/// allocates, since it runs when memory is short.
class Reaper {
 public:
  /// While one lives, idle resources that this thread retires are destroyed at once. Elsewhere they
  /// are only pooled or queued: the thread may be a finalizer, or hold a lock.
  class Scope {
   public:
    Scope() noexcept;
    Scope(const Scope&) = delete;
    ~Scope();
  };

  void take(Resource* retired) noexcept;
  /// Releases what is ready, giving up after `patience` resources that are not.
  void collect(size_t patience) noexcept;
  /// Waits for everything queued, and releases it.
  void drain();

 private:
  static bool release(Resource* idle) noexcept;
  void push(Resource* retired) noexcept;
  Resource* pop() noexcept;

  std::mutex mutex_;
  Resource* first_ = nullptr;
  Resource* last_ = nullptr;
  std::atomic<size_t> count_ = 0;
};

}  // namespace gw
