#include "memory/slabs.hpp"

#include <bit>
#include <numeric>

namespace gw {

KnownMemory Slabs::Cell::where() const {
  const uint64_t offset = index * slab->cell_bytes;
  return {GW_MEMORY_PINNED,
          {slab->memory.range.address + offset, slab->cell_bytes},
          slab->memory.mapped + offset};
}

Slabs::Cell Slabs::take(uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  std::list<Slab>& slabs = slabs_of(bytes);
  if (slabs.empty() || slabs.front().free_cells.empty()) {
    std::list<Slab> added{{{}, bytes, std::vector<uint16_t>(slab_bytes / bytes)}};
    std::iota(added.front().free_cells.rbegin(), added.front().free_cells.rend(), 0);
    added.front().memory = device_.allocate_pinned(slab_bytes);
    slabs.splice(slabs.begin(), added);
  }
  const auto slab = slabs.begin();
  const Cell cell{this, slab, slab->free_cells.back()};
  slab->free_cells.pop_back();
  if (slab->free_cells.empty()) slabs.splice(slabs.end(), slabs, slab);
  return cell;
}

std::list<Slabs::Slab>& Slabs::slabs_of(uint64_t cell_bytes) {
  return by_size_.at(static_cast<size_t>(std::countr_zero(cell_bytes / smallest_cell)));
}

void Slabs::give_back(const Cell& cell) noexcept {
  std::unique_lock lock(mutex_);
  std::list<Slab>& slabs = slabs_of(cell.slab->cell_bytes);
  cell.slab->free_cells.push_back(cell.index);
  if (cell.slab->free_cells.size() < slab_bytes / cell.slab->cell_bytes) {
    return slabs.splice(slabs.begin(), slabs, cell.slab);
  }
  const Range memory = cell.slab->memory.range;
  slabs.erase(cell.slab);
  lock.unlock();
  device_.free_pinned(memory);
}

}  // namespace gw
