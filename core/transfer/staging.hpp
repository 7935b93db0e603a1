#pragma once

#include "transfer/operand.hpp"

namespace gw {

/// Copies host memory to or from any other, on several threads: within the host by memcpy, and
/// otherwise through pinned chunks. It follows no other work, and returns when done.
void copy_outside_streams(Context& context, const Operand& to, const Operand& from, const Extent& extent);

/// Copies within the host, on several threads if that pays. With `uncached` they write past the cache.
void copy_on_cpu(const Operand& to, const Operand& from, const Extent& extent, bool uncached = false);

}  // namespace gw
