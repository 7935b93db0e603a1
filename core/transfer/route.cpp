#include "transfer/route.hpp"

#include <bit>

namespace gw {
namespace {

/// More than the copying threads' own caches hold; see StagingNeed.
constexpr uint64_t beyond_caches = 32 * mib;

/// Up to here staging would overlap nothing, so a temporary saves its events and its second stream.
constexpr uint64_t one_piece_bytes = 128 * kib;

/// Whether the driver's own staging is as fast. It spends up to half a microsecond on each row of a
/// box, unless it is uploading rows of whole cache lines. From 64 KiB it uploads in another way, which
/// starts slowly and then overlaps the CPU and the bus in finer steps than calls to it can.
bool is_small(const Extent& extent, bool upload) {
  const uint64_t bytes = extent.bytes();
  if (extent.height * extent.depth > 4) return upload && extent.width % 64 == 0 && bytes < 512 * kib;
  return bytes < 64 * kib || (upload && bytes >= 128 * kib && bytes < 512 * kib);
}

/// A row costs a CPU at least a cache line, however thin it is.
constexpr uint64_t line_bytes = 64;

/// Waking a thread takes as long as copying 256 KiB.
uint64_t threads_for(const StagingFacts& copy) {
  const uint64_t cost = std::max(copy.extent.width, line_bytes) * copy.extent.height * copy.extent.depth;
  return cost < mib ? 1 : std::min<uint64_t>(cost / (256 * kib), copy.most_threads);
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
  const uint64_t bytes = copy.extent.bytes();
  const bool one_piece = bytes <= one_piece_bytes && !copy.no_temporary;
  if (host == Space::lent_pinned) return Route::direct;
  // The driver's own staging of a download is slower at every size, and makes threads wait for each other.
  if (one_piece && !upload && !copy.no_bus) return Route::one_piece;
  if (small && host == Space::ordinary) return Route::direct;
  if (small && bytes <= bounce_bytes) return Route::bounce;
  return one_piece ? Route::one_piece : Route::staged;
}

// The bus and a CPU are slow on memory that the other has just used, so copies go round a block that the
// CPU's own cache cannot hold. A small download gains nothing by that, and pins only what it needs.
PiecePlan plan_piece(uint64_t bytes, bool upload, uint64_t turn) {
  if (!upload && bytes <= 16 * kib) return {.block_bytes = bytes};
  constexpr uint64_t round_bytes = 2 * mib;
  const uint64_t step = round_up(bytes, 4 * kib);
  return {.block_bytes = round_bytes,
          .offset = turn % (round_bytes / step) * step,
          .uncached = upload && bytes >= 32 * kib};
}

StagingNeed staging_need(const StagingFacts& copy) {
  const uint64_t bytes = copy.extent.bytes();
  // The pieces of a box may leave up to half of each slot empty.
  const uint64_t whole = copy.extent.width == bytes ? bytes : 2 * bytes;
  return {.bytes = std::min(whole, copy.upload ? beyond_caches : beyond_caches * 3 / 2),
          .new_bytes = bytes / 4,
          .round_bytes = copy.upload || threads_for(copy) == 1 ? 0 : beyond_caches};
}

StagingPlan plan_staging(const StagingFacts& copy, uint64_t staging_bytes) {
  const uint64_t bytes = copy.extent.bytes();
  // Each piece costs a call to the driver, but the first and the last overlap with nothing.
  const uint64_t pieces = bytes <= 4 * mib ? 4 : bytes <= 16 * mib ? 8 : 32;
  const uint64_t least = bytes < 512 * kib ? 128 * kib : bytes <= 16 * mib ? 256 * kib : mib;
  const uint64_t piece =
      std::clamp(std::bit_floor(std::min(bytes / pieces, staging_bytes / 8)), least, largest_staged_piece);
  const uint64_t slots = staging_bytes / piece;
  const uint64_t part =
      std::clamp(std::bit_floor(bytes / 64), 128 * kib, copy.cached_upload ? mib : 256 * kib);
  // Threads too are slow to start, so a process's first copies make a few of them each.
  const uint64_t affordable = staging_bytes < staging_need(copy).bytes ? staging_bytes / mib : too_large;
  return {.piece_bytes = piece,
          .part_bytes = part / line_bytes * std::min(copy.extent.width, line_bytes),
          .slots = slots,
          .lag = copy.cached_upload ? slots / 4 : 0,
          .threads = static_cast<unsigned>(std::min(threads_for(copy), affordable)),
          .uncached = copy.upload ? !copy.cached_upload : bytes >= 2 * mib};
}

}  // namespace gw
