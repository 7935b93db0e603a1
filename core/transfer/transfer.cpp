#include "transfer/transfer.hpp"

#include "runtime/devices.hpp"
#include "runtime/submission.hpp"
#include "services/trace.hpp"
#include "transfer/pieces.hpp"
#include "transfer/resident_ends.hpp"
#include "transfer/staging.hpp"

namespace gw {
namespace {

bool overlap(const Operand& to, const Operand& from, const Extent& extent) {
  const Place& a = to.place;
  const Place& b = from.place;
  // Even apart, since the driver silently loses a copy between two layers of one array.
  if (a.kind == Place::array || b.kind == Place::array) return a.kind == b.kind && a.address == b.address;
  if (to.movable || from.movable) return false;
  return a.address < b.address + span_of(b, extent) && b.address < a.address + span_of(a, extent);
}

/// The device whose streams order the copy. Pinned memory is every device's.
Context& home_of(const Operand& to, const Operand& from, Stream* stream) {
  const Operand* remote = !to.place.on_host() ? &to : !from.place.on_host() ? &from : nullptr;
  if (!remote) {
    if (stream) return stream->context;
    return to.resource ? to.resource->context : from.resource ? from.resource->context : current_context();
  }
  if (stream && !from.place.on_host() && &stream->context == &from.resource->context) return stream->context;
  return remote->resource->context;
}

/// Whether queued work may still write host memory. Gangway can tell only of its own, until that is exposed.
bool may_be_written(const Operand& host) {
  if (host.resource && !host.resource->usage.conflicts(Access::read).empty()) return true;
  if (host.movable || host.space == Space::ordinary) return false;
  return !host.resource || host.resource->exposed();
}

class Transfer {
 public:
  Transfer(Context& context, const Operand& to, const Operand& from, const Extent& extent, Stream* stream)
      : context_(context), to_(to), from_(from), extent_(extent), stream_(stream) {}
  Transfer(const Transfer&) = delete;

  void run() {
    CopyFacts facts = gather_facts();
    while (!take(choose_route(facts))) facts.no_temporary = true;
  }

 private:
  CopyFacts gather_facts() {
    const bool queued_upload = stream_ && is_callers(from_.space) && !is_callers(to_.space);
    return {.to = to_.space,
            .from = from_.space,
            .extent = extent_,
            .on_stream = stream_ != nullptr,
            .stream_busy = queued_upload && extent_.bytes() > small_snapshot_bytes && !submission_.has_turn(),
            .captured = submission_.captured(),
            .source_awaited = queued_upload && may_be_written(from_),
            .overlapping = overlap(to_, from_, extent_),
            .two_devices = to_.space == Space::device && from_.space == Space::device &&
                           &to_.resource->context != &from_.resource->context,
            .no_bus = context_.device.traits.memory_is_ram};
  }

  /// False, with nothing done, if there is no room for the route's temporary.
  bool take(Route route) {
    if (route == Route::between_devices) {
      submission_.require_uncaptured("a copy between two devices");
    } else if (route == Route::through_device || route == Route::through_host) {
      submission_.require_uncaptured("a copy that needs a temporary, as one that overlaps does");
    } else if (route != Route::direct || to_.space == Space::ordinary || from_.space == Space::ordinary) {
      submission_.require_uncaptured("a copy of ordinary memory: use pinned memory");
    }
    if (from_.place.kind == Place::pinned && (route == Route::direct || route == Route::through_device))
      submission_.follow_implied_work();
    const bool may_read_at_once =
        is_callers(from_.space) && (route == Route::direct || route == Route::bounce);
    if (may_read_at_once && !stream_ && context_.pending_callbacks > 0) submission_.await_turn();
    switch (route) {
      case Route::snapshot: return by_snapshot();
      case Route::one_piece: return in_one_piece();
      case Route::through_device: return through_device();
      case Route::direct: directly(to_, from_); break;
      case Route::bounce: bouncing(); break;
      case Route::between_devices: between_devices(); break;
      case Route::through_host: through_host(); break;
      case Route::staged:
      case Route::on_cpu:
        submission_.await_turn();
        copy_outside_streams(context_, to_, from_, extent_);
        break;
    }
    return true;
  }

  void directly(const Operand& to, const Operand& from) {
    const auto work = [&](Raw stream) { context_.device.copy(to.place, from.place, extent_, stream); };
    const bool upload = from.space == Space::ordinary;
    if (upload || to.space == Space::ordinary) submission_.prepare_for_ordinary_memory(extent_, upload);
    if (is_callers(to.space) || is_callers(from.space)) {
      submission_.complete(work);
    } else {
      submission_.queue(work);
    }
  }

  bool by_snapshot() {
    const bool small = extent_.bytes() <= small_snapshot_bytes;
    const auto block = Block::scratch(context_, small ? GW_MEMORY_PINNED : GW_MEMORY_DEVICE, extent_.bytes());
    if (!block) return false;
    const Operand snapshot = Operand::of(block, extent_);
    copy_outside_streams(context_, snapshot, from_, extent_);
    uses_[1].resource = block.get();
    directly(to_, snapshot);
    return true;
  }

  void bouncing() {
    std::array<std::byte, bounce_bytes> bytes;
    const Operand bounce = Operand::of(bytes.data(), extent_);
    if (from_.space == Space::cpu_only) {
      if (may_be_written(from_)) submission_.await_turn();
      copy_on_cpu(bounce, from_, extent_);
      directly(to_, bounce);
    } else {
      directly(bounce, from_);
      copy_on_cpu(to_, bounce, extent_);
    }
  }

  bool in_one_piece() {
    static std::atomic<uint64_t> turn = 0;
    const bool upload = to_.space == Space::device;
    const PiecePlan plan = plan_piece(extent_.bytes(), upload, turn++);
    // Pinning it anew for each copy would cost more than any other route.
    if (plan.block_bytes > context_.scratch_pool(GW_MEMORY_PINNED).cap()) return false;
    if (upload) submission_.await_turn();  // Queued work or a callback may yet write the source.
    const auto block = Block::scratch(context_, GW_MEMORY_PINNED, plan.block_bytes);
    if (!block) return false;
    const Operand piece{Space::lent_pinned, block->place(plan.offset).packed(extent_)};
    if (upload) copy_on_cpu(piece, from_, extent_, plan.uncached);
    directly(upload ? to_ : piece, upload ? piece : from_);
    if (!upload) copy_on_cpu(to_, piece, extent_, plan.uncached);
    return true;
  }

  bool through_device() {
    const auto block = Block::allocate(context_, {.bytes = extent_.bytes(), .need = Need::optional});
    if (!block) return false;
    const Place temporary = block->place().packed(extent_);
    uses_[2].resource = block.get();
    submission_.queue([&](Raw stream) {
      context_.device.copy(temporary, from_.place, extent_, stream);
      context_.device.copy(to_.place, temporary, extent_, stream);
    });
    return true;
  }

  void between_devices() {
    Context& target = to_.resource->context;
    Context& source = from_.resource->context;
    const bool pushed = &context_ == &source;
    Context& other = pushed ? target : source;
    other.device.check_alive();
    // No stream of one device follows the other's, so the copy follows the work on the far end by itself.
    uses_[pushed ? 0 : 1].ordered = true;
    if (!stream_) Submission(other, nullptr, {}).await_turn();
    submission_.queue([&](Raw stream) {
      context_.device.copy_between(target.device, to_.place, source.device, from_.place, extent_, stream);
    });
  }

  void through_host() {
    if (stream_) submission_.await_turn();
    // Boxes that overlap must be read whole before any of it is written.
    const Pieces pieces(extent_, overlap(to_, from_, extent_) ? extent_.bytes() : Movable::window);
    const auto bytes = std::make_unique_for_overwrite<std::byte[]>(pieces.largest().bytes());
    for (uint64_t index = 0; index < pieces.count(); ++index) {
      const auto [origin, part] = pieces[index];
      transfer(Operand::of(bytes.get(), part), from_.moved(origin), part, nullptr);
      transfer(to_.moved(origin), Operand::of(bytes.get(), part), part, nullptr);
    }
  }

  Context& context_;
  const Operand& to_;
  const Operand& from_;
  const Extent extent_;
  Stream* const stream_;
  /// The third is for a temporary.
  std::array<Use, 3> uses_{to_.use(Access::write), from_.use(Access::read), {}};
  Submission submission_{context_, stream_, uses_};
};

}  // namespace

void transfer(const Operand& to, const Operand& from, const Extent& extent, Stream* stream) {
  Context& context = home_of(to, from, stream);
  context.device.check_alive();
  const Device::Visit visit(context.device);
  Transfer(context, to, from, extent, stream).run();
}

void copy(const Endpoint& destination, const Endpoint& source, const Box& box, Stream* stream) {
  auto [to, from, extent] = check_copy(destination, source, box, stream);
  if (extent.empty()) return;
  const Trace trace("copy", [&] { return source.label() + " > " + destination.label(); });
  ResidentEnds residents(destination.resident.get(), source.resident.get());
  residents.bind(to, from, stream);
  transfer(to, from, extent, stream);
  residents.note_write(stream);
}

}  // namespace gw
