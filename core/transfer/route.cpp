#include "transfer/route.hpp"

#include "runtime/devices.hpp"
#include "services/trace.hpp"
#include "support/scope.hpp"
#include "transfer/pieces.hpp"
#include "transfer/staging.hpp"

namespace gw {
namespace {

/// Up to here, movable memory is quickest by way of the stack.
constexpr uint64_t bounce_up_to = 16 * kib;
/// Up to here, an upload on a stream is cheapest from a pinned copy.
constexpr uint64_t snapshot_up_to = 512 * kib;

bool is_ordinary(const Side& side) { return side.place.kind == Place::ordinary; }

bool overlap(const Side& to, const Side& from, const Extent& extent) {
  const Place& a = to.place;
  const Place& b = from.place;
  // Even apart, since the driver silently loses a copy between two layers of one array.
  if (a.kind == Place::array || b.kind == Place::array) return a.kind == b.kind && a.address == b.address;
  if (to.movable || from.movable) return false;
  const Offset end{extent.width, extent.height - 1, extent.depth - 1};
  return a.address < b.address + b.distance(end) && b.address < a.address + a.distance(end);
}

/// The device whose streams order the copy. Pinned memory is every device's.
Context& home_of(const Side& to, const Side& from, Stream* stream) {
  const Side* remote = !to.place.on_host() ? &to : !from.place.on_host() ? &from : nullptr;
  if (!remote) {
    if (stream) return stream->context;
    return to.resource ? to.resource->context : from.resource ? from.resource->context : current_context();
  }
  if (stream && !from.place.on_host() && &stream->context == &from.resource->context) return stream->context;
  if (stream) remote->resource->context.require_same(stream->context, "stream");
  return remote->resource->context;
}

/// Waits for all that the copy must follow, so that it can run outside the stream.
void await_turn(Context& context, const Side& to, const Side& from, Stream* stream) {
  context.or_default(stream).wait_for_turn();
  for (const Side* side : {&to, &from}) {
    if (!stream && side->resource) side->resource->usage.wait();
  }
}

void copy_directly(Context& context, const Side& to, const Side& from, const Extent& extent, Stream* stream) {
  const bool ordinary = is_ordinary(to) || is_ordinary(from);
  // Nothing keeps ordinary memory, so the copy must be over even if the first wait for it fails.
  const OnFailure settle([&] {
    if (ordinary) attempt([&] { context.or_default(stream).wait(); });
  });
  submit(context, to, from, stream, [&](Raw raw) { context.device.copy(to.place, from.place, extent, raw); });
  if (stream && ordinary) stream->wait();
}

/// Whether the driver's own staging is as fast. It spends up to half a microsecond on each row of a
/// box, unless it is uploading rows of whole cache lines.
bool is_small(const Extent& extent, bool upload) {
  if (extent.height * extent.depth <= 4) return extent.bytes() < 64 * kib;
  return upload && extent.width % 64 == 0 && extent.bytes() < 512 * kib;
}

/// Whether ordinary memory was pinned by someone else, so that the driver can take it as it is.
bool is_pinned(Context& context, const Side& host, const Extent& extent) {
  const auto known = context.device.find_memory(host.place.address);
  const uint64_t last =
      host.place.address + host.place.distance({extent.width - 1, extent.height - 1, extent.depth - 1});
  if (known && known->memory != GW_MEMORY_PINNED && !known->managed)
    refuse("the host address {:#x} is device memory", host.place.address);
  return known && known->range.contains(last);
}

/// Moves ordinary memory, whose turn has come, to or from any other.
void copy_now(Context& context, const Side& to, const Side& from, const Extent& extent) {
  if (to.place.on_host() && from.place.on_host()) return copy_on_cpu(to, from, extent);
  copy_staged(context, to, from, extent);
}

/// Reads ordinary memory at once into a temporary, from which the stream copies in its turn. False
/// if there is no room for one.
bool upload_by_snapshot(Context& context, const Side& to, const Side& from, const Extent& extent,
                        Stream& stream) {
  const gw_memory memory = extent.bytes() <= snapshot_up_to ? GW_MEMORY_PINNED : GW_MEMORY_DEVICE;
  Side snapshot;
  try {
    snapshot = Side::of(Block::allocate(context, memory, extent.bytes(), false), extent);
  } catch (const Error& error) {
    if (error.status() != GW_ERROR_OUT_OF_MEMORY) throw;
    return false;
  }
  copy_now(context, snapshot, from, extent);
  copy_directly(context, to, snapshot, extent, &stream);
  return true;
}

/// The driver cannot be given movable memory, since it may wait for other work.
void copy_bouncing(Context& context, const Side& to, const Side& from, const Extent& extent, Stream* stream) {
  std::array<std::byte, bounce_up_to> bytes;
  const Side bounce = Side::of(bytes.data(), extent);
  if (from.movable) {
    await_turn(context, to, from, stream);
    copy_on_cpu(bounce, from, extent);
  }
  copy_directly(context, to.movable ? bounce : to, from.movable ? bounce : from, extent, stream);
  if (to.movable) copy_on_cpu(to, bounce, extent);
}

void copy_through_host(const Side& to, const Side& from, const Extent& extent, uint64_t piece_bytes) {
  const Pieces pieces(extent, piece_bytes);
  const auto bounce = std::make_unique_for_overwrite<std::byte[]>(pieces.largest().bytes());
  for (uint64_t index = 0; index < pieces.count(); ++index) {
    const auto [origin, part] = pieces[index];
    route(Side::of(bounce.get(), part), from.moved(origin), part, nullptr);
    route(to.moved(origin), Side::of(bounce.get(), part), part, nullptr);
  }
}

void copy_overlapping(Context& context, const Side& to, const Side& from, const Extent& extent,
                      Stream* stream) {
  if (is_ordinary(to) || is_ordinary(from)) {
    if (stream) stream->wait_for_turn();
    return copy_through_host(to, from, extent, extent.bytes());
  }
  const Side temporary = Side::of(Block::allocate(context, GW_MEMORY_DEVICE, extent.bytes(), false), extent);
  copy_directly(context, temporary, from, extent, stream);
  copy_directly(context, to, temporary, extent, stream);
}

}  // namespace

void route(const Side& to, const Side& from, const Extent& extent, Stream* stream) {
  Context& context = home_of(to, from, stream);
  context.device.check_alive();
  if (!to.place.on_host() && !from.place.on_host() && &to.resource->context != &from.resource->context) {
    if (stream) stream->wait_for_turn();
    return copy_through_host(to, from, extent, Movable::window);
  }
  if (overlap(to, from, extent)) return copy_overlapping(context, to, from, extent, stream);

  const bool within_host = to.place.on_host() && from.place.on_host();
  if (!is_ordinary(to) && !is_ordinary(from) && (stream || !within_host)) {
    return copy_directly(context, to, from, extent, stream);
  }
  if (stream && !is_ordinary(to) && (extent.bytes() <= snapshot_up_to || !stream->has_turn()) &&
      upload_by_snapshot(context, to, from, extent, *stream)) {
    return;
  }
  if (!within_host) {
    const Side& host = is_ordinary(to) ? to : from;
    const bool small = is_small(extent, is_ordinary(from));
    if (!host.movable && (small || is_pinned(context, host, extent))) {
      return copy_directly(context, to, from, extent, stream);
    }
    if (small && extent.bytes() <= bounce_up_to) return copy_bouncing(context, to, from, extent, stream);
  }
  await_turn(context, to, from, stream);
  copy_now(context, to, from, extent);
}

void copy(const Endpoint& destination, const Endpoint& source, const Box& box, Stream* stream) {
  const auto [to, from, extent] = check_copy(destination, source, box, stream);
  if (extent.empty()) return;
  const Trace trace("copy", Trace::active() ? source.label() + " > " + destination.label() : "");
  route(to, from, extent, stream);
}

}  // namespace gw
