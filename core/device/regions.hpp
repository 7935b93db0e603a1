// How a device that checks its kernels' accesses learns where memory lies.
#pragma once

#include <cstdint>
#include <string>

namespace gw {

/// A buffer's addresses as kernels see them, with the size that was asked for. Null if there is none.
struct Region {
  uint64_t address = 0;
  uint64_t length = 0;
  bool disposed = false;

  bool holds(uint64_t start, uint64_t bytes) const {
    return start - address < length && bytes <= length - (start - address);
  }
  /// 0 inside, and at its very end.
  uint64_t distance(uint64_t other) const {
    if (other < address) return address - other;
    return other - address > length ? other - address - length : 0;
  }
};

/// Memory as it was when a launch was queued: what is disposed later stays until the launch is done.
struct Regions {
  /// The region that holds an address, or else the nearest. It allocates only to fill a `name`.
  Region (*nearest)(uint64_t address, uint64_t moment, std::string* name) = nullptr;
  uint64_t moment = 0;
};

}  // namespace gw
