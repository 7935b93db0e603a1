// Pauses of a millisecond or less, which the standard library rounds up to 16 ms on Windows.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace gw {

void sleep_briefly(std::chrono::microseconds time);

/// The same with `lock` released. It may end early if `changed` is notified.
void wait_briefly(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                  std::chrono::microseconds time);

}  // namespace gw
