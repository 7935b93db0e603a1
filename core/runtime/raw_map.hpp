// Finds Gangway's own arrays, streams, events and modules by the raw values that it gave out.
#pragma once

#include "runtime/resource.hpp"

namespace gw::raw_map {

void insert(gw_kind kind, Raw raw, Resource& resource);
/// Does nothing if `raw` has come to stand for another resource.
void erase(gw_kind kind, Raw raw, const Resource& resource) noexcept;
/// Null if it is not Gangway's. Refuses one that was disposed.
std::shared_ptr<Resource> find(gw_kind kind, Raw raw);

template <class T>
std::shared_ptr<T> find(Raw raw) {
  return std::static_pointer_cast<T>(find(T::kind, raw));
}

}  // namespace gw::raw_map
