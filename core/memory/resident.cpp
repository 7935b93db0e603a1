#include "memory/resident.hpp"

#include <cstring>

#include "device/rows.hpp"
#include "memory/address_map.hpp"
#include "memory/buffer.hpp"
#include "runtime/submission.hpp"
#include "services/parallel.hpp"
#include "services/trace.hpp"

namespace gw {
namespace {

Slice allocate_host(Context& context, uint64_t count, uint64_t element_size, uint32_t flags) {
  const uint64_t bytes = checked_bytes(count, element_size);
  context.device.check_alive();
  if (bytes == 0) return {};
  return {Block::allocate(context, {.memory = GW_MEMORY_PINNED,
                                    .bytes = bytes,
                                    .zeroed = (flags & GW_RESIDENT_UNINITIALIZED) == 0,
                                    .alignment = Slabs::smallest_cell,
                                    .may_be_pageable = (flags & GW_RESIDENT_ZERO_COPY) == 0})};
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
  refresh_all(side, stream, Refresh::asked_for);
}

void Resident::refresh_range(gw_side side, uint64_t first, uint64_t length, Stream* stream) {
  check_range(first, length, count);
  const std::lock_guard lock(mutex_);
  move(side, {first, first + length}, stream, Refresh::asked_for);
}

View Resident::view() {
  if (!host_) return {.dirty = dirty_.marks()};
  host_.block->publish();
  return {pointer_to(host_.place().address), count, &host_.block->usage.gate(Usage::resident_gate),
          dirty_.marks(), dirty_.shift()};
}

std::byte* Resident::access(uint64_t first, uint64_t length, uint32_t access) {
  check_range(first, length, count);
  if (!host_) return nullptr;
  const bool write = (access & GW_ACCESS_WRITE) != 0;
  const std::lock_guard lock(mutex_);
  if (state_.status == GW_RESIDENT_HOST_NEEDS_REFRESH) refresh_all(GW_SIDE_HOST, nullptr, Refresh::implied);
  host_.block->usage.wait(access_of(access));
  host_.block->publish();
  if ((access & GW_ACCESS_KEEP) != 0) {
    host_.block->expose();
    if (write) dirty_.stop_tracking();
    host_written_unseen_ |= write;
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
  const std::lock_guard lock(mutex_);
  return exposed_side(side);
}

Slice Resident::exposed_side(gw_side side) {
  if (!host_) return {};
  const Slice& slice = side == GW_SIDE_HOST ? host_ : device_side();
  slice.block->expose();
  dirty_.stop_tracking();
  host_written_unseen_ |= side == GW_SIDE_HOST;
  return slice;
}

Slice Resident::marshal() {
  const Lock held = lock();
  // The caller's kernel may go on any stream, so nothing that Gangway queued may still be running.
  if (const Slice slice = prepare_device(held, nullptr)) slice.block->usage.wait(Access::write);
  Slice slice = exposed_side(GW_SIDE_DEVICE);
  device_written(held);
  return slice;
}

void Resident::borrow_device_side(uint64_t pointer) {
  Slice borrowed;
  if (pointer != 0) {
    address_map::resolve(context, pointer, footprint(), "pointer");  // Refuses unknown memory.
    borrowed = Buffer::wrap(context, {.address = pointer, .layout = {count, element_size}})->slice;
    if (borrowed) borrowed.block->lock_pages();
  }
  if (borrowed && borrowed.block->memory() == GW_MEMORY_DEVICE) {
    context.require_same(borrowed.block->context, "pointer");
  }
  const std::lock_guard lock(mutex_);
  if (pointer == 0 && !lent_) return;
  if (pointer == 0) {
    // The array's own device side will start empty, so the host must hold the latest values.
    if (state_.status == GW_RESIDENT_HOST_NEEDS_REFRESH) refresh_all(GW_SIDE_HOST, nullptr, Refresh::implied);
    change_status(GW_RESIDENT_DEVICE_NEEDS_REFRESH);
  }
  if (lent_ && device_) device_.block->usage.wait(Access::write);
  lent_ = pointer != 0;
  dirty_.stop_tracking();
  replace_device_side(std::move(borrowed));
}

Slice Resident::prepare_device(const Lock& held, Stream* stream) {
  if (stream && stream->capture() == Capture::active) {
    if (stream->recorded()) return host_ ? device_side() : Slice{};
    // Another library may replay its graph at any time or never, so the upload happens now, outside it.
    Slice uploaded = prepare_device(held, nullptr);
    dirty_.stop_tracking();
    return uploaded;
  }
  // Aligned storage has no status through which its user could tell of a write by the host pointer.
  const bool may_be_behind = (flags & GW_RESIDENT_ALIGNED_STORAGE) != 0 && host_written_unseen_ &&
                             state_.status != GW_RESIDENT_HOST_NEEDS_REFRESH;
  if (state_.status == GW_RESIDENT_DEVICE_NEEDS_REFRESH || may_be_behind) {
    refresh_all(GW_SIDE_DEVICE, stream, Refresh::implied);
  }
  return host_ ? device_side() : Slice{};
}

void Resident::device_written(const Lock&, const Stream* stream) {
  if (stream && stream->recorded()) return;
  dirty_.mark_all();
  change_status(GW_RESIDENT_HOST_NEEDS_REFRESH);
}

const Slice& Resident::device_side() {
  if (device_) return device_;
  if (zero_copy()) return host_;
  const bool zeroed = (flags & GW_RESIDENT_UNINITIALIZED) == 0;
  replace_device_side({Block::allocate(context, {GW_MEMORY_DEVICE, footprint(), zeroed, Need::implied})});
  device_.block->set_label(label());
  return device_;
}

void Resident::replace_device_side(Slice slice) {
  const std::lock_guard lock(device_mutex_);
  std::swap(device_, slice);
}

bool Resident::move(gw_side side, DirtyMap::Run within, Stream* chosen, Refresh why) {
  context.device.check_alive();
  if (chosen) context.require_same(chosen->context, "stream");
  if (!host_) return true;
  const Trace trace(side == GW_SIDE_HOST ? "refresh host" : "refresh device", [&] { return label(); });
  const bool upload = side == GW_SIDE_DEVICE;
  if (upload && zero_copy()) return true;
  const bool two_sides = !zero_copy() && (device_ || upload);
  const Slice& device = two_sides || device_ ? device_side() : host_;
  const Slice& to = upload ? device : host_;
  const Slice& from = upload ? host_ : device;

  // Work that got a raw pointer is not stamped. The default and blocking streams are where it is expected.
  const bool unseen_work = device.block->exposed() || (why == Refresh::asked_for && host_.block->exposed());
  std::array<Use, 2> uses{{{to.block.get(), Access::write, true}, {from.block.get(), Access::read, true}}};
  Submission submission =
      chosen || unseen_work ? Submission(context, chosen, uses) : Submission::apart(context, side, uses);
  if (submission.captured()) dirty_.stop_tracking();
  const bool ordinary = host_.place().kind == Place::ordinary;
  if (ordinary) submission.require_uncaptured("a copy of ordinary memory");

  const auto runs = two_sides ? dirty_.marked(within) : std::vector<DirtyMap::Run>{};
  if (runs.empty() && (upload || !chosen)) {
    // Nothing moves, but what comes next must still follow the work that wrote this side.
    uses = {{{to.block.get(), Access::read, true}, {from.block.get(), Access::read, true}}};
    if (upload || !unseen_work) {
      submission.order();
    } else {
      submission.await_turn();
    }
    return !submission.captured();
  }
  uint64_t moved = 0;
  std::vector<Range> bytes;
  bytes.reserve(runs.size());
  for (const auto& [first, end] : runs) {
    bytes.push_back({first * element_size, (end - first) * element_size});
    moved += bytes.back().length;
  }
  if (upload) submission.follow_implied_work();
  if (ordinary && moved > 0) submission.prepare_for_ordinary_memory({moved}, upload);
  submission.queue([&](Raw stream) { context.device.copy_runs(to.place(), from.place(), bytes, stream); });
  if (submission.captured()) return false;
  if (moved == 0) return true;

  dirty_.clear(within);
  Traffic& traffic = upload ? state_.up : state_.down;
  traffic.bytes += moved;
  ++traffic.refreshes;
  return true;
}

void Resident::refresh_all(gw_side side, Stream* stream, Refresh why) {
  if (!move(side, {0, count}, stream, why)) return;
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
