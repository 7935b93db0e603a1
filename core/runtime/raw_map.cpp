#include "runtime/raw_map.hpp"

#include <map>

namespace gw::raw_map {
namespace {

struct Entry {
  const Resource* identity;
  std::weak_ptr<Resource> resource;
  bool borrowed;
};

std::mutex raw_mutex;

auto& entries() {
  static auto& map = *new std::map<std::pair<gw_kind, Raw>, Entry>;
  return map;
}

}  // namespace

void insert(gw_kind kind, Raw raw, Resource& resource) {
  const std::lock_guard lock(raw_mutex);
  entries().insert_or_assign({kind, raw}, Entry{&resource, resource.weak_from_this(), resource.borrowed()});
}

void erase(gw_kind kind, Raw raw, const Resource& resource) noexcept {
  const std::lock_guard lock(raw_mutex);
  const auto found = entries().find({kind, raw});
  if (found != entries().end() && found->second.identity == &resource) entries().erase(found);
}

std::shared_ptr<Resource> find(gw_kind kind, Raw raw) {
  const std::lock_guard lock(raw_mutex);
  const auto found = entries().find({kind, raw});
  if (found == entries().end()) return nullptr;
  auto resource = found->second.resource.lock();
  if (!resource && !found->second.borrowed) {
    fail(GW_ERROR_INVALID_HANDLE, "raw value {:#x} is of an object that was disposed", raw);
  }
  return resource;
}

}  // namespace gw::raw_map
