#include "handles.hpp"

#include "leaks.hpp"
#include "runtime/devices.hpp"
#include "support/scope.hpp"

namespace gw::capi {

Context& find_context(gw_device device) {
  return static_cast<Context&>(*find_object(device, GW_KIND_DEVICE, "device"));
}

Context& placing_context(gw_device device) { return device == 0 ? current_context() : find_context(device); }

gw_status dispose(gw_handle handle, gw_kind kind) noexcept {
  if (forked) return GW_OK;  // The parent's objects are not the child's to free.
  return guard([&] {
    HandleEntry entry = remove_handle(handle, kind, kind_name(kind));
    Context* context = nullptr;
    {
      const Reaper::Scope scope;
      const Object::Resources resources = entry.object->resources();
      for (const auto& resource : resources) {
        if (!resource) continue;
        context = &resource->context;
        // Its owner may free it as soon as this returns.
        if (resource->lent() && !exiting) attempt([&] { resource->usage.wait(); });
        // A kernel only refers to its module.
        if (entry.owner && kind != GW_KIND_KERNEL && resource->exposed()) {
          context->spared.claim(*resource);
          forget_abandoned(*resource);
        }
      }
      entry.object.reset();
    }
    if (context) context->collect();
  });
}

}  // namespace gw::capi
