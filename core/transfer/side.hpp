// Checks a copy's endpoints against their memory.
#pragma once

#include "transfer/copy.hpp"

namespace gw {

/// One side of a copy that has been checked.
struct Side {
  Place place;
  std::shared_ptr<Resource> resource = {};  ///< Null for ordinary memory.
  Movable movable = {};

  static Side of(const std::shared_ptr<Block>& block, const Extent& extent) {
    return {block->place().packed(extent), block};
  }
  static Side of(const void* host, const Extent& extent) {
    return {Place{Place::ordinary, address_of(host)}.packed(extent)};
  }

  Side moved(const Offset& by) const { return {place.moved(by), resource, movable}; }
};

struct CheckedCopy {
  Side to;
  Side from;
  Extent extent;  ///< Empty if there is nothing to do, and then the sides are too.
};

CheckedCopy check_copy(const Endpoint& destination, const Endpoint& source, const Box& box, Stream* stream);

/// The same for a fill, with no `from`.
CheckedCopy check_fill(const Endpoint& destination, const Box& box, uint64_t pattern_size, Stream* stream);

}  // namespace gw
