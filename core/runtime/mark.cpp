#include "runtime/mark.hpp"

#include "runtime/context.hpp"
#include "support/scope.hpp"

namespace gw {

Mark::Mark(Context& context, const StreamTraits& traits)
    : context(context), stream(traits), event(context.mark_events.take()) {}

// It delegates, so that the destructor gives the event back if the record fails.
Mark::Mark(Context& context, Raw stream, const StreamTraits& traits) : Mark(context, traits) {
  context.device.record(event, stream);
}

Mark::~Mark() { context.mark_events.give_back(event); }

bool Mark::known_done() const noexcept { return done_ || context.fence.passed(tick); }

bool Mark::done() {
  if (!known_done() && !context.device.query_event(event)) return false;
  return done_ = true;
}

void Mark::wait() {
  if (!known_done()) context.device.wait_event(event);
  done_ = true;
}

bool Mark::over() noexcept {
  if (!context.device.lost()) attempt([&] { done(); });
  return known_done() || context.device.lost();
}

Raw MarkEvents::take() {
  if (const Raw event = latest_.exchange(0)) return event;
  std::unique_lock lock(mutex_);
  if (!spare_.empty()) {
    const Raw event = spare_.back();
    spare_.pop_back();
    return event;
  }
  if (existing_ == spare_.capacity()) spare_.reserve(2 * existing_ + 16);
  ++existing_;
  lock.unlock();
  const OnFailure uncount([&] {
    lock.lock();
    --existing_;
  });
  return device_.create_event(GW_EVENT_NO_TIMING);
}

void MarkEvents::give_back(Raw event) noexcept {
  const Raw earlier = latest_.exchange(event);
  if (earlier == 0) return;
  const std::lock_guard lock(mutex_);
  spare_.push_back(earlier);
}

void MarkEvents::shrink_to(size_t keep) noexcept {
  give_back(0);  // It moves the latest to the list.
  for (std::unique_lock lock(mutex_); spare_.size() > keep; lock.lock()) {
    const Raw event = spare_.back();
    spare_.pop_back();
    --existing_;
    lock.unlock();
    device_.destroy(GW_KIND_EVENT, event);
  }
}

}  // namespace gw
