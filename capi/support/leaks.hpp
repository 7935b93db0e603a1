// The list, at exit, of what was never disposed.
#pragma once

#include "handle_table.hpp"

namespace gw::capi {

/// Keeps a finalized handle for the list, if one is wanted.
void note_abandoned(const HandleEntry& entry) noexcept;

/// Takes an object off the list if this handle, which is being disposed, took it over by its raw value.
void forget_abandoned(const HandleEntry& entry) noexcept;

}  // namespace gw::capi
