#include "transfer/route.hpp"

#include <bit>

namespace gw {
namespace {

/// Whether the driver's own staging is as fast. It spends up to half a microsecond on each row of a
/// box, unless it is uploading rows of whole cache lines.
bool is_small(const Extent& extent, bool upload) {
  if (extent.height * extent.depth <= 4) return extent.bytes() < 64 * kib;
  return upload && extent.width % 64 == 0 && extent.bytes() < 512 * kib;
}

bool device_reaches(Space space) { return space != Space::ordinary && space != Space::cpu_only; }

}  // namespace

Route choose_route(const CopyFacts& copy) {
  const bool callers = is_callers(copy.to) || is_callers(copy.from);
  const bool within_host = copy.to != Space::device && copy.from != Space::device;
  if (copy.two_devices) return Route::between_devices;
  if (copy.overlapping) return callers || copy.no_temporary ? Route::through_host : Route::through_device;
  if (copy.captured && device_reaches(copy.to) && device_reaches(copy.from)) return Route::direct;
  if (!callers) return copy.on_stream || !within_host ? Route::direct : Route::on_cpu;

  const bool worth_a_snapshot = copy.extent.bytes() <= small_snapshot_bytes || copy.stream_busy;
  if (copy.on_stream && !is_callers(copy.to) && worth_a_snapshot && !copy.source_awaited &&
      !copy.no_temporary) {
    return Route::snapshot;
  }
  if (within_host) return Route::on_cpu;

  const bool upload = copy.to == Space::device;
  const Space host = upload ? copy.from : copy.to;
  const bool small = is_small(copy.extent, upload);
  if (host == Space::lent_pinned || (host == Space::ordinary && small)) return Route::direct;
  return small && copy.extent.bytes() <= bounce_bytes ? Route::bounce : Route::staged;
}

StagingPlan plan_staging(const Extent& extent, bool upload, unsigned most_threads) {
  const uint64_t bytes = extent.bytes();
  // A row costs a CPU at least a cache line, however thin it is.
  const uint64_t row_cost = std::max<uint64_t>(extent.width, 64);
  const uint64_t parts = row_cost * extent.height * extent.depth / (256 * kib);
  return {.piece_bytes = std::clamp(std::bit_floor(bytes / 8), 128 * kib, largest_staged_piece),
          .part_bytes = 256 * kib * extent.width / row_cost,
          .slots = 8,
          .new_chunks = divide_up(bytes, 8 * mib),
          .threads = static_cast<unsigned>(std::clamp<uint64_t>(parts, 1, most_threads)),
          .uncached = upload || bytes >= 4 * mib};
}

}  // namespace gw
