#include "runtime/disposal.hpp"

#include "runtime/context.hpp"
#include "support/process.hpp"
#include "support/scope.hpp"

namespace gw {

void dispose(Reference reference) {
  if (in_stream_callback) return;  // It is dropped as a finalizer would drop it.
  Context* context = nullptr;
  {
    const ReleaseQueue::Scope scope;
    const Object::Resources resources = reference.object->resources();
    for (const auto& resource : resources) {
      if (!resource) continue;
      context = &resource->context;
      if (resource->lent() && !exiting) attempt([&] { resource->usage.wait(Access::write); });
      if (reference.owns_resources() && resource->exposed()) context->spared.owner_disposed(*resource);
    }
    reference.object.reset();
  }
  if (context) context->collect();
}

void spare(const Reference& reference, gw_abandon_mode mode, bool viewed) {
  if (mode == GW_ABANDON_FORGOTTEN) {
    // Hybridizer's finalizers free a resident array whoever has its pointer. ManagedCuda's free nothing,
    // and its programs often keep only the raw value.
    mode = viewed                               ? GW_ABANDON_SPARE
           : reference.kind == GW_KIND_RESIDENT ? GW_ABANDON_FREE
                                                : GW_ABANDON_SPARE_IF_EXPOSED;
  }
  if (mode == GW_ABANDON_FREE) return;
  const Object::Resources resources = reference.object->resources();
  for (const auto& resource : resources) {
    const bool for_good = mode == GW_ABANDON_SPARE && resource == resources[0];
    if (resource && (for_good || (reference.owner && resource->exposed()))) {
      resource->context.spared.keep(resource, for_good);
    }
  }
}

}  // namespace gw
