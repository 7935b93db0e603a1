#pragma once

#include "runtime/stream.hpp"

namespace gw {

class Event : public RawResource<GW_KIND_EVENT> {
 public:
  Event(Context& context, uint32_t flags) : RawResource(context.device.create_event(flags), context) {}
  Event(Context& context, Raw raw, gw_ownership ownership) : RawResource(raw, context, ownership) {}

  void record(Stream& stream) {
    context.require_same(stream.context, "stream");
    context.device.record(raw(), stream.raw());
  }

  void precede(Stream& stream) { stream.context.device.follow(stream.raw(), raw()); }
  void wait() { context.device.wait_event(raw()); }
  bool query() { return context.device.query_event(raw()); }

  float milliseconds_until(const Event& end) {
    context.require_same(end.context, "end");
    return context.device.elapsed(raw(), end.raw());
  }

 private:
  bool needs_fence() const override { return false; }
};

}  // namespace gw
