#include "platform/sleep.hpp"

#include "platform/windows/win32.hpp"

namespace gw {

void sleep_briefly(std::chrono::microseconds time) {
  const win32::Handle timer(
      CreateWaitableTimerExW(nullptr, nullptr, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS));
  const LARGE_INTEGER due{.QuadPart = -10 * time.count()};  // From now, in units of 100 ns.
  if (timer && SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE)) {
    WaitForSingleObject(timer.get(), INFINITE);
  } else {
    Sleep(1);  // Such timers came with Windows 10 1803.
  }
}

void wait_briefly(std::condition_variable&, std::unique_lock<std::mutex>& lock,
                  std::chrono::microseconds time) {
  lock.unlock();
  sleep_briefly(time);
  lock.lock();
}

}  // namespace gw
