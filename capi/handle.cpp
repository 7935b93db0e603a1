#include "capi/support/handles.hpp"
#include "capi/support/leaks.hpp"
#include "memory/block.hpp"

using namespace gw;
using namespace gw::capi;

gw_status gw_handle_get_kind(gw_handle handle, gw_kind* kind) {
  return give(kind, "kind", [&] {
    find_object(handle, std::nullopt, "handle");
    return kind_of(handle, "handle");
  });
}

gw_status gw_handle_duplicate(gw_handle handle, gw_handle* duplicate) {
  const void* caller = __builtin_return_address(0);
  return give(duplicate, "duplicate", [&] {
    auto object = find_object(handle, std::nullopt, "handle");
    const gw_kind kind = kind_of(handle, "handle");
    return kind == GW_KIND_DEVICE ? handle : insert_handle({{kind, std::move(object), false}, caller});
  });
}

gw_status gw_handle_abandon(gw_handle handle, gw_abandon_mode mode) {
  if (orphaned()) return GW_OK;
  return guard([&] {
    one_of(mode, GW_ABANDON_FREE, GW_ABANDON_FORGOTTEN, "mode");
    const gw_kind kind = kind_of(handle, "handle");
    if (kind == GW_KIND_DEVICE) return void(find_context(handle));
    edit_handle(handle, "handle", [&](HandleEntry& entry) { spare(entry, mode, entry.viewed); });
    note_abandoned(remove_handle(handle, kind, "handle"));
  });
}

gw_status gw_handle_set_label(gw_handle handle, const char* label) {
  return guard([&] {
    const auto object = find_object(handle, std::nullopt, "handle");
    object->set_label(not_null(label, "label"));
    // A kernel's fault finds the memory by its address, not by this handle.
    for (const auto& resource : object->resources()) {
      if (dynamic_cast<Block*>(resource.get())) resource->set_label(label);
    }
  });
}

gw_status gw_handle_set_origin(gw_handle handle, const char* origin) {
  return guard([&] {
    not_null(origin, "origin");
    if (kind_of(handle, "handle") == GW_KIND_DEVICE) return void(find_context(handle));
    edit_handle(handle, "handle", [&](HandleEntry& entry) { entry.origin = origin; });
  });
}
