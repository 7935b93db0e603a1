#pragma once

namespace gw {

/// Gives the calling thread its locale back at the end of a scope, after a library that changes it.
class ThreadLocaleGuard {
 public:
  ThreadLocaleGuard();
  ThreadLocaleGuard(const ThreadLocaleGuard&) = delete;
  ~ThreadLocaleGuard();

 private:
  void* saved_;
};

}  // namespace gw
