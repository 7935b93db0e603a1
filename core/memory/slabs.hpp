#pragma once

#include <list>

#include "runtime/context.hpp"

namespace gw {

/// Cuts a device's small pinned blocks from larger ones, since pinning takes tens of microseconds and
/// a whole page. Each slab has cells of one size, and goes back to the device when all are free.
class Slabs {
 public:
  static constexpr uint64_t smallest_cell = 256;
  static constexpr uint64_t largest_cell = 4096;
  static constexpr uint64_t slab_bytes = 256 * 1024;

 private:
  struct Slab {
    KnownMemory memory;
    uint64_t cell_bytes;
    std::vector<uint16_t> free_cells;  ///< Has room for all, so that giving one back cannot fail.
  };

 public:
  struct Cell {
    Slabs* slabs = nullptr;
    std::list<Slab>::iterator slab;
    uint16_t index = 0;

    KnownMemory where() const;
    /// It waits for the device if this was its slab's last cell.
    void give_back() const noexcept { slabs->give_back(*this); }
  };

  explicit Slabs(Context& context) : device_(context.device) {}

  /// `bytes` is a power of two from `smallest_cell` to `largest_cell`. The content is unspecified.
  Cell take(uint64_t bytes);

 private:
  std::list<Slab>& slabs_of(uint64_t cell_bytes);
  void give_back(const Cell& cell) noexcept;

  Device& device_;
  std::mutex mutex_;
  std::array<std::list<Slab>, 5> by_size_;  // In each, the slabs with a free cell come first.
};

}  // namespace gw
