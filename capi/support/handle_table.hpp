// Handles: a kind, a generation and an index into a table of slots.
#pragma once

#include <gangway/base.h>

#include <functional>
#include <optional>

#include "runtime/disposal.hpp"
#include "support/kinds.hpp"

namespace gw::capi {

struct HandleEntry : Reference {
  const void* caller = nullptr;
  std::string origin = {};
  bool viewed = false;  ///< It gave out a view that keeps nothing alive.
};

gw_handle device_handle(int32_t ordinal);
gw_handle insert_handle(HandleEntry entry);

/// The kind that a handle claims; it may be stale.
gw_kind kind_of(gw_handle handle, const char* name);
/// These refuse a handle that is not live, or not of the `wanted` kind, as the argument `name`.
std::shared_ptr<Object> find_object(gw_handle handle, std::optional<gw_kind> wanted, const char* name);
void edit_handle(gw_handle handle, const char* name, const std::function<void(HandleEntry&)>& edit);
HandleEntry remove_handle(gw_handle handle, std::optional<gw_kind> wanted, const char* name);

void for_each_handle(const std::function<void(const HandleEntry&)>& visit);

}  // namespace gw::capi
