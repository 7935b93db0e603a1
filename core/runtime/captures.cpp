#include "runtime/captures.hpp"

#include "runtime/stream.hpp"
#include "support/scope.hpp"

namespace gw {

void Captures::Session::require_valid() const {
  if (!invalidated) return;
  fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::capture_invalidated,
       "the capture gives no graph, since a wait or a wrong event invalidated it");
}

bool Captures::Session::joined() const {
  std::vector<bool> reached(nodes.size());
  for (const uint32_t tail : streams.at(origin).tails) reached[tail] = true;
  for (size_t index = nodes.size(); index-- > 0;) {
    if (!reached[index]) return false;
    for (const uint32_t earlier : nodes[index].after) reached[earlier] = true;
  }
  return true;
}

void Captures::begin(const Stream& stream, bool in_driver) {
  context_.device.check_alive();
  if (stream.is_default() || stream.per_thread()) {
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::capture_unsupported,
         "stream is a default stream, which cannot be captured: create one");
  }
  const bool blocking = stream.traits().blocking();
  const std::lock_guard lock(mutex_);
  if (of_stream(stream.raw()) || context_.device.capture_of(stream.raw()) == Capture::active) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::illegal_state, "{} is being captured already",
         stream.named("stream"));
  }
  std::list<Session> added{{stream.raw(), in_driver}};
  added.front().streams[stream.raw()].blocking = blocking;
  if (in_driver) {
    context_.fence.pause();
    const OnFailure undo([&] { context_.fence.resume(); });
    context_.device.begin_capture(stream.raw());
  }
  sessions_.splice(sessions_.end(), added);
  ++open_;
}

std::vector<Node> Captures::end(const Stream& stream) {
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find(sessions_, stream.raw(), &Session::origin);
  if (found == sessions_.end() && of_stream(stream.raw())) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::capture_unmatched,
         "{} only joined the capture: end it on the stream that began it", stream.named("stream"));
  }
  if (found == sessions_.end()) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::illegal_state, "Gangway began no capture on {}",
         stream.named("stream"));
  }
  Session session = std::move(*found);
  sessions_.erase(found);
  --open_;
  lock.unlock();

  std::shared_ptr<RawGraph> with_foreign_work;
  if (session.in_driver) {
    GraphSize own{session.nodes.size()};
    for (const Node& node : session.nodes) own.edges += node.after.size();
    const OnFailure resume([&] { context_.fence.resume(); });
    if (const Raw raw = context_.device.end_capture(session.origin, own))
      with_foreign_work = RawGraph::take(context_, raw);
    context_.fence.resume();
  }
  session.require_valid();
  if (with_foreign_work) {
    // Only the driver knows where that work lies among Gangway's, so the whole is one node.
    Step whole{GW_NODE_CHILD, std::move(with_foreign_work)};
    for (const Node& node : session.nodes) std::ranges::copy(node.step->uses, std::back_inserter(whole.uses));
    return {{std::make_shared<Step>(std::move(whole))}};
  }
  if (!session.joined()) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::capture_unjoined,
         "{} does not follow all the work of the streams that joined its capture", stream.named("stream"));
  }
  return std::move(session.nodes);
}

void Captures::abandon(const Stream& stream) noexcept {
  if (open_ == 0) return;
  attempt([&] { end(stream); });
  const std::lock_guard lock(mutex_);
  for (Session& session : sessions_) session.streams.erase(stream.raw());
}

gw_capture_status Captures::status(Raw stream) {
  if (open_ == 0) return GW_CAPTURE_NONE;
  const std::lock_guard lock(mutex_);
  const Session* session = of_stream(stream);
  return !session ? GW_CAPTURE_NONE : session->invalidated ? GW_CAPTURE_INVALIDATED : GW_CAPTURE_ACTIVE;
}

bool Captures::block_default_stream() {
  if (open_ == 0) return false;
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(sessions_, [](const Session& session) {
    const auto blocks = [](const auto& stream) { return stream.second.blocking; };
    return session.in_driver && std::ranges::any_of(session.streams, blocks);
  });
}

void Captures::add(Raw stream, std::shared_ptr<const Step> step) {
  const std::lock_guard lock(mutex_);
  Session* session = of_stream(stream);
  if (!session) fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::illegal_state, "the capture has just ended");
  session->require_valid();
  Tails& tails = session->streams.at(stream).tails;
  Tails next{static_cast<uint32_t>(session->nodes.size())};
  const Raw work = step->work->raw;
  session->nodes.push_back({std::move(step), {tails.begin(), tails.end()}});
  const OnFailure undo([&] { session->nodes.pop_back(); });
  if (session->in_driver) context_.device.add_to_capture(work, stream);
  tails = std::move(next);
}

bool Captures::record(Raw event, Raw stream) {
  if (open_ == 0) return true;
  const std::lock_guard lock(mutex_);
  Session* session = of_stream(stream);
  if (session) session->require_valid();
  if (Session* earlier = of_event(event)) earlier->events.erase(event);
  if (!session) return true;
  session->events[event] = session->streams.at(stream).tails;
  return session->in_driver;
}

bool Captures::follow(const Stream& stream, Raw event) {
  if (open_ == 0) return true;
  const bool blocking = stream.traits().blocking();
  const std::lock_guard lock(mutex_);
  Session* own = of_stream(stream.raw());
  Session* session = of_event(event);
  if (!own && !session) return true;
  // Another library may have recorded the event, which only the driver can tell.
  if (!session && own->in_driver && context_.device.capture_of(stream.raw()) == Capture::active) return true;
  if (!session) invalidate(*own, CudaResult::capture_isolation, "follow an event from outside it");
  if (own && own != session) invalidate(*own, CudaResult::capture_merge, "follow another capture's event");
  if (stream.is_default() || stream.per_thread())
    invalidate(*session, CudaResult::capture_implicit, "be joined by a default stream");
  session->require_valid();
  Member& member = session->streams[stream.raw()];
  member.blocking = blocking;
  member.tails.merge(Tails(session->events.at(event)));
  return session->in_driver;
}

void Captures::check_stream_wait(Raw stream) {
  if (open_ == 0) return;
  const std::lock_guard lock(mutex_);
  if (Session* session = of_stream(stream))
    invalidate(*session, CudaResult::capture_unsupported, "wait for or query its stream");
}

void Captures::check_event_wait(Raw event) {
  if (open_ == 0) return;
  const std::lock_guard lock(mutex_);
  if (Session* session = of_event(event))
    invalidate(*session, CudaResult::captured_event, "wait for or query an event that was recorded in it");
}

void Captures::check_device_wait() {
  if (open_ == 0) return;
  const std::lock_guard lock(mutex_);
  for (Session& session : sessions_) session.invalidated |= session.in_driver;
  const auto first = std::ranges::find(sessions_, true, &Session::in_driver);
  if (first != sessions_.end()) invalidate(*first, CudaResult::capture_unsupported, "wait for its device");
}

Captures::Session* Captures::of_stream(Raw stream) {
  const auto found = std::ranges::find_if(sessions_, [&](auto& one) { return one.streams.contains(stream); });
  return found == sessions_.end() ? nullptr : &*found;
}

Captures::Session* Captures::of_event(Raw event) {
  const auto found = std::ranges::find_if(sessions_, [&](auto& one) { return one.events.contains(event); });
  return found == sessions_.end() ? nullptr : &*found;
}

void Captures::invalidate(Session& session, CudaResult result, const char* why) {
  session.invalidated = true;
  fail(GW_ERROR_NOT_SUPPORTED, result, "a graph capture cannot {}; it is now invalid, and must be ended",
       why);
}

}  // namespace gw
