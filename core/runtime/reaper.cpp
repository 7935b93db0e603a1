#include "runtime/reaper.hpp"

#include "runtime/context.hpp"
#include "runtime/stream.hpp"
#include "support/process.hpp"
#include "support/scope.hpp"

namespace gw {
namespace {

thread_local int open_scopes = 0;

}  // namespace

Reaper::Scope::Scope() noexcept { ++open_scopes; }
Reaper::Scope::~Scope() { --open_scopes; }

void Reaper::take(Resource* retired) noexcept {
  const bool idle = retired->fence_ == 0 && !retired->usage.unfinished();
  if (!idle || !release(retired)) push(retired);
}

bool Reaper::release(Resource* idle) noexcept {
  if (idle->recycle()) return true;
  if (open_scopes == 0 || exiting) return false;
  delete idle;
  return true;
}

void Reaper::collect(size_t patience) noexcept {
  if (count_ == 0 || exiting) return;
  const Scope scope;
  const Timeline* behind = nullptr;  // Asked in vain already.
  const auto poll = [&](Timeline& timeline, Tick tick) {
    if (timeline.reached(tick) || (&timeline != behind && timeline.poll(tick))) return true;
    behind = &timeline;
    return false;
  };
  const auto is_ready = [&](Resource& resource) {
    if (!poll(resource.context.fence, resource.fence_)) return false;
    while (const auto stamp = resource.usage.unfinished()) {
      if (!poll(stamp->stream->timeline, stamp->tick)) return false;
    }
    return true;
  };

  // A release can retire a parent, which then joins the queue and is looked at too.
  for (size_t misses = 0; misses < std::min<size_t>(patience, count_);) {
    Resource* resource = pop();
    if (!resource) return;
    bool ready = false;
    attempt([&] { ready = is_ready(*resource); });
    if (ready && release(resource)) continue;
    push(resource);
    ++misses;
  }
}

void Reaper::drain() {
  const Scope scope;
  while (Resource* resource = exiting ? nullptr : pop()) {
    const OnFailure requeue([&] { push(resource); });
    resource->context.fence.wait(resource->fence_);
    resource->usage.wait();
    if (!release(resource)) push(resource);
  }
}

void Reaper::push(Resource* retired) noexcept {
  const std::lock_guard lock(mutex_);
  retired->next_retired_ = nullptr;
  (first_ ? last_->next_retired_ : first_) = retired;
  last_ = retired;
  ++count_;
}

Resource* Reaper::pop() noexcept {
  const std::lock_guard lock(mutex_);
  if (!first_) return nullptr;
  --count_;
  return std::exchange(first_, first_->next_retired_);
}

}  // namespace gw
