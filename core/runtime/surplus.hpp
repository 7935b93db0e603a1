#pragma once

#include <condition_variable>

#include "runtime/resource_list.hpp"

namespace gw {

/// Memory and modules that no one wants, on their way back to the driver. It frees them only when all
/// work on the device is done, and holds up every other thread's calls until then. So they gather here,
/// and go when the device seems idle, or when their memory is needed.
class Surplus {
 public:
  void add(Resource* unwanted) noexcept;
  bool empty() const { return count_ == 0; }

  /// Frees all, and waits for what other threads are freeing.
  void free_now() noexcept;
  /// Frees all on another thread, and waits for that only briefly: the device may be busy with another
  /// library's work, which Gangway cannot see.
  void free_soon() noexcept;

 private:
  [[noreturn]] void serve();
  Resource* pop() noexcept;

  std::recursive_mutex freeing_;  // A tensor's deleter, which a destructor runs, may call Gangway.
  std::mutex mutex_;
  std::condition_variable changed_;
  ResourceList list_;
  std::atomic<size_t> count_ = 0;
  bool started_ = false;
  bool requested_ = false;  // From a `free_soon` until the thread has freed all.
};

}  // namespace gw
