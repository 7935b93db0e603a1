// The one address lookup: finds blocks by the pointers that Gangway gave out or was lent.
#pragma once

#include "memory/block.hpp"

namespace gw::address_map {

void insert(Block& block);
void erase(const Block& block) noexcept;

struct Found {
  Slice slice;            ///< Empty if Gangway knows no live block there.
  bool disposed = false;  ///< It is in Gangway's own memory, which was disposed.
};

/// Takes a host or a device address. Of several borrowed blocks, it gives the one that reaches furthest.
Found find(uint64_t address);

/// Likewise, but refuses an address in disposed memory.
Slice find_live(uint64_t address, const char* argument);

/// Gangway's block there if it has `bytes` from the address, or else one over what the driver knows.
/// Refuses an address that neither knows.
Slice resolve(Context& context, uint64_t address, uint64_t bytes, const char* argument);

/// The blocks that a kernel which is queued now may touch. Where memory is RAM, every block is listed.
Regions regions();

}  // namespace gw::address_map
