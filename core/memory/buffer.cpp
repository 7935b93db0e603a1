#include "memory/buffer.hpp"

#include "memory/address_map.hpp"
#include "runtime/context.hpp"
#include "support/process.hpp"

namespace gw {
namespace {

/// Checks a layout, and gives the bytes up to the end of its last row.
uint64_t complete(Layout& layout) {
  constexpr uint64_t texture_alignment = 512;
  const uint64_t row = checked_bytes(layout.count, layout.element_size);
  if (layout.rows == 0) {
    if (layout.pitch != 0) refuse("pitch is {}, but rows is 0", layout.pitch);
    return row;
  }
  if (layout.pitch == 0) layout.pitch = round_up(row, texture_alignment);
  if (layout.pitch < row) refuse("pitch {} is less than a row's {} bytes", layout.pitch, row);
  if (capped_product(layout.rows, layout.pitch) == too_large) {
    fail(GW_ERROR_INVALID_ARGUMENT, "rows {} times pitch {} overflows", layout.rows, layout.pitch);
  }
  return (layout.rows - 1) * layout.pitch + row;
}

/// Where memory from outside lies, as far as the device can tell.
KnownMemory locate_foreign(Context& context, const Buffer::Wrapping& wanted, std::optional<uint64_t> bytes) {
  const uint64_t address = wanted.address;
  const bool unlocked = wanted.locking != Buffer::Locking::never;
  if (unlocked || !context.device.traits.knows_foreign_memory) {
    if (!bytes) refuse("count must be given: the size of the memory at address {:#x} is not known", address);
    if (wanted.ownership == GW_OWN)
      refuse("ownership: Gangway cannot free the memory at address {:#x}", address);
    return {wanted.memory, {address, *bytes}, unlocked ? 0 : address};
  }
  const auto known = context.device.find_memory(address);
  if (!known) {
    refuse("address {:#x} is in no memory that device {} knows; ordinary memory needs GW_BUFFER_REGISTER",
           address, context.ordinal());
  }
  return *known;
}

Slice slice_to_wrap(Context& context, Buffer::Wrapping& wanted, std::optional<uint64_t> bytes) {
  // An earlier lock of these pages is still pending if another call held its block at its disposal.
  if (wanted.locking != Buffer::Locking::never) context.collect();
  Slice known = address_map::find_live(wanted.address, "address");
  if (known && known.block->exact()) return known;
  if (known && wanted.locking == Buffer::Locking::for_kernels && bytes <= known.reach()) return known;
  // A plain wrapper shares an earlier one of the same memory, and so keeps what that one keeps.
  const bool plain = known && wanted.locking == Buffer::Locking::never && !wanted.keeper &&
                     wanted.ownership == GW_BORROW &&
                     (wanted.memory == GW_MEMORY_DEVICE || known.block->memory() == GW_MEMORY_PINNED);
  const bool driver_knows =
      context.device.traits.knows_foreign_memory && known && known.place().kind != Place::ordinary;
  if (plain && !driver_knows && bytes <= known.reach()) return known;
  const KnownMemory where = locate_foreign(context, wanted, bytes);
  if (plain && known.block->range() == where.range) return known;

  const uint64_t offset = where.offset_of(wanted.address);
  // A wrapper that is about to be refused must not own anything.
  const bool fits = offset == 0 && bytes.value_or(0) <= where.range.length &&
                    (wanted.memory == GW_MEMORY_DEVICE || where.memory == GW_MEMORY_PINNED);
  auto block = Block::adopt_foreign(
      context,
      {.where = where, .ownership = fits ? wanted.ownership : GW_BORROW, .keeper = std::move(wanted.keeper)});
  if (wanted.locking == Buffer::Locking::now) block->lock_pages();
  return {std::move(block), offset};
}

}  // namespace

std::shared_ptr<Buffer> Buffer::create(Context& context, gw_memory memory, Layout layout, bool zeroed) {
  complete(layout);
  context.device.check_alive();
  Slice slice;
  if (layout.bytes() > 0) slice.block = Block::allocate(context, {memory, layout.bytes(), zeroed});
  return std::make_shared<Buffer>(context, memory, std::move(slice), layout);
}

std::shared_ptr<Buffer> Buffer::wrap(Context& context, Wrapping wanted) {
  Layout& layout = wanted.layout;
  const bool to_the_end = layout.count == UINT64_MAX;
  if (to_the_end && layout.rows > 0) refuse("count must be given for a pitched buffer");
  if (layout.rows > 0 && layout.pitch == 0 && layout.count > 0) refuse("pitch must be given with rows");
  if (wanted.locking != Locking::never && wanted.memory != GW_MEMORY_PINNED)
    refuse("flags: only host memory can be registered");
  const auto bytes = to_the_end ? std::nullopt : std::optional(complete(layout));
  if (wanted.address == 0 && bytes.value_or(0) > 0) refuse("address is null");

  Slice slice;
  if (wanted.address != 0 && (bytes != 0 || wanted.ownership == GW_OWN)) {
    slice = slice_to_wrap(context, wanted, bytes);
    if (bytes > slice.reach()) {
      fail(GW_ERROR_OUT_OF_RANGE, CudaResult::invalid_value,
           "count asks for {} bytes, but the allocation ends {} bytes after address", bytes.value_or(0),
           slice.reach());
    }
    if (wanted.memory == GW_MEMORY_PINNED && slice.block->memory() != GW_MEMORY_PINNED) {
      refuse("address {:#x} is device memory, not pinned memory", wanted.address);
    }
    if (wanted.ownership == GW_OWN && slice.offset != 0) {
      refuse("address {:#x} lies {} bytes into its allocation, so it cannot be owned", wanted.address,
             slice.offset);
    }
    slice.block->expose();
  }
  if (to_the_end) layout.count = slice ? slice.reach() / layout.element_size : 0;
  Context& home = slice ? slice.block->context : context;
  auto buffer = std::make_shared<Buffer>(home, wanted.memory, std::move(slice), layout, wanted.read_only);
  buffer->keeper_ = std::move(wanted.keeper);
  return buffer;
}

void Buffer::require_writable() const {
  if (read_only()) fail(GW_ERROR_INVALID_ARGUMENT, "{} is read-only", named("the buffer"));
}

void Buffer::require_pinned() const {
  if (memory == GW_MEMORY_PINNED) return;
  fail(GW_ERROR_INVALID_ARGUMENT, "{} is device memory, which has no host side: copy it instead",
       named("buffer"));
}

uint64_t Buffer::exposed_pointer(gw_side side) {
  if (side == GW_SIDE_HOST) require_pinned();
  const uint64_t pointer = slice.pointer(side);
  if (slice) slice.block->expose();
  return pointer;
}

View Buffer::view() {
  require_pinned();
  if (!slice) return {};
  slice.block->publish();
  open_gate();
  return {pointer_to(slice.place().address), element_count(), &slice.block->usage.gate(gate())};
}

std::byte* Buffer::access(uint64_t first, uint64_t count, uint32_t access) {
  require_pinned();
  check_range(first, count, element_count());
  if ((access & GW_ACCESS_WRITE) != 0) require_writable();
  if (!slice) return nullptr;
  // The work behind a callback waits for it, so that only the stream can order the two.
  if (host_waits_ && !in_stream_callback) slice.block->usage.wait(access_of(access));
  slice.block->publish();
  if ((access & GW_ACCESS_KEEP) != 0) slice.block->expose();
  open_gate();
  return pointer_to(slice.place().address) + first * layout.element_size;
}

bool Buffer::host_waits() const {
  require_pinned();
  return host_waits_;
}

void Buffer::set_host_waits(bool waits) {
  require_pinned();
  host_waits_ = waits;
}

void Buffer::open_gate() {
  slice.block->usage.set_gate(gate(), read_only() ? GW_ACCESS_READ : GW_ACCESS_READ | GW_ACCESS_WRITE);
}

}  // namespace gw
