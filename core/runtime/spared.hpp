#pragma once

#include <map>
#include <mutex>

#include "runtime/resource.hpp"

namespace gw {

/// Resources that a finalizer gave up while a raw value or a view of them may still be in use.
class Spared {
 public:
  /// Until the last user leaves or an owner claims it; or else for good.
  void keep(const std::shared_ptr<Resource>& resource, bool for_good);
  /// An owner has disposed it: only a view can keep it from now on.
  void claim(Resource& resource);

  void add_user();
  void remove_user();

  uint64_t bytes(gw_memory memory);

 private:
  std::mutex mutex_;
  std::map<std::shared_ptr<Resource>, bool> for_good_;
  uint64_t users_ = 0;
};

}  // namespace gw
