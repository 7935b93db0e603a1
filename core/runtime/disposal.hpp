// What becomes of an object when a handle to it is disposed, or forgotten.
#pragma once

#include <gangway/values.h>

#include "runtime/object.hpp"

namespace gw {

/// What a handle holds.
struct Reference {
  gw_kind kind{};
  std::shared_ptr<Object> object;
  /// Made by creating or taking over its object, rather than as one more reference to it.
  bool owner = false;

  /// Whether disposing it ends its resources' lives, as far as their raw values go. A kernel only
  /// refers to its module.
  bool owns_resources() const { return owner && kind != GW_KIND_KERNEL; }
};

/// Gives the reference up. It waits only for the work on borrowed memory, which its owner may free next.
void dispose(Reference reference);

/// Before a finalizer drops the reference, keeps what may still be in use; see gw_abandon_mode.
/// `viewed` says that it gave out a view that keeps nothing alive. It never calls the device.
void spare(const Reference& reference, gw_abandon_mode mode, bool viewed);

}  // namespace gw
