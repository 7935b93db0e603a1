#include "runtime/stream.hpp"

#include "support/scope.hpp"

namespace gw {

Stream::Stream(Context& context, Raw raw, gw_ownership ownership, uint32_t flags)
    : RawResource(raw, context, ownership), timeline(context, raw), flags_(flags) {}

Stream::Stream(Context& context, const StreamTraits& traits)
    : Stream(context, context.device.create_stream(traits), GW_OWN, traits.flags) {}

Stream::Stream(Context& context, Raw raw, gw_ownership ownership)
    : Stream(context, raw, ownership, raw == default_stream ? 0 : context.device.describe_stream(raw).flags) {
}

std::shared_ptr<Stream> Stream::wrap(Context& context, Raw raw, gw_ownership ownership) {
  constexpr Raw legacy = 1;
  constexpr Raw per_thread = 2;
  if (raw <= legacy) return context.default_stream();
  return wrap_raw<Stream>(context, raw, raw == per_thread ? GW_BORROW : ownership);
}

bool Stream::ordered_with(const Stream& other) const {
  if (&other == this) return true;
  return &other.context == &context && (is_default() || other.is_default()) && blocking() && other.blocking();
}

Stamp Stream::submitted() noexcept {
  const Tick tick = context.tick();
  // A borrowed stream may be gone by the time anyone asks, so its event cannot wait until then.
  if (borrowed() && !is_default() && !attempt([&] { timeline.event_after(tick); })) attempt([&] { wait(); });
  return {std::static_pointer_cast<Stream>(shared_from_this()), tick};
}

void Stream::wait() {
  const Tick now = context.now();
  context.device.wait_stream(raw());
  timeline.advance(now);
}

bool Stream::query() {
  const Tick now = context.now();
  if (!context.device.query_stream(raw())) return false;
  timeline.advance(now);
  return true;
}

// An event takes part in the implicit order between the default and blocking streams; a plain wait
// is not promised to.
void Stream::wait_for_turn() { timeline.wait(context.tick()); }

bool Stream::has_turn() {
  return query() && (is_default() || !blocking() || context.default_stream()->query());
}

}  // namespace gw
