#include "device/rows.hpp"
#include "services/trace.hpp"
#include "transfer/pieces.hpp"
#include "transfer/route.hpp"

namespace gw {
namespace {

/// The pattern as 1, 2 or 4 bytes, if it repeats so and the device can set `to` with it.
std::span<const std::byte> as_memset(std::span<const std::byte> pattern, const Place& to) {
  for (const size_t size : {1U, 2U, 4U}) {
    const bool aligned = (to.device_address() | to.pitch | pattern.size()) % size == 0;
    if (to.kind != Place::array && aligned &&
        std::ranges::equal(pattern.subspan(size), pattern.first(pattern.size() - size))) {
      return pattern.first(size);
    }
  }
  return {};
}

/// Copies a stretch of the pattern over the box, piece by piece.
void fill_by_copies(Context& context, const Side& to, const Extent& extent,
                    std::span<const std::byte> pattern, Stream* stream) {
  // A multiple of 16 never cuts a texel.
  const Pieces pieces(extent, round_up(4 * mib, 16 * pattern.size()));
  const Extent stretch{pieces.largest().bytes()};
  std::vector<std::byte> repeated(stretch.width);
  repeat(pattern, repeated);
  const Side source = Side::of(Block::allocate(context, GW_MEMORY_DEVICE, stretch.width, false), stretch);
  route(source, Side::of(repeated.data(), stretch), stretch, stream);

  submit(context, to, source, stream, [&](Raw raw) {
    for (uint64_t index = 0; index < pieces.count(); ++index) {
      const auto [origin, part] = pieces[index];
      context.device.copy(to.place.moved(origin), source.place.packed(part), part, raw);
    }
  });
}

}  // namespace

void fill(const Endpoint& destination, const Box& box, std::span<const std::byte> pattern, Stream* stream) {
  const CheckedCopy checked = check_fill(destination, box, pattern.size(), stream);
  if (checked.extent.empty()) return;
  const Side& to = checked.to;
  Context& context = stream && to.place.on_host() ? stream->context : to.resource->context;
  if (stream) context.require_same(stream->context, "stream");
  const Trace trace("fill", Trace::active() ? destination.label() : "");

  const auto word = as_memset(pattern, to.place);
  if (word.empty()) return fill_by_copies(context, to, checked.extent, pattern, stream);
  submit(context, to, {}, stream, [&](Raw raw) { context.device.fill(to.place, checked.extent, word, raw); });
}

}  // namespace gw
