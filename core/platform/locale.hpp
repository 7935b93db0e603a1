#pragma once

#include <clocale>

namespace gw {

/// Gives the calling thread its locale back at the end of a scope, after a library that changes it.
class ThreadLocaleGuard {
 public:
  ThreadLocaleGuard() = default;
  ThreadLocaleGuard(const ThreadLocaleGuard&) = delete;
  ~ThreadLocaleGuard() { uselocale(saved_); }

 private:
  locale_t saved_ = uselocale(nullptr);
};

}  // namespace gw
