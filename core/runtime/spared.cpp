#include "runtime/spared.hpp"

#include <set>

#include "memory/pool.hpp"

namespace gw {

void Spared::keep(const std::shared_ptr<Resource>& resource, bool for_good) {
  const std::lock_guard lock(mutex_);
  if (for_good || !resource->claimed_) for_good_[resource] |= for_good;
}

void Spared::claim(Resource& resource) {
  if (!resource.exposed()) return;
  const std::lock_guard lock(mutex_);
  resource.claimed_ = true;
  const auto found = for_good_.find(resource.shared_from_this());
  if (found != for_good_.end() && !found->second) for_good_.erase(found);
}

void Spared::add_user() {
  const std::lock_guard lock(mutex_);
  ++users_;
}

void Spared::remove_user() {
  const std::lock_guard lock(mutex_);
  if (users_ == 0) fail(GW_ERROR_INVALID_ARGUMENT, "device is released more often than it was retained");
  if (--users_ == 0) std::erase_if(for_good_, [](const auto& entry) { return !entry.second; });
}

uint64_t Spared::bytes(gw_memory memory) {
  const std::lock_guard lock(mutex_);
  std::set<const Allocation*> counted;
  uint64_t total = 0;
  for (const auto& [resource, for_good] : for_good_) {
    const Allocation* allocation = resource->allocation();
    if (allocation && counted.insert(allocation).second) total += allocation->accounted_bytes(memory);
  }
  return total;
}

}  // namespace gw
