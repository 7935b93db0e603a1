#include "runtime/timeline.hpp"

#include "runtime/context.hpp"

namespace gw {

Timeline::~Timeline() {
  if (event_ != 0) context_.device.destroy(GW_KIND_EVENT, event_);
}

bool Timeline::reached(Tick tick) const { return tick <= completed_ || tick <= context_.fence.completed_; }

bool Timeline::poll(Tick tick) {
  while (!reached(tick)) {
    // An outstanding record is left to complete: recording again would chase a busy stream for ever.
    if (reached(recorded_)) event_after(tick);
    const Tick covered = recorded_;
    if (!context_.device.query_event(event_)) return false;
    advance(covered);
  }
  return true;
}

void Timeline::wait(Tick tick) {
  if (reached(tick)) return;
  const Raw event = event_after(tick);
  const Tick covered = recorded_;
  context_.device.wait_event(event);
  advance(covered);
}

Raw Timeline::event_after(Tick tick) {
  const std::lock_guard lock(recording_);
  if (recorded_ >= tick) return event_;
  Device& device = context_.device;
  if (event_ == 0) event_ = device.create_event(GW_EVENT_NO_TIMING);
  const Tick now = context_.now();
  if (stream_) {
    device.record(event_, *stream_);
  } else {
    device.record_all(event_);
  }
  recorded_ = now;
  return event_;
}

void Timeline::advance(Tick tick) noexcept {
  Tick known = completed_;
  while (known < tick && !completed_.compare_exchange_weak(known, tick)) {
  }
}

}  // namespace gw
