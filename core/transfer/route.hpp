// Chooses the way that a copy takes. It is a pure function of a few facts, so tests can assert it.
#pragma once

#include "device/shape.hpp"
#include "support/arithmetic.hpp"

namespace gw {

/// Where one operand of a copy lies, and so who can reach it and for how long.
enum class Space {
  device,       ///< Linear memory or an array.
  pinned,       ///< Host memory that Gangway keeps while a queued copy uses it.
  lent_pinned,  ///< Host memory that the device can reach, but that is the caller's again on return.
  ordinary,     ///< Pageable memory, which the driver stages.
  cpu_only,  ///< Memory that the driver must not be given: a collector may move it, or it is partly pinned.
};

enum class Route {
  direct,           ///< The device's own copy, in the stream.
  snapshot,         ///< The source is read into a temporary, which the stream copies in its turn.
  bounce,           ///< The device's own copy, by way of the stack.
  one_piece,        ///< The device's own copy, by way of a pinned temporary. It is done on return.
  staged,           ///< After the stream's earlier work, through pinned chunks on several threads.
  on_cpu,           ///< After the stream's earlier work, several threads' memcpy.
  through_device,   ///< Through a temporary in device memory.
  between_devices,  ///< The driver's peer copy, in the stream.
  through_host,     ///< After the stream's earlier work, down to ordinary memory and up again.
};

struct CopyFacts {
  Space to{};
  Space from{};
  Extent extent;
  bool on_stream = false;
  bool stream_busy = false;     ///< Needs to be known only above `small_snapshot_bytes`.
  bool captured = false;        ///< The stream is being captured into a graph.
  bool source_awaited = false;  ///< Queued work may still write a source that is the caller's.
  bool overlapping = false;     ///< The boxes may overlap, or lie in one array.
  bool two_devices = false;
  bool no_bus = false;        ///< The device's memory is RAM, so it copies any host memory equally fast.
  bool no_temporary = false;  ///< There was no room for the one that the best route needs.
};

inline constexpr uint64_t bounce_bytes = 16 * kib;
/// Up to here, an upload on a stream is cheapest from a pinned copy even if the stream is idle.
inline constexpr uint64_t small_snapshot_bytes = 512 * kib;

/// Whether the memory must be done with when the call returns.
constexpr bool is_callers(Space space) { return space != Space::device && space != Space::pinned; }

Route choose_route(const CopyFacts& copy);

/// The temporary of a copy that goes in one piece.
struct PiecePlan {
  uint64_t block_bytes = 0;
  uint64_t offset = 0;    ///< Of the piece in its block.
  bool uncached = false;  ///< The CPU writes past the cache.
};

/// `turn` counts such copies.
PiecePlan plan_piece(uint64_t bytes, bool upload, uint64_t turn);

inline constexpr uint64_t largest_staged_piece = 4 * mib;

/// The staging memory that a copy asks for.
struct StagingNeed {
  uint64_t bytes = 0;
  uint64_t new_bytes = 0;  ///< How much is worth pinning for it, which takes as long as copying 8 times that.
  /// How much to go round, from copy to copy. The bus is half as fast on memory that is still in a CPU's
  /// own cache, so this must be more than the threads' caches hold.
  uint64_t round_bytes = 0;
};

/// How a staged copy is cut up.
struct StagingPlan {
  uint64_t piece_bytes = 0;  ///< What the bus moves for one call to the driver: a power of two.
  uint64_t part_bytes = 0;   ///< What one thread copies at a time.
  uint64_t slots = 0;        ///< How many pieces are under way at once.
  uint64_t lag =
      0;  ///< How many pieces an upload fills after one, to push it out of the caches, before it goes.
  unsigned threads = 0;
  bool uncached = false;  ///< The threads write past the cache.
};

struct StagingFacts {
  Extent extent;
  bool upload = false;
  unsigned most_threads = 1;
  bool cached_upload = false;  ///< See StoreChoice.
};

StagingNeed staging_need(const StagingFacts& copy);
StagingPlan plan_staging(const StagingFacts& copy, uint64_t staging_bytes);

}  // namespace gw
