// Checks a copy's endpoints against their memory.
#pragma once

#include "runtime/submission.hpp"
#include "transfer/copy.hpp"
#include "transfer/route.hpp"

namespace gw {

/// An endpoint of a copy that has been checked.
struct Operand {
  Space space = Space::ordinary;
  Place place;
  std::shared_ptr<Resource> resource = {};  ///< Null for host memory that is no block of Gangway's.
  const Movable* movable = nullptr;
  Resident* resident = nullptr;  ///< Whose device side this is, if any.

  static Operand of(const std::shared_ptr<Block>& block, const Extent& extent) {
    return {block->memory() == GW_MEMORY_DEVICE ? Space::device : Space::pinned,
            block->place().packed(extent), block};
  }
  /// Of Gangway's own heap or stack.
  static Operand of(const void* host, const Extent& extent) {
    return {Space::ordinary, Place{Place::ordinary, address_of(host)}.packed(extent)};
  }

  Operand moved(const Offset& by) const { return {space, place.moved(by), resource, movable, resident}; }
  Use use(Access access) const { return {resource.get(), access, resident != nullptr, resident}; }
};

struct CheckedCopy {
  Operand to;
  Operand from;
  Extent extent;  ///< Empty if there is nothing to do, and then the operands are too.
};

/// It changes nothing, so a resident array's operand holds only an offset: see ResidentEnds.
CheckedCopy check_copy(const Endpoint& destination, const Endpoint& source, const Box& box, Stream* stream);

/// The same for a fill, with no `from`.
CheckedCopy check_fill(const Endpoint& destination, const Box& box, uint64_t pattern_size, Stream* stream);

}  // namespace gw
