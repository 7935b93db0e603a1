#include "runtime/spared.hpp"

#include "runtime/pool.hpp"
#include "support/scope.hpp"

namespace gw {

void Spared::keep(const std::shared_ptr<Resource>& resource, bool for_good) {
  const std::lock_guard lock(mutex_);
  if (!for_good && resource->owner_disposed_) return;
  const auto [entry, added] = for_good_.try_emplace(resource, for_good);
  entry->second |= for_good;
  const Allocation* allocation = resource->allocation();
  if (!added || !allocation) return;
  const OnFailure undo([&] { for_good_.erase(entry); });
  if (keepers_[allocation]++ == 0) bytes_.at(allocation->accounted_memory()) += allocation->accounted_bytes();
}

void Spared::owner_disposed(Resource& resource) {
  const std::lock_guard lock(mutex_);
  resource.owner_disposed_ = true;
  const auto found = for_good_.find(resource.shared_from_this());
  if (found != for_good_.end() && !found->second) let_go(found);
}

void Spared::add_user() {
  const std::lock_guard lock(mutex_);
  ++users_;
}

void Spared::remove_user() {
  const std::lock_guard lock(mutex_);
  if (users_ == 0) fail(GW_ERROR_INVALID_ARGUMENT, "device is released more often than it was retained");
  if (--users_ > 0) return;
  for (auto entry = for_good_.begin(); entry != for_good_.end();) {
    entry = entry->second ? std::next(entry) : let_go(entry);
  }
}

uint64_t Spared::bytes(gw_memory memory) {
  const std::lock_guard lock(mutex_);
  return bytes_.at(memory);
}

Spared::Kept::iterator Spared::let_go(Kept::iterator entry) {
  const Allocation* allocation = entry->first->allocation();
  if (allocation && --keepers_.at(allocation) == 0) {
    keepers_.erase(allocation);
    bytes_.at(allocation->accounted_memory()) -= allocation->accounted_bytes();
  }
  return for_good_.erase(entry);
}

}  // namespace gw
