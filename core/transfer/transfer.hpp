#pragma once

#include "transfer/operand.hpp"

namespace gw {

/// Runs a checked copy by its best route, ordered as gw_copy promises.
void transfer(const Operand& to, const Operand& from, const Extent& extent, Stream* stream);

}  // namespace gw
