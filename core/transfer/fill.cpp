#include "device/rows.hpp"
#include "runtime/submission.hpp"
#include "services/trace.hpp"
#include "transfer/pieces.hpp"
#include "transfer/resident_ends.hpp"
#include "transfer/transfer.hpp"

namespace gw {
namespace {

using Pattern = std::span<const std::byte>;

/// A longer pattern takes more memsets to write once than an upload costs.
constexpr size_t longest_set_pattern = 64;

/// The widest word that the device can set at each multiple of it in `to`.
size_t word_size(Pattern pattern, const Place& to) {
  const uint64_t bits = to.device_address() | to.pitch | pattern.size();
  return bits % 4 == 0 ? 4 : bits % 2 == 0 ? 2 : 1;
}

/// The pattern as 1, 2 or 4 bytes, if it repeats so and the device can set `to` with it.
Pattern as_memset(Pattern pattern, const Place& to) {
  for (size_t size = 1; size <= word_size(pattern, to); size *= 2) {
    if (std::ranges::equal(pattern.subspan(size), pattern.first(pattern.size() - size)))
      return pattern.first(size);
  }
  return {};
}

/// Queues a fill of linear memory that needs no other memory, so that it works on a full device and
/// in a graph: it writes the pattern once, and then doubles what is written along each axis.
void queue_fill(Device& device, const Place& to, const Extent& extent, Pattern pattern, Raw stream) {
  if (const Pattern word = as_memset(pattern, to); !word.empty())
    return device.fill(to, extent, word, stream);

  const Extent word{word_size(pattern, to)};
  for (uint64_t x = 0; x < pattern.size(); x += word.width) {
    device.fill(to.moved({x}).packed(word), word, pattern.subspan(x, word.width), stream);
  }
  Extent done{pattern.size()};
  const auto double_along = [&](uint64_t Extent::* size, uint64_t Offset::* axis) {
    while (done.*size < extent.*size) {
      Extent part = done;
      Offset next;
      part.*size = std::min(done.*size, extent.*size - done.*size);
      next.*axis = done.*size;
      device.copy(to.moved(next), to, part, stream);
      done.*size += part.*size;
    }
  };
  double_along(&Extent::width, &Offset::x);
  double_along(&Extent::height, &Offset::y);
  double_along(&Extent::depth, &Offset::z);
}

/// A multiple of 16 never cuts a texel.
Pieces pieces_of(const Extent& extent, Pattern pattern) {
  return {extent, round_up(4 * mib, 16 * pattern.size())};
}

/// Copies a stretch of the pattern over an array that the device cannot fill. False if there is no room for
/// it.
bool fill_array_by_copies(Context& context, const Operand& to, const Extent& extent, Pattern pattern,
                          Stream* stream) {
  const Pieces pieces = pieces_of(extent, pattern);
  const Extent stretch{pieces.largest().bytes()};
  const auto source = Block::scratch(context, GW_MEMORY_DEVICE, stretch.width);
  if (!source) return false;
  const std::array<Use, 2> uses{{{to.resource.get()}, {source.get()}}};
  Submission submission(context, stream, uses);
  submission.require_uncaptured("a fill of an array, which needs a temporary");
  submission.queue([&](Raw raw) {
    queue_fill(context.device, source->place().packed(stretch), stretch, pattern, raw);
    for (uint64_t index = 0; index < pieces.count(); ++index) {
      const auto [origin, part] = pieces[index];
      context.device.copy(to.place.moved(origin), source->place().packed(part), part, raw);
    }
  });
  return true;
}

/// The slower way, which serves any destination and any pattern.
void fill_by_uploads(const Operand& to, const Extent& extent, Pattern pattern, Stream* stream) {
  const Pieces pieces = pieces_of(extent, pattern);
  std::vector<std::byte> stretch(pieces.largest().bytes());
  repeat(pattern, stretch);
  for (uint64_t index = 0; index < pieces.count(); ++index) {
    const auto [origin, part] = pieces[index];
    transfer(to.moved(origin), Operand::of(stretch.data(), part), part, stream);
  }
}

void fill_operand(const Operand& to, const Extent& extent, Pattern pattern, Stream* stream) {
  Context& context = stream && to.place.on_host() ? stream->context : to.resource->context;
  if (stream) context.require_same(stream->context, "stream");
  const auto submit = [&](const auto& work) {
    const std::array uses{to.use(Access::write)};
    Submission(context, stream, uses).queue(work, GW_NODE_FILL);
  };
  if (to.place.kind == Place::array) {
    if (context.device.fills_array(to.place.address))
      return submit([&](Raw raw) { context.device.fill(to.place, extent, pattern, raw); });
    if (fill_array_by_copies(context, to, extent, pattern, stream)) return;
  } else if (!is_callers(to.space) &&
             (pattern.size() <= longest_set_pattern || !as_memset(pattern, to.place).empty())) {
    return submit([&](Raw raw) { queue_fill(context.device, to.place, extent, pattern, raw); });
  }
  fill_by_uploads(to, extent, pattern, stream);
}

}  // namespace

void fill(const Endpoint& destination, const Box& box, Pattern pattern, Stream* stream) {
  auto [to, none, extent] = check_fill(destination, box, pattern.size(), stream);
  if (extent.empty()) return;
  const Trace trace("fill", [&] { return destination.label(); });
  ResidentEnds residents(destination.resident.get(), nullptr);
  residents.bind(to, none, stream);
  fill_operand(to, extent, pattern, stream);
  residents.note_write(stream);
}

}  // namespace gw
