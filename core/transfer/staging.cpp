#include "transfer/staging.hpp"

#include <bit>
#include <utility>

#include "platform/toolkit.hpp"
#include "runtime/devices.hpp"
#include "services/parallel.hpp"
#include "services/settings.hpp"
#include "services/spin.hpp"
#include "support/scope.hpp"
#include "transfer/chunks.hpp"
#include "transfer/pieces.hpp"
#include "transfer/store_choice.hpp"

namespace gw {
namespace {

uint64_t window_of(const Operand& host, const Extent& extent) {
  return host.movable ? host.movable->window_for(host.place, extent) : too_large;
}

/// Calls `copy(hold, end)` for each run of pieces that may be touched while the host memory is held.
void for_each_window(const Operand& host, bool written, const Pieces& pieces, uint64_t window,
                     const auto& copy) {
  for (uint64_t first = 0, end = 0; first < pieces.count(); first = end) {
    end = std::min(first + window / pieces.largest().bytes(), pieces.count());
    const auto [last_origin, last] = pieces[end - 1];
    const Hold hold(host.movable, written, host.place.moved(pieces[first].origin).address,
                    host.place.moved(last_origin).address + span_of(host.place, last));
    copy(hold, end);
  }
}

/// A copy between ordinary memory and a device, through a ring of pinned slots.
///
/// The bus wants large pieces, since each costs a call and a pause. Threads want small parts, so that the
/// first piece leaves early and the last one ends together. So all threads work on one piece at a time,
/// and whichever finishes it hands its slot to the bus. When the bus is the limit, one thread waits for
/// the next slot and the rest sleep behind it, so a copy keeps only as many CPUs busy as the bus can use.
class StagedCopy {
 public:
  StagedCopy(Context& context, const Operand& to, const Operand& from, const StagingFacts& facts,
             Chunks::Loan& chunks)
      : context_(context),
        upload_(facts.upload),
        host_(upload_ ? from : to),
        remote_(upload_ ? to.place : from.place),
        plan_(plan_staging(facts, chunks.size() * Chunk::bytes)),
        window_(window_of(host_, facts.extent)),
        pieces_(facts.extent, std::min(plan_.piece_bytes, window_)),
        slots_(std::min(plan_.slots, pieces_.count())) {
    const uint64_t slot_bytes = std::bit_ceil(pieces_.largest().bytes());
    for (size_t index = 0; index < slots_.size(); ++index)
      slots_[index].memory = chunks[index * slot_bytes / Chunk::bytes].next(slot_bytes);
    // The last lap ends part of the way round. The next download must not begin there; see StagingNeed.
    if (!upload_) chunks.rotate(divide_up(pieces_.count() % slots_.size() * slot_bytes, Chunk::bytes));
  }

  StagedCopy(const StagedCopy&) = delete;
  ~StagedCopy() {
    for (const Slot& slot : slots_) {
      if (slot.event != 0) context_.mark_events.give_back(slot.event);
    }
  }

  /// A download is done on return. An upload's last pieces are only queued, and still need their chunks.
  void run(Raw stream) {
    stream_ = stream;
    if (!upload_) queue_first_lap();
    for_each_window(host_, !upload_, pieces_, window_, [&](const Hold& hold, uint64_t end) {
      const auto work = [&] { copy_parts(hold, end); };
      copy_workers().run(plan_.threads, std::ref(work), end < pieces_.count());
    });
  }

 private:
  struct Slot {
    Place memory;
    Raw event = 0;
    uint64_t next_piece = 0;  ///< The one that threads may start on once the event is done.
    bool filled = false;      ///< Of an upload: its piece is ready for the bus, and not yet queued.
    std::atomic<uint64_t> parts_left = 0;
  };

  struct Part {
    uint64_t piece = 0;
    Pieces::Piece within;
  };

  struct FirstLaps {
    explicit FirstLaps(Context& /*context*/) {}
    std::mutex mutex;
  };

  Slot& slot_of(uint64_t piece) { return slots_[piece % slots_.size()]; }

  /// Workers serve one copy after another, so downloads that start together must land in that order too.
  /// Mixed on the stream, they would all land at the end, and the bus would idle while they are emptied.
  void queue_first_lap() {
    std::unique_lock lock(of_device<FirstLaps>(context_).mutex, std::defer_lock);
    lock_briefly_held(lock, std::chrono::microseconds(200));
    for (uint64_t piece = 0; piece < slots_.size(); ++piece) queue(piece, piece);
  }

  void copy_parts(const Hold& hold, uint64_t end) {
    const OnFailure stop_the_others([&] {
      const std::lock_guard lock(queueing_);
      failed_ = true;
      queued_.notify_all();
    });
    while (const std::optional<Part> part = claim_part(end)) {
      const auto [origin, extent] = pieces_[part->piece];
      const auto [offset, size] = part->within;
      Slot& slot = slot_of(part->piece);
      const Place staged = slot.memory.packed(extent).moved(offset);
      const Place host = host_.place.moved(origin).moved(offset);
      hold.copy(upload_ ? staged : host, upload_ ? host : staged, size, plan_.uncached);
      if (--slot.parts_left == 0) hand_to_bus(part->piece);
    }
  }

  /// The next part of the pieces before `end`.
  std::optional<Part> claim_part(uint64_t end) {
    std::unique_lock lock(claiming_, std::defer_lock);
    lock_briefly_held(lock);
    if (begun_ == 0 || claimed_ == parts_.count()) {
      if (begun_ == end || !await_slot(begun_)) return std::nullopt;
      parts_ = {pieces_[begun_].extent, plan_.part_bytes};
      slot_of(begun_++).parts_left = parts_.count();
      claimed_ = 0;
    }
    return Part{begun_ - 1, parts_[claimed_++]};
  }

  /// Waits until the bus is done with a piece's slot. False if another thread has failed.
  bool await_slot(uint64_t piece) {
    if (upload_ && piece < slots_.size()) return true;
    const Slot& slot = slot_of(piece);
    std::unique_lock lock(queueing_, std::defer_lock);
    lock_briefly_held(lock);
    queued_.wait(lock, [&] { return failed_ || slot.next_piece == piece; });
    if (failed_) return false;
    lock.unlock();
    context_.device.wait_event(slot.event);
    return true;
  }

  /// Follows the threads' half of `piece`.
  void hand_to_bus(uint64_t piece) {
    std::unique_lock lock(queueing_, std::defer_lock);
    lock_briefly_held(lock);
    if (!upload_) return queue(piece + slots_.size(), piece + slots_.size());
    slot_of(piece).filled = true;
    const uint64_t lag = ++filled_ == pieces_.count() ? 0 : plan_.lag;
    for (; sent_ + lag < filled_ && std::exchange(slot_of(sent_).filled, false); ++sent_)
      queue(sent_, sent_ + slots_.size());
  }

  /// Queues the bus's half of `piece`, after which its slot is ready for the threads' half of `next_piece`.
  void queue(uint64_t piece, uint64_t next_piece) {
    if (piece >= pieces_.count()) return;
    const auto [origin, extent] = pieces_[piece];
    Slot& slot = slot_of(piece);
    const Place staged = slot.memory.packed(extent);
    const Place remote = remote_.moved(origin);
    context_.device.copy(upload_ ? remote : staged, upload_ ? staged : remote, extent, stream_);
    if (next_piece >= pieces_.count()) return;
    if (slot.event == 0) slot.event = context_.mark_events.take();
    context_.device.record(slot.event, stream_);
    if (driver_batches_work()) context_.device.query_event(slot.event);  // Starts the piece now.
    slot.next_piece = next_piece;
    queued_.notify_all();
  }

  Context& context_;
  const bool upload_;
  const Operand& host_;
  const Place remote_;
  const StagingPlan plan_;
  const uint64_t window_;
  const Pieces pieces_;
  std::vector<Slot> slots_;
  Raw stream_ = 0;  // One for all slots: pieces land in order, and the bus never changes queues.

  std::mutex claiming_;  // Guards the next three, and is taken before `queueing_`.
  uint64_t begun_ = 0;
  Pieces parts_{{1}, 1};  // Of the last piece that was begun.
  uint64_t claimed_ = 0;

  std::mutex queueing_;  // Guards what follows, and the slots.
  std::condition_variable queued_;
  uint64_t filled_ = 0;
  uint64_t sent_ = 0;
  bool failed_ = false;
};

/// With no pinned memory to be had, the driver stages each piece. It gets a copy, as it takes no movable
/// memory.
void copy_unstaged(Device& device, const Operand& to, const Operand& from, const Extent& extent, Raw stream) {
  const Pieces pieces(extent, Chunk::bytes);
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

void copy_on_cpu(const Operand& to, const Operand& from, const Extent& extent, bool uncached) {
  const bool written = to.movable != nullptr;
  const Operand& held = written ? to : from;
  const uint64_t window = window_of(held, extent);
  const Pieces pieces(extent, std::min(2 * mib, window));
  uint64_t first = 0;
  for_each_window(held, written, pieces, window, [&](const Hold& hold, uint64_t end) {
    std::atomic<uint64_t> next = first;
    const auto work = [&] {
      for (uint64_t index = 0; (index = next++) < end;) {
        const auto [origin, part] = pieces[index];
        hold.copy(to.place.moved(origin), from.place.moved(origin), part, uncached);
      }
    };
    copy_workers().run(static_cast<unsigned>(std::min<uint64_t>(copy_threads(), end - first)),
                       std::ref(work));
    first = end;
  });
}

void copy_outside_streams(Context& context, const Operand& to, const Operand& from, const Extent& extent) {
  // A large destination would not stay in the cache anyway.
  if (to.place.on_host() && from.place.on_host())
    return copy_on_cpu(to, from, extent, extent.bytes() >= 32 * mib);
  const bool upload = from.place.on_host();
  Submission submission = Submission::apart(context, upload ? GW_SIDE_DEVICE : GW_SIDE_HOST, {});
  StagingFacts facts{extent, upload, copy_threads()};
  const StagingNeed need = staging_need(facts);
  Chunks::Loan loan(of_device<Chunks>(context), need);
  if (loan.empty())
    return submission.complete([&](Raw stream) { copy_unstaged(context.device, to, from, extent, stream); });

  StoreChoice& stores = of_device<StoreChoice>(context);
  const bool measured =
      upload && extent.bytes() >= StoreChoice::smallest_upload && loan.size() * Chunk::bytes >= need.bytes;
  facts.cached_upload = measured && stores.next_is_cached(facts.most_threads);
  const auto start = std::chrono::steady_clock::now();
  StagedCopy staged(context, to, from, facts, loan);
  const auto work = [&](Raw stream) { staged.run(stream); };
  upload ? submission.complete(work) : submission.run(work);
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  if (measured) stores.note_rate(facts.cached_upload, static_cast<double>(extent.bytes()) / seconds.count());
}

}  // namespace gw
