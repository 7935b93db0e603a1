#include "memory/backing.hpp"

#include "platform/pages.hpp"
#include "runtime/devices.hpp"
#include "support/arithmetic.hpp"

namespace gw {
namespace {

KnownMemory obtain(Device& device, Backing::Kind kind, uint64_t bytes) {
  if (kind == Backing::pinned) return device.allocate_pinned(bytes);
  if (kind == Backing::pageable) return {GW_MEMORY_PINNED, {address_of(map_pages(bytes)), bytes}};
  const uint64_t address = device.allocate(bytes);
  return {GW_MEMORY_DEVICE, {address, bytes}, address};
}

}  // namespace

Backing::Backing(Context& context, Kind kind, uint64_t bytes)
    : device_(context.device),
      kind_(kind),
      cell_(kind == cell ? of_device<Slabs>(context).take(bytes) : Slabs::Cell{}),
      where_(kind == cell ? cell_.where() : obtain(device_, kind, bytes)) {}

Backing::Backing(Context& context, const KnownMemory& where, gw_ownership ownership)
    : device_(context.device),
      kind_(ownership == GW_BORROW             ? borrowed
            : where.memory == GW_MEMORY_PINNED ? foreign_pinned
                                               : foreign_device),
      where_(where) {}

Backing::~Backing() {
  if (locked_here_ && !device_.unlock(address())) return;
  switch (kind_) {
    case device:
    case foreign_device: device_.free(where_.range); break;
    case pinned: device_.free_pinned(where_.range); break;
    case foreign_pinned: device_.free_foreign_pinned(address()); break;
    case cell: cell_.give_back(); break;
    case pageable: unmap_pages(pointer_to(address()), where_.range.length); break;
    case borrowed: break;
  }
}

bool Backing::freeing_waits() const {
  return locked_here_ || (kind_ != cell && kind_ != pageable && kind_ != borrowed);
}

void Backing::lock_pages() {
  const std::lock_guard lock(locking_);
  if (mapped_ != 0) return;
  const Mapping mapping = device_.lock(where_.range);
  locked_here_ = true;
  read_only_ = mapping.read_only;
  mapped_ = mapping.address;
}

}  // namespace gw
