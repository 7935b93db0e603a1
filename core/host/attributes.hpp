#pragma once

#include <gangway/values.h>

namespace gw::host {

/// The shared memory that an H100 keeps of each block for itself.
inline constexpr int32_t reserved_shared_bytes = 1024;

/// An H100's limits, so that the host device refuses what a GPU would.
int32_t attribute(gw_attribute attribute);

}  // namespace gw::host
