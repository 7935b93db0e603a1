#include "runtime/resource.hpp"

#include "runtime/context.hpp"

namespace gw {

void Resource::stamp(const MarkPointer& mark, Access access) {
  for (Resource* resource = this; resource; resource = resource->parent_.get()) {
    if (resource->needs_stamps()) resource->usage.add(mark, access);
    if (&mark->context != &resource->context) resource->stamped_by_peer_ = true;
  }
}

void Resource::expose() {
  require_usable();
  if (exposed_) return;
  if (is_part()) parent_->expose();
  publish();
  exposed_ = true;
}

void Resource::become_pending() noexcept {
  disposed_at.store(last_tick, std::memory_order_relaxed);
  on_pending();
  context.releases.take(this);
}

void Resource::reset_for_reuse() noexcept {
  exposed_.store(false, std::memory_order_relaxed);
  owner_disposed_.store(false, std::memory_order_relaxed);
  stamped_by_peer_.store(false, std::memory_order_relaxed);
  usage.clear();
}

}  // namespace gw
