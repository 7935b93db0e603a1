#include "runtime/event.hpp"

#include <thread>

#include "runtime/nap.hpp"
#include "runtime/submission.hpp"

namespace gw {

Event::Event(Context& context, uint32_t flags)
    : RawResource(context.device.create_event(flags & ~uint32_t{GW_EVENT_BLOCKING}), context),
      naps_((flags & GW_EVENT_BLOCKING) != 0) {}

void Event::record(Stream& stream) {
  Submission(context, &stream, {}).order();
  context.device.record(raw(), stream.raw());
}

void Event::precede(Stream& stream) {
  Submission(stream.context, &stream, {}).queue([&](Raw on) { stream.context.device.follow(on, raw()); });
}

void Event::wait() {
  if (!naps_) return context.device.wait_event(raw());
  for (Naps naps; !query();) std::this_thread::sleep_for(naps.next());
}

float Event::milliseconds_until(const Event& end) {
  context.require_same(end.context, "end");
  return context.device.elapsed(raw(), end.raw());
}

}  // namespace gw
