#pragma once

#include <gangway/values.h>

namespace gw::host {

/// An H100's limits, so that the host device refuses what a GPU would.
int32_t attribute(gw_attribute attribute);

}  // namespace gw::host
