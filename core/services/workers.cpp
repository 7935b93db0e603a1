#include "services/workers.hpp"

#include <atomic>
#include <exception>
#include <thread>

#include "platform/system.hpp"
#include "services/spin.hpp"

namespace gw {

struct Workers::Call {
  const std::function<void()>& job;
  unsigned vacancies;
  bool more_follow;
  std::atomic<unsigned> running = 0;
  std::exception_ptr failure;
  std::condition_variable finished;

  /// Returns with `lock` held.
  void run(std::unique_lock<std::mutex>& lock) noexcept {
    try {
      job();
      lock_briefly_held(lock);
    } catch (...) {
      lock.lock();
      if (!failure) failure = std::current_exception();
    }
  }
};

void Workers::run(unsigned threads, const std::function<void()>& job, bool more_follow) {
  if (threads <= 1) return job();

  Call call{job, threads - 1, more_follow};
  std::unique_lock lock(mutex_);
  try {
    for (; started_ < call.vacancies; ++started_) std::thread(&Workers::serve, this).detach();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads do the same job.
  }
  calls_.push_back(&call);
  lock.unlock();
  ++calls_made_;
  wanted_.notify_one();

  call.run(lock);
  std::erase(calls_, &call);
  lock.unlock();
  spin_until([&] { return call.running == 0; });  // The others are on their last share.
  lock.lock();
  call.finished.wait(lock, [&] { return call.running == 0; });
  if (call.failure) std::rethrow_exception(call.failure);
}

void Workers::serve() {
  become_background_thread(thread_name_);
  std::unique_lock lock(mutex_);
  while (true) {
    wanted_.wait(lock, [&] { return !calls_.empty(); });
    Call& call = *calls_.front();
    ++call.running;
    if (--call.vacancies == 0) calls_.erase(calls_.begin());
    const bool more = !calls_.empty();
    lock.unlock();
    // Workers wake each other, which keeps that cost off the caller.
    for (int next = 0; more && next < 3; ++next) wanted_.notify_one();

    call.run(lock);
    std::erase(calls_, &call);  // It has no share left, so the next call gets the workers.
    const bool linger = call.more_follow && calls_.empty();
    const uint64_t seen = calls_made_;
    if (--call.running == 0) call.finished.notify_one();
    if (!linger) continue;
    lock.unlock();
    spin_until([&] { return calls_made_ != seen; });
    lock_briefly_held(lock);
  }
}

}  // namespace gw
