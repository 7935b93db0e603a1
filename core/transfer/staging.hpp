// Copies of ordinary host memory, spread over threads. Both return when done, and follow no other work.
#pragma once

#include "transfer/side.hpp"

namespace gw {

/// Between ordinary memory and device memory or an array, through pinned chunks.
void copy_staged(Context& context, const Side& to, const Side& from, const Extent& extent);

/// Between two places in host memory that do not overlap.
void copy_on_cpu(const Side& to, const Side& from, const Extent& extent);

}  // namespace gw
