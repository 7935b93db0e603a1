#include "platform/sleep.hpp"

#include <thread>

namespace gw {

void sleep_briefly(std::chrono::microseconds time) { std::this_thread::sleep_for(time); }

void wait_briefly(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                  std::chrono::microseconds time) {
  changed.wait_for(lock, time);
}

}  // namespace gw
