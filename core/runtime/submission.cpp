#include "runtime/submission.hpp"

#include "support/arithmetic.hpp"

namespace gw {
namespace {

/// Whether CUDA already runs new work on a stream of `context` behind the mark.
bool implied(const Context& context, const StreamTraits& stream, const Mark& mark) {
  if (&mark.context != &context) return false;
  const bool either_default = stream.id == 0 || mark.stream.id == 0;
  return stream.id == mark.stream.id || (either_default && stream.blocking() && mark.stream.blocking());
}

}  // namespace

Submission::Submission(Context& context, Stream* chosen, std::span<const Use> uses)
    : Submission(context.or_default(chosen), chosen != nullptr, uses, context.or_default(chosen).capture()) {
  if (chosen) context.require_same(chosen->context, "stream");
}

Submission::Submission(Stream& stream, bool chosen, std::span<const Use> uses, Capture capture)
    : stream_(stream), chosen_(chosen), uses_(uses), capture_(capture) {
  if (capture_ == Capture::blocked) require_uncaptured("this call");
}

Submission Submission::apart(Context& context, gw_side side, std::span<const Use> uses) {
  Stream& stream = context.private_stream(side);
  // No one has a private stream to capture it.
  return {stream, false, uses, stream.is_default() ? stream.capture() : Capture::none};
}

void Submission::order() {
  if (stream_.per_thread()) follow(stream_.history_, Access::write);
  for (const Use& use : uses_) {
    if (!use.resource) continue;
    use.resource->require_usable();
    if (use.ordered || !chosen_) follow(use.resource->usage, use.access);
    if (captured()) use.resource->expose();
  }
}

void Submission::capture(const std::function<void()>& work, gw_node_kind kind) {
  Context& context = stream_.context;
  if (stream_.recorded())
    return add_to_capture(RawGraph::take(context, context.device.record_graph(work)), kind);
  order();
  work();
}

void Submission::add_to_capture(std::shared_ptr<RawGraph> work, gw_node_kind kind) {
  if (!stream_.recorded()) {
    order();
    return stream_.context.device.add_to_capture(work->raw, stream_.raw());
  }
  auto step = std::make_shared<Step>(kind, std::move(work));
  for (const Use& use : uses_) {
    if (!use.resource) continue;
    step->uses.push_back({use.resource->shared_from_this(), use.access, use.ordered,
                          use.resident ? use.resident->shared_from_this() : nullptr});
  }
  stream_.context.captures.add(stream_.raw(), std::move(step));
}

void Submission::follow(Usage& usage, Access access) {
  for (const MarkPointer& mark : usage.conflicts(access)) {
    if (captured() || !implied(stream_.context, stream_.traits(), *mark)) follow(*mark);
  }
}

void Submission::follow(Mark& mark) {
  // A stream that the caller did not choose is shared, and must not be held up. A graph cannot
  // depend on work outside it.
  if (!chosen_ || captured()) {
    mark.wait();
  } else if (!mark.done()) {
    stream_.context.device.follow(stream_.raw(), mark.event);
  }
}

void Submission::follow_implied_work() {
  if (captured()) return;
  const StreamTraits traits = stream_.traits();
  if (!traits.blocking()) return;
  // All of the device's work counts, since another library's pinned memory keeps no stamps.
  for (const MarkPointer& mark : stream_.context.activity.conflicts(Access::write)) {
    if (mark->stream.id != traits.id && implied(stream_.context, traits, *mark)) follow(*mark);
  }
}

void Submission::await_turn() {
  require_uncaptured("a copy of ordinary memory");
  order();
  // An event takes part in the implicit order between the default and blocking streams; a plain wait
  // is not promised to.
  const StreamTraits traits = stream_.traits();
  if (!traits.blocking()) return wait();
  Mark(stream_.context, stream_.raw(), traits).wait();
}

bool Submission::has_turn() {
  if (captured() || !stream_.query()) return false;
  if (stream_.is_default() || !stream_.traits().blocking()) return true;
  Stream& implied_stream = *stream_.context.default_stream();
  return implied_stream.capture() == Capture::none && implied_stream.query();
}

void Submission::prepare_for_ordinary_memory(const Extent& extent, bool upload) {
  const bool read_at_once = upload && extent.bytes() == extent.width && extent.width < 64 * kib;
  if (!read_at_once && !has_turn()) await_turn();
}

MarkPointer Submission::stamp() noexcept {
  Context& context = stream_.context;
  MarkPointer mark;
  const bool stamped = attempt([&] {
    mark = std::make_shared<Mark>(context, stream_.raw(), stream_.traits());
    context.activity.add(mark, Access::read);
    if (stream_.per_thread()) stream_.history_.add(mark, Access::write);
    for (const Use& use : uses_) {
      if (use.resource) use.resource->stamp(mark, use.access);
    }
  });
  if (stamped) return mark;
  // The work is queued already. If it cannot be remembered, it must end now.
  attempt([&] { wait(); });
  return nullptr;
}

}  // namespace gw
