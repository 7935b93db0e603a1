#pragma once

#include <map>
#include <mutex>

#include "runtime/resource.hpp"
#include "services/spin_lock.hpp"

namespace gw {

/// Resources that a finalizer gave up while a raw value or a view of them may still be in use.
class Spared {
 public:
  /// Until the device's last user leaves or an owner disposes it; or else for good.
  void keep(const std::shared_ptr<Resource>& resource, bool for_good);
  /// An owner has disposed it: only a view can keep it from now on.
  void owner_disposed(Resource& resource);

  void add_user();
  void remove_user();

  uint64_t bytes(gw_memory memory);

 private:
  using Kept = std::map<std::shared_ptr<Resource>, bool>;

  Kept::iterator let_go(Kept::iterator entry);

  SpinLock mutex_;
  Kept for_good_;
  std::map<const Allocation*, uint64_t> keepers_;  // An array and its surfaces count once.
  std::array<uint64_t, 3> bytes_{};
  uint64_t users_ = 0;
};

}  // namespace gw
