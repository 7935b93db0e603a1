#include "handles.hpp"

#include "leaks.hpp"
#include "runtime/devices.hpp"

namespace gw::capi {

Context& find_context(gw_device device) {
  return static_cast<Context&>(*find_object(device, GW_KIND_DEVICE, "device"));
}

Context& placing_context(gw_device device) { return device == 0 ? current_context() : find_context(device); }

gw_status dispose(gw_handle handle, gw_kind kind) noexcept {
  if (orphaned()) return GW_OK;  // The parent's objects are not the child's to free.
  return guard([&] {
    HandleEntry entry = remove_handle(handle, kind, kind_name(kind));
    forget_abandoned(entry);
    gw::dispose(std::move(entry));
  });
}

}  // namespace gw::capi
