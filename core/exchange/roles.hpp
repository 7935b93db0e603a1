// Which objects the classes of the bindings accept; see gw_role.
#pragma once

#include <gangway/values.h>

#include "runtime/object.hpp"

namespace gw {

/// Refuses an object that cannot play `role` with elements of `element_size` bytes, where 0 is its own.
/// Gives the object itself or, for a buffer whose layout must change, another one over the same memory.
std::shared_ptr<Object> in_role(std::shared_ptr<Object> object, gw_kind kind, gw_role role,
                                uint64_t element_size);

}  // namespace gw
