// The list, at exit, of what was never disposed.
#pragma once

#include "handle_table.hpp"

namespace gw::capi {

/// Keeps a finalized handle for the list, if one is wanted.
void note_abandoned(const HandleEntry& entry) noexcept;

/// An owner has disposed it after all, by its raw value.
void forget_abandoned(const Resource& resource) noexcept;

}  // namespace gw::capi
