#pragma once

#include <thread>

#include "runtime/stream.hpp"

namespace gw {

class Event : public RawResource<GW_KIND_EVENT> {
 public:
  Event(Context& context, uint32_t flags)
      : RawResource(context.device.create_event(flags & ~uint32_t{GW_EVENT_BLOCKING}), context),
        naps_((flags & GW_EVENT_BLOCKING) != 0 && !context.is_host()) {}
  Event(Context& context, Raw raw, gw_ownership ownership) : RawResource(raw, context, ownership) {}

  void record(Stream& stream) {
    context.require_same(stream.context, "stream");
    context.device.record(raw(), stream.raw());
  }

  void precede(Stream& stream) { stream.context.device.follow(stream.raw(), raw()); }

  void wait() {
    if (!naps_) return context.device.wait_event(raw());
    using namespace std::chrono_literals;
    for (auto nap = 20us; !query(); nap = std::min(2 * nap, 1000us)) std::this_thread::sleep_for(nap);
  }

  bool query() { return context.device.query_event(raw()); }

  float milliseconds_until(const Event& end) {
    context.require_same(end.context, "end");
    return context.device.elapsed(raw(), end.raw());
  }

 private:
  bool needs_fence() const override { return false; }

  // The driver's own blocking events are not used: with 56 of them pending on a stream, recording
  // another waits for that stream.
  const bool naps_ = false;
};

}  // namespace gw
