#include "runtime/release_queue.hpp"

#include "runtime/devices.hpp"
#include "services/settings.hpp"
#include "support/process.hpp"
#include "support/scope.hpp"

namespace gw {
namespace {

thread_local int open_scopes = 0;

bool may_fence() { return get_setting(GW_SETTING_CONTEXT_FENCE) != 0; }

/// Whether `test` holds for `own`, or with `all` for every device. A lost one runs nothing more, and is left
/// out.
template <class Test>
bool holds_on_devices(Context& own, bool all, Test&& test) {
  for (int32_t ordinal = 0; ordinal < (all ? context_count() : 1); ++ordinal) {
    Context& context = all ? context_at(ordinal) : own;
    if (!context.device.lost() && !test(context)) return false;
  }
  return true;
}

}  // namespace

ReleaseQueue::Scope::Scope() noexcept { ++open_scopes; }
ReleaseQueue::Scope::~Scope() { --open_scopes; }

void ReleaseQueue::take(Resource* pending) noexcept {
  if (pending->needs_fence() && (pending->poolable() || !freeing_fences(*pending))) {
    return push(exposed_[pending->shared_by_devices() ? 1 : 0].list, pending);
  }
  if (!pending->usage.known_idle() || !release(pending)) push(stamped_, pending);
}

bool ReleaseQueue::freeing_fences(const Resource& resource) const {
  return resource.freeing_waits() && (!resource.shared_by_devices() || context_count() == 1);
}

bool ReleaseQueue::release(Resource* idle) noexcept {
  const bool may_call_device = open_scopes > 0 && !exiting;
  if (idle->poolable()) {
    idle->pool();
  } else if (idle->freeing_waits() && !(idle->lent() && may_call_device)) {
    // Borrowed pages are unlocked at once all the same, since their owner may free them next.
    context_.surplus.add(idle);
  } else if (may_call_device) {
    delete idle;
  } else {
    return false;
  }
  return true;
}

template <class Visit>
void ReleaseQueue::for_each_fence(Exposed& exposed, Visit&& visit) {
  const Tick newest = exposed.newest.load(std::memory_order_relaxed);
  if (newest == 0) return;
  holds_on_devices(context_, exposed.on_every_device, [&](Context& context) {
    visit(context, newest);
    return true;
  });
}

bool ReleaseQueue::fenced(const Exposed& exposed, Tick tick) const {
  return holds_on_devices(context_, exposed.on_every_device,
                          [&](Context& context) { return context.fence.passed(tick); });
}

void ReleaseQueue::collect(size_t patience, Fences fences) noexcept {
  if (count_ == 0 || exiting) return;
  for (Exposed& exposed : exposed_) {
    for_each_fence(exposed, [&](Context& context, Tick tick) {
      attempt([&] {
        context.fence.poll();
        if (fences == Fences::request && may_fence()) context.fence.request(tick);
      });
    });
  }

  const Scope scope;
  // Freeing one resource can make its parent pending, which the next round then looks at.
  for (bool freed_any = true; freed_any && count_ > 0 && !exiting;) {
    // Memory is pooled under the lock, so that a thread that is short of it finds it here or there.
    ResourceList to_free;
    const auto hand_on = [&](Resource* idle) { idle->poolable() ? idle->pool() : to_free.push(idle); };
    std::unique_lock lock(mutex_);
    for (Exposed& exposed : exposed_) {
      while (exposed.list.size() > 0 && fenced(exposed, exposed.list.front()->pending_since_)) {
        hand_on(exposed.list.pop());
      }
    }
    for (size_t left = stamped_.size(), busy = 0; left > 0 && busy < patience; --left) {
      Resource* resource = stamped_.pop();
      if (resource->usage.idle()) {
        hand_on(resource);
      } else {
        stamped_.push(resource);
        ++busy;
      }
    }
    recount();
    lock.unlock();

    freed_any = to_free.size() > 0;
    while (Resource* idle = to_free.pop()) {
      if (idle->freeing_waits()) {
        context_.surplus.add(idle);
      } else if (!release(idle)) {
        push(stamped_, idle);
      }
    }
  }
}

void ReleaseQueue::give_up_exposed(bool all) noexcept {
  const std::lock_guard lock(mutex_);
  for (Exposed& exposed : exposed_) {
    exposed.list.offer_each([&](Resource* resource) {
      if (!freeing_fences(*resource) || (!all && resource->wanted_by_pool())) return false;
      context_.surplus.add(resource);
      return true;
    });
  }
  recount();
}

void ReleaseQueue::drain() {
  // A texture keeps a block, which may keep its module: each round releases one link of such a chain.
  for (int round = 0; round < 3 && count_ > 0 && !exiting; ++round) {
    std::vector<MarkPointer> marks;
    std::unique_lock lock(mutex_);
    stamped_.for_each([&](Resource& resource) {
      std::ranges::move(resource.usage.conflicts(Access::write), std::back_inserter(marks));
    });
    lock.unlock();

    // The loss of another device must not fail this one's call.
    const auto unless_lost = [&](Context& context, auto&& wait) {
      try {
        wait();
      } catch (const Error&) {
        if (&context == &context_ || !context.device.lost()) throw;
      }
    };
    for (const MarkPointer& mark : marks) unless_lost(mark->context, [&] { mark->wait(); });
    if (!may_fence()) give_up_exposed(true);
    for (Exposed& exposed : exposed_) {
      for_each_fence(exposed, [&](Context& context, Tick tick) {
        if (may_fence()) unless_lost(context, [&] { context.fence.wait(tick); });
      });
    }
    collect(SIZE_MAX);
  }
}

void ReleaseQueue::push(ResourceList& list, Resource* pending) noexcept {
  const std::lock_guard lock(mutex_);
  pending->pending_since_ = next_tick();
  list.push(pending);
  recount();
}

void ReleaseQueue::recount() noexcept {
  for (Exposed& exposed : exposed_) {
    const Resource* last = exposed.list.back();
    exposed.newest.store(last ? last->pending_since_ : 0, std::memory_order_relaxed);
  }
  count_.store(stamped_.size() + exposed_[0].list.size() + exposed_[1].list.size(),
               std::memory_order_release);
}

}  // namespace gw
