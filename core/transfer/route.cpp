#include "transfer/route.hpp"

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
  if (copy.two_devices) return Route::through_host;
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

}  // namespace gw
