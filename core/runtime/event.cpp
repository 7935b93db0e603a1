#include "runtime/event.hpp"

#include "platform/sleep.hpp"
#include "runtime/submission.hpp"
#include "services/nap.hpp"

namespace gw {

Event::Event(Context& context, uint32_t flags)
    : RawResource(context.device.create_event(flags & ~uint32_t{GW_EVENT_BLOCKING}), context),
      naps_((flags & GW_EVENT_BLOCKING) != 0) {}

void Event::record(Stream& stream) {
  Submission(context, &stream, {}).order();
  if (context.captures.record(raw(), stream.raw())) context.device.record(raw(), stream.raw());
}

void Event::precede(Stream& stream) {
  Context& its = stream.context;
  Submission(its, &stream, {}).order();
  if (its.captures.follow(stream, raw())) its.device.follow(stream.raw(), raw());
  // Only now is it known whether the event has joined the stream to a capture.
  if (stream.capture() == Capture::none) Submission(its, &stream, {}).queue([](Raw) {});
}

void Event::wait() {
  context.captures.check_event_wait(raw());
  if (!naps_) return context.device.wait_event(raw());
  for (Naps naps; !query();) sleep_briefly(naps.next());
}

bool Event::query() {
  context.captures.check_event_wait(raw());
  return context.device.query_event(raw());
}

float Event::milliseconds_until(const Event& end) {
  context.require_same(end.context, "end");
  return context.device.elapsed(raw(), end.raw());
}

}  // namespace gw
