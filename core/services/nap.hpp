#pragma once

#include <algorithm>
#include <chrono>

namespace gw {

/// The pauses of a thread that polls: short at first, and never above a millisecond.
class Naps {
 public:
  std::chrono::microseconds next() { return last_ = std::min(2 * last_, std::chrono::microseconds(1000)); }

 private:
  std::chrono::microseconds last_{10};
};

}  // namespace gw
