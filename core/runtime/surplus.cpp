#include "runtime/surplus.hpp"

#include <thread>

#include "platform/system.hpp"
#include "runtime/release_queue.hpp"
#include "support/process.hpp"
#include "support/scope.hpp"

namespace gw {

void Surplus::add(Resource* unwanted) noexcept {
  unwanted->on_surplus();
  const std::lock_guard lock(mutex_);
  list_.push(unwanted);
  count_ = list_.size();
}

void Surplus::free_now() noexcept {
  const std::lock_guard freeing(freeing_);
  const ReleaseQueue::Scope scope;
  while (Resource* unwanted = exiting ? nullptr : pop()) delete unwanted;
}

void Surplus::free_soon() noexcept {
  // Long enough that on an idle device another library finds the memory free once a disposal returns.
  constexpr std::chrono::milliseconds patience(100);
  std::unique_lock lock(mutex_);
  if (requested_ || exiting) return;
  if (!started_) started_ = attempt([&] { std::thread(&Surplus::serve, this).detach(); });
  requested_ = started_;
  changed_.notify_all();
  changed_.wait_for(lock, patience, [&] { return !requested_; });
}

void Surplus::serve() {
  become_background_thread("gangway-free");
  for (std::unique_lock lock(mutex_);; changed_.notify_all()) {
    changed_.wait(lock, [&] { return requested_; });
    lock.unlock();
    free_now();
    lock.lock();
    requested_ = list_.size() > 0 && !exiting;
  }
}

Resource* Surplus::pop() noexcept {
  const std::lock_guard lock(mutex_);
  Resource* unwanted = list_.pop();
  count_ = list_.size();
  return unwanted;
}

}  // namespace gw
