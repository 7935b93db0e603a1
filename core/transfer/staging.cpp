#include "transfer/staging.hpp"

#include <bit>

#include "device/rows.hpp"
#include "runtime/devices.hpp"
#include "runtime/submission.hpp"
#include "services/parallel.hpp"
#include "services/settings.hpp"
#include "support/scope.hpp"
#include "transfer/lanes.hpp"
#include "transfer/pieces.hpp"

namespace gw {
namespace {

/// From here on a destination will not stay in the cache anyway.
constexpr uint64_t uncached_from = 4 * mib;

/// A few pieces for each thread, so that the bus starts early and the threads end together. The
/// driver takes several microseconds to queue each, one thread at a time.
uint64_t piece_bytes(uint64_t bytes, bool movable) {
  const uint64_t span = movable ? std::min(bytes, Movable::window) : bytes;
  const uint64_t smallest = span < 8 * mib ? 256 * kib : 512 * kib;
  return std::clamp(std::bit_floor(span / (4 * uint64_t{copy_threads()})), smallest, Lane::chunk_bytes);
}

unsigned threads_for(uint64_t pieces) {
  return static_cast<unsigned>(std::min<uint64_t>(copy_threads(), pieces));
}

/// How many pieces may be touched while the host memory is held.
uint64_t window_of(const Pieces& pieces, const Movable& movable) {
  return movable ? Movable::window / pieces.largest().bytes() : pieces.count();
}

class StagedCopy {
 public:
  StagedCopy(Context& context, const Operand& to, const Operand& from, const Extent& extent)
      : device_(context.device),
        upload_(from.place.on_host()),
        host_(upload_ ? from : to),
        remote_(upload_ ? to.place : from.place),
        uncached_(extent.bytes() >= uncached_from),
        pieces_(extent, piece_bytes(extent.bytes(), static_cast<bool>(host_.movable))),
        pool_(of_device<Lanes>(context)),
        lanes_(pool_.take(threads_for(pieces_.count()))) {}

  StagedCopy(const StagedCopy&) = delete;
  ~StagedCopy() { pool_.give_back(lanes_); }

  bool has_lanes() const { return !lanes_.empty(); }

  /// Leaves an upload's last pieces queued: the lanes must not go back before the stream is done.
  void run(Raw stream) {
    stream_ = stream;
    while (touched_ < pieces_.count()) run_window();
  }

 private:
  /// What a lane has on the bus, which stays there from window to window.
  struct Flight {
    size_t chunks = 0;  ///< How many it has started on. They alternate.
    size_t landed = 0;  ///< Of a download, in which a chunk holds one piece at a time.
    std::array<Pieces::Piece, 2> pieces{};
    std::array<Place, 2> places{};
  };

  void run_window() {
    const Hold hold(host_.movable, !upload_);
    host_place_ = host_.place;
    host_place_.address += hold.base();
    allowance_ = static_cast<int64_t>(window_of(pieces_, host_.movable));
    next_lane_ = 0;
    copy_workers().run(static_cast<unsigned>(lanes_.size()), [this] {
      const OnFailure stop([&] { allowance_ = 0; });
      for (size_t index = 0; (index = next_lane_++) < lanes_.size();) {
        if (upload_) {
          upload(*lanes_[index], flights_[index]);
        } else {
          download(*lanes_[index], flights_[index]);
        }
      }
    });
  }

  void upload(Lane& lane, Flight& flight) {
    for (uint64_t index = 0; allowance_-- > 0 && (index = next_piece_++) < pieces_.count(); ++touched_) {
      const auto [origin, extent] = pieces_[index];
      const Place staged = lane.place_in(chunk_with_room(lane, flight, extent), extent);
      // The bus reads memory twice as fast as it reads another CPU's cache.
      copy_rows(staged, host_place_.moved(origin), extent, true);
      const auto turn = turn_to_queue();
      device_.copy(remote_.moved(origin), staged, extent, stream_);
    }
  }

  /// An upload fills one chunk, then turns to the other, so a small one needs no event.
  size_t chunk_with_room(Lane& lane, Flight& flight, const Extent& extent) {
    if (flight.chunks > 0) {
      const size_t current = (flight.chunks - 1) % 2;
      if (lane.has_room(current, extent)) return current;
      const auto turn = turn_to_queue();
      device_.record(lane.events[current], stream_);
    }
    const size_t next = flight.chunks++ % 2;
    if (flight.chunks > 2) device_.wait_event(lane.events[next]);
    lane.rewind(next);
    return next;
  }

  void download(Lane& lane, Flight& flight) {
    while (true) {
      for (uint64_t index = 0;
           flight.chunks - flight.landed < 2 && (index = next_piece_++) < pieces_.count();) {
        const size_t chunk = flight.chunks++ % 2;
        const auto [origin, extent] = flight.pieces[chunk] = pieces_[index];
        flight.places[chunk] = lane.place_in(chunk, extent);
        const auto turn = turn_to_queue();
        device_.copy(flight.places[chunk], remote_.moved(origin), extent, stream_);
        device_.record(lane.events[chunk], stream_);
      }
      if (flight.landed == flight.chunks || allowance_-- <= 0) return;
      const size_t chunk = flight.landed++ % 2;
      const auto [origin, extent] = flight.pieces[chunk];
      device_.wait_event(lane.events[chunk]);
      copy_rows(host_place_.moved(origin), flight.places[chunk], extent, uncached_);
      ++touched_;
    }
  }

  /// Threads that meet in the driver sleep on its lock, which halves the rate of a copy of a few MiB.
  std::unique_lock<std::mutex> turn_to_queue() {
    std::unique_lock turn(queueing_, std::defer_lock);
    if (!spin_until([&] { return turn.try_lock(); })) turn.lock();
    return turn;
  }

  Device& device_;
  const bool upload_;
  const Operand& host_;
  const Place remote_;
  const bool uncached_;
  const Pieces pieces_;
  Lanes& pool_;
  std::vector<std::unique_ptr<Lane>> lanes_;
  Raw stream_ = 0;  // One for all lanes: pieces land in order, and the bus never changes queues.
  std::array<Flight, max_copy_threads> flights_;
  std::mutex queueing_;
  Place host_place_;
  std::atomic<size_t> next_lane_ = 0;
  std::atomic<uint64_t> next_piece_ = 0;
  std::atomic<uint64_t> touched_ = 0;
  std::atomic<int64_t> allowance_ = 0;
};

void copy_on_cpu(const Operand& to, const Operand& from, const Extent& extent) {
  const Movable& movable = to.movable ? to.movable : from.movable;
  const Pieces pieces(extent, Lane::chunk_bytes);
  for (uint64_t first = 0, end = 0; first < pieces.count(); first = end) {
    end = std::min(first + window_of(pieces, movable), pieces.count());
    const Hold hold(movable, static_cast<bool>(to.movable));
    const Place target = to.place.moved({to.movable ? hold.base() : 0});
    const Place source = from.place.moved({from.movable ? hold.base() : 0});
    std::atomic<uint64_t> next = first;
    const auto work = [&] {
      for (uint64_t index = 0; (index = next++) < end;) {
        const auto [origin, part] = pieces[index];
        copy_rows(target.moved(origin), source.moved(origin), part, extent.bytes() >= 8 * uncached_from);
      }
    };
    copy_workers().run(threads_for(end - first), std::ref(work));
  }
}

/// With no pinned memory to be had, the driver stages each piece. It gets a copy, as it takes no movable
/// memory.
void copy_unstaged(Device& device, const Operand& to, const Operand& from, const Extent& extent, Raw stream) {
  const Pieces pieces(extent, Lane::chunk_bytes);
  const auto bytes = std::make_unique_for_overwrite<std::byte[]>(pieces.largest().bytes());
  const OnFailure settle([&] { attempt([&] { device.wait_stream(stream); }); });
  const bool upload = from.place.on_host();
  for (uint64_t index = 0; index < pieces.count(); ++index) {
    const auto [origin, part] = pieces[index];
    const Operand piece = Operand::of(bytes.get(), part);
    if (upload) copy_on_cpu(piece, from.moved(origin), part);
    device.copy(upload ? to.place.moved(origin) : piece.place,
                upload ? piece.place : from.place.moved(origin), part, stream);
    device.wait_stream(stream);
    if (!upload) copy_on_cpu(to.moved(origin), piece, part);
  }
}

}  // namespace

void copy_outside_streams(Context& context, const Operand& to, const Operand& from, const Extent& extent) {
  if (to.place.on_host() && from.place.on_host()) return copy_on_cpu(to, from, extent);
  StagedCopy staged(context, to, from, extent);
  Submission::apart(context, to.place.on_host() ? GW_SIDE_HOST : GW_SIDE_DEVICE, {})
      .complete([&](Raw stream) {
        staged.has_lanes() ? staged.run(stream) : copy_unstaged(context.device, to, from, extent, stream);
      });
}

}  // namespace gw
