#include "runtime/resource.hpp"

#include "runtime/context.hpp"

namespace gw {

void Resource::stamp(const Stamp& stamp) noexcept {
  for (Resource* resource = this; resource; resource = resource->parent_.get()) resource->usage.add(stamp);
}

void Resource::expose() {
  if (exposed_) return;
  publish();
  exposed_ = true;
}

void Resource::retire() noexcept {
  on_retired();
  fence_ = needs_fence() ? context.tick() : 0;
  context.reaper.take(this);
}

void Resource::reset_for_reuse() noexcept {
  exposed_.store(false, std::memory_order_relaxed);
  claimed_.store(false, std::memory_order_relaxed);
  clear_label();
  usage.close_gates();
}

}  // namespace gw
