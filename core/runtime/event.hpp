#pragma once

#include "runtime/stream.hpp"

namespace gw {

class Event : public RawResource<GW_KIND_EVENT> {
 public:
  Event(Context& context, uint32_t flags);
  Event(Context& context, Raw raw, gw_ownership ownership) : RawResource(raw, context, ownership) {}

  void record(Stream& stream);
  /// Makes later work on `stream` follow the latest record.
  void precede(Stream& stream);
  void wait();
  bool query();
  float milliseconds_until(const Event& end);

 private:
  bool needs_fence() const override { return false; }

  // Whether a wait polls and sleeps. The driver's own blocking events are not used: with 56 of them
  // pending on a stream, recording another waits for that stream.
  const bool naps_ = false;
};

}  // namespace gw
