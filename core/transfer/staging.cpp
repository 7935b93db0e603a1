#include "transfer/staging.hpp"

#include <bit>

#include "device/rows.hpp"
#include "support/parallel.hpp"
#include "support/scope.hpp"
#include "support/settings.hpp"
#include "transfer/lanes.hpp"
#include "transfer/pieces.hpp"

namespace gw {
namespace {

/// From here on a destination will not stay in the cache anyway.
constexpr uint64_t uncached_from = 4 * mib;

/// A few pieces for each thread, so that the bus starts early and the threads end together.
uint64_t piece_bytes(uint64_t bytes, bool movable) {
  const uint64_t span = movable ? std::min(bytes, Movable::window) : bytes;
  return std::clamp(std::bit_floor(span / (4 * uint64_t{copy_threads()})), 256 * kib, Lane::chunk_bytes);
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
  StagedCopy(Context& context, const Side& to, const Side& from, const Extent& extent)
      : device_(context.device),
        upload_(from.place.kind == Place::ordinary),
        host_(upload_ ? from : to),
        remote_(upload_ ? to.place : from.place),
        uncached_(extent.bytes() >= uncached_from),
        pieces_(extent, piece_bytes(extent.bytes(), static_cast<bool>(host_.movable))),
        pool_(Lanes::of(context)),
        lanes_(pool_.take(threads_for(pieces_.count()))) {}

  StagedCopy(const StagedCopy&) = delete;
  ~StagedCopy() { pool_.give_back(lanes_); }

  void run() {
    // No chunk may go back while the bus still uses it.
    const OnFailure settle([&] {
      for (const auto& lane : lanes_) attempt([&] { device_.wait_stream(lane->stream); });
    });
    while (touched_ < pieces_.count()) run_window();
    for (size_t index = 0; index < lanes_.size(); ++index) {
      if (flights_[index].count > 0) device_.wait_stream(lanes_[index]->stream);
    }
  }

 private:
  /// The pieces that a lane has on the bus, oldest first. They stay there from window to window.
  struct Flight {
    std::array<uint64_t, 2> pieces{};
    size_t oldest = 0;
    size_t count = 0;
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
      if (flight.count == 2) land(lane, flight);
      const auto [origin, extent] = pieces_[index];
      const Place chunk = next_chunk(lane, flight, extent);
      copy_rows(chunk, host_place_.moved(origin), extent);
      device_.copy(remote_.moved(origin), chunk, extent, lane.stream);
      launch(lane, flight, index);
    }
  }

  void download(Lane& lane, Flight& flight) {
    while (true) {
      for (uint64_t index = 0; flight.count < 2 && (index = next_piece_++) < pieces_.count();) {
        const auto [origin, extent] = pieces_[index];
        device_.copy(next_chunk(lane, flight, extent), remote_.moved(origin), extent, lane.stream);
        launch(lane, flight, index);
      }
      if (flight.count == 0 || allowance_-- <= 0) return;
      const size_t slot = land(lane, flight);
      const auto [origin, extent] = pieces_[flight.pieces[slot]];
      copy_rows(host_place_.moved(origin), lane.chunk(slot).packed(extent), extent, uncached_);
      ++touched_;
    }
  }

  static size_t next_slot(const Flight& flight) { return (flight.oldest + flight.count) % 2; }

  static Place next_chunk(const Lane& lane, const Flight& flight, const Extent& extent) {
    return lane.chunk(next_slot(flight)).packed(extent);
  }

  void launch(Lane& lane, Flight& flight, uint64_t piece) {
    device_.record(lane.events[next_slot(flight)], lane.stream);
    flight.pieces[next_slot(flight)] = piece;
    ++flight.count;
  }

  /// Waits for the oldest piece, and gives its slot.
  size_t land(Lane& lane, Flight& flight) {
    device_.wait_event(lane.events[flight.oldest]);
    --flight.count;
    return std::exchange(flight.oldest, 1 - flight.oldest);
  }

  Device& device_;
  const bool upload_;
  const Side& host_;
  const Place remote_;
  const bool uncached_;
  const Pieces pieces_;
  Lanes& pool_;
  std::vector<std::unique_ptr<Lane>> lanes_;
  std::array<Flight, max_copy_threads> flights_;
  Place host_place_;
  std::atomic<size_t> next_lane_ = 0;
  std::atomic<uint64_t> next_piece_ = 0;
  std::atomic<uint64_t> touched_ = 0;
  std::atomic<int64_t> allowance_ = 0;
};

}  // namespace

void copy_staged(Context& context, const Side& to, const Side& from, const Extent& extent) {
  StagedCopy(context, to, from, extent).run();
}

void copy_on_cpu(const Side& to, const Side& from, const Extent& extent) {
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

}  // namespace gw
