#include "runtime/fence.hpp"

namespace gw {

void Fence::poll() {
  const Tick covered = recorded_;
  if (!passed(covered) && device_.query_event(event_)) advance(covered);
}

void Fence::pause() {
  const std::lock_guard lock(recording_);
  ++pauses_;
}

void Fence::resume() noexcept {
  const std::lock_guard lock(recording_);
  --pauses_;
}

void Fence::request(Tick tick) {
  if (!passed(tick) && passed(recorded_)) record();
}

void Fence::wait(Tick tick) {
  if (!passed(tick) && recorded_ < tick) record();
  const Tick covered = recorded_;
  if (passed(tick) || passed(covered)) return;
  device_.wait_event(event_);
  advance(covered);
}

void Fence::wait_all() {
  const Tick now = last_tick;
  device_.wait();
  advance(now);
}

void Fence::record() {
  const std::lock_guard lock(recording_);
  if (pauses_ > 0) return;
  const Tick now = last_tick;
  if (!device_.started()) return advance(now);
  const Device::Visit visit(device_);
  if (event_ == 0) event_ = device_.create_event(GW_EVENT_NO_TIMING);
  device_.record_all(event_);
  recorded_ = now;
  poll();
}

void Fence::advance(Tick tick) noexcept {
  Tick known = passed_;
  while (known < tick && !passed_.compare_exchange_weak(known, tick)) {
  }
}

}  // namespace gw
