#include "memory/resident.hpp"

#include <cstring>

#include "device/rows.hpp"
#include "memory/address_map.hpp"
#include "memory/buffer.hpp"
#include "runtime/stream.hpp"
#include "services/parallel.hpp"
#include "services/trace.hpp"

namespace gw {
namespace {

Slice allocate_host(Context& context, uint64_t count, uint64_t element_size, uint32_t flags) {
  const bool zeroed = (flags & GW_RESIDENT_UNINITIALIZED) == 0;
  return Buffer::create(context, GW_MEMORY_PINNED, {count, element_size}, zeroed)->slice;
}

void move_bytes(std::byte* to, const std::byte* from, uint64_t bytes) {
  if (bytes == 0) return;
  const uint64_t apart =
      std::max(address_of(to), address_of(from)) - std::min(address_of(to), address_of(from));
  if (apart < bytes) return void(std::memmove(to, from, bytes));
  for_each_share(bytes,
                 [&](uint64_t offset, uint64_t size) { std::memcpy(to + offset, from + offset, size); });
}

}  // namespace

Resident::Resident(Context& context, uint64_t count, uint64_t element_size, uint32_t flags)
    : context(context),
      count(count),
      element_size(element_size),
      flags(flags),
      host_(allocate_host(context, count, element_size, flags)),
      dirty_(count, element_size) {
  if ((flags & GW_RESIDENT_UNINITIALIZED) != 0) dirty_.mark_all();
  change_status(GW_RESIDENT_NO_ACTION);
}

Object::Resources Resident::resources() {
  const std::lock_guard lock(device_mutex_);
  return {host_.block, device_.block};
}

Resident::State Resident::state() {
  const std::lock_guard lock(mutex_);
  return state_;
}

void Resident::set_status(gw_resident_status status) {
  const std::lock_guard lock(mutex_);
  dirty_.mark_all();
  change_status(status);
}

void Resident::refresh(gw_side side, Stream* stream) {
  const std::lock_guard lock(mutex_);
  refresh_all(side, stream);
}

void Resident::refresh_range(gw_side side, uint64_t first, uint64_t length, Stream* stream) {
  check_range(first, length, count);
  const std::lock_guard lock(mutex_);
  move(side, {first, first + length}, stream);
}

View Resident::view() {
  if (!host_) return {.dirty = dirty_.marks()};
  return {pointer_to(host_.place().address), count, &host_.block->usage.gate(Usage::resident_gate),
          dirty_.marks(), dirty_.shift()};
}

std::byte* Resident::access(uint64_t first, uint64_t length, uint32_t access) {
  check_range(first, length, count);
  if (!host_) return nullptr;
  const bool write = (access & GW_ACCESS_WRITE) != 0;
  const std::lock_guard lock(mutex_);
  if (state_.status == GW_RESIDENT_HOST_NEEDS_REFRESH) refresh_all(GW_SIDE_HOST, nullptr);
  host_.block->usage.wait();
  if ((access & GW_ACCESS_KEEP) != 0) {
    host_.block->expose();
    if (write) dirty_.stop_tracking();
  }
  if (write) dirty_.mark({first, first + length});
  change_status(write ? GW_RESIDENT_DEVICE_NEEDS_REFRESH : state_.status);
  return pointer_to(host_.place().address) + first * element_size;
}

void Resident::read(uint64_t first, uint64_t length, void* elements) {
  const std::byte* start = access(first, length, GW_ACCESS_READ);
  move_bytes(static_cast<std::byte*>(elements), start, length * element_size);
}

void Resident::write(uint64_t first, uint64_t length, const void* elements) {
  std::byte* start = access(first, length, GW_ACCESS_WRITE);
  move_bytes(start, static_cast<const std::byte*>(elements), length * element_size);
}

void Resident::fill(uint64_t first, uint64_t length, const void* element) {
  const auto* bytes = static_cast<const std::byte*>(element);
  const std::vector pattern(bytes, bytes + element_size);  // It may lie in the range.
  std::byte* start = access(first, length, GW_ACCESS_WRITE);
  const auto fill_share = [&](uint64_t offset, uint64_t size) { repeat(pattern, {start + offset, size}); };
  for_each_share(length * element_size, fill_share, element_size);
}

Slice Resident::expose(gw_side side) {
  if (!host_) return {};
  const std::lock_guard lock(mutex_);
  const Slice& slice = side == GW_SIDE_HOST ? host_ : device_side();
  slice.block->expose();
  dirty_.stop_tracking();
  return slice;
}

Slice Resident::marshal() {
  prepare_device(nullptr);
  Slice slice = expose(GW_SIDE_DEVICE);
  device_written();
  return slice;
}

void Resident::borrow_device_side(uint64_t pointer) {
  Slice borrowed;
  if (pointer != 0) {
    address_map::resolve(context, pointer, footprint(), "pointer");  // Refuses unknown memory.
    borrowed = Buffer::wrap(context, {.address = pointer, .layout = {count, element_size}})->slice;
  }
  if (borrowed && borrowed.block->memory() == GW_MEMORY_DEVICE) {
    context.require_same(borrowed.block->context, "pointer");
  }
  const std::lock_guard lock(mutex_);
  if (pointer == 0 && !lent_) return;
  if (pointer == 0) {
    // The array's own device side will start empty, so the host must hold the latest values.
    if (state_.status == GW_RESIDENT_HOST_NEEDS_REFRESH) refresh_all(GW_SIDE_HOST, nullptr);
    change_status(GW_RESIDENT_DEVICE_NEEDS_REFRESH);
  }
  if (lent_ && device_) device_.block->usage.wait();
  lent_ = pointer != 0;
  dirty_.stop_tracking();
  replace_device_side(std::move(borrowed));
}

Slice Resident::prepare_device(Stream* stream) {
  const std::lock_guard lock(mutex_);
  if (state_.status == GW_RESIDENT_DEVICE_NEEDS_REFRESH) refresh_all(GW_SIDE_DEVICE, stream);
  if (!host_) return {};
  const Slice& slice = device_side();
  if (stream) {
    slice.block->usage.precede(*stream);
  } else {
    slice.block->usage.wait(context.default_stream().get());
  }
  return slice;
}

void Resident::device_written() {
  const std::lock_guard lock(mutex_);
  dirty_.mark_all();
  change_status(GW_RESIDENT_HOST_NEEDS_REFRESH);
}

const Slice& Resident::device_side() {
  if (device_) return device_;
  if (zero_copy()) return host_;
  const bool zeroed = (flags & GW_RESIDENT_UNINITIALIZED) == 0;
  replace_device_side({Block::allocate(context, GW_MEMORY_DEVICE, footprint(), zeroed)});
  return device_;
}

void Resident::replace_device_side(Slice slice) {
  const std::lock_guard lock(device_mutex_);
  std::swap(device_, slice);
}

void Resident::move(gw_side side, DirtyMap::Run within, Stream* chosen) {
  context.device.check_alive();
  if (chosen) context.require_same(chosen->context, "stream");
  if (!host_) return;
  Stream& stream = context.or_default(chosen);
  const Trace trace(side == GW_SIDE_HOST ? "refresh host" : "refresh device", Trace::active() ? label() : "");
  const bool upload = side == GW_SIDE_DEVICE;
  const bool two_sides = !zero_copy() && (device_ || upload);
  const Slice& device = two_sides || device_ ? device_side() : host_;
  const auto runs = two_sides ? dirty_.marked(within) : std::vector<DirtyMap::Run>{};
  if (upload && runs.empty()) return;

  for (const Slice* slice : {&host_, &device}) {
    if (chosen) {
      slice->block->usage.precede(stream);
    } else {
      slice->block->usage.wait(&stream);
    }
  }
  uint64_t moved = 0;
  {
    const Submission submission(stream, {host_.block.get(), device.block.get()});
    for (const auto& [first, end] : runs) {
      const Extent extent{(end - first) * element_size};
      const Place on_host = host_.place().moved({first * element_size}).packed(extent);
      const Place on_device = device.place().moved({first * element_size}).packed(extent);
      context.device.copy(upload ? on_device : on_host, upload ? on_host : on_device, extent, stream.raw());
      moved += extent.width;
    }
  }
  if (!chosen && runs.empty()) stream.wait_for_turn();
  if (!chosen && !runs.empty()) stream.wait();
  if (moved == 0) return;

  dirty_.clear(within);
  Traffic& traffic = upload ? state_.up : state_.down;
  traffic.bytes += moved;
  ++traffic.refreshes;
}

void Resident::refresh_all(gw_side side, Stream* stream) {
  move(side, {0, count}, stream);
  // With no device side yet, what the host wrote has still to go up.
  const bool still_behind =
      side == GW_SIDE_HOST && !zero_copy() && !device_ && state_.status == GW_RESIDENT_DEVICE_NEEDS_REFRESH;
  change_status(still_behind ? state_.status : GW_RESIDENT_NO_ACTION);
}

void Resident::change_status(gw_resident_status status) {
  state_.status = status;
  if (!host_) return;
  // A first write must come through `access`, which changes the status.
  const uint32_t open = status == GW_RESIDENT_DEVICE_NEEDS_REFRESH ? GW_ACCESS_READ | GW_ACCESS_WRITE
                        : status == GW_RESIDENT_NO_ACTION          ? GW_ACCESS_READ
                                                                   : 0;
  host_.block->usage.set_gate(Usage::resident_gate, open);
}

}  // namespace gw
