#include "runtime/stream.hpp"

namespace gw {

Stream::Stream(Context& context, const StreamTraits& traits)
    : RawResource(context.device.create_stream(traits), context),
      traits_(context.device.describe_stream(raw())) {}

Stream::Stream(Context& context, Raw raw, gw_ownership ownership) : RawResource(raw, context, ownership) {
  if (is_default()) {
    traits_.emplace();
  } else if (!per_thread() && context.device.capture_of(raw) == Capture::none) {
    traits_ = context.device.describe_stream(raw);
  }
}

Stream::~Stream() {
  if (!borrowed()) context.captures.abandon(*this);
}

std::shared_ptr<Stream> Stream::wrap(Context& context, Raw raw, gw_ownership ownership) {
  constexpr Raw legacy_stream = 1;
  if (raw <= legacy_stream) return context.default_stream();
  return wrap_raw<Stream>(context, raw, raw == per_thread_stream ? GW_BORROW : ownership);
}

StreamTraits Stream::traits() const {
  if (traits_) return *traits_;
  if (context.device.capture_of(raw()) == Capture::none) return context.device.describe_stream(raw());
  // The driver describes no stream that is being captured, but the default stream shows if it blocks.
  const bool blocking = context.default_stream()->capture() == Capture::blocked;
  return {.flags = blocking ? 0 : uint32_t{GW_STREAM_NON_BLOCKING}};
}

Capture Stream::capture() const {
  if (recorded()) return Capture::active;
  if (is_default() && context.captures.block_default_stream()) return Capture::blocked;
  return context.device.capture_of(raw());
}

void Stream::require_no_capture(Capture capture, const char* call) const {
  if (capture == Capture::active) {
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::capture_unsupported,
         "{} is being captured into a graph, which cannot replay {}", named("stream"), call);
  }
  if (capture == Capture::blocked) {
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::capture_implicit,
         "the default stream cannot be used while a blocking stream is being captured into a graph: "
         "give the call a non-blocking stream");
  }
}

void Stream::require_waitable(const char* call) const {
  context.captures.check_stream_wait(raw());
  require_no_capture(capture(), call);
}

void Stream::wait() {
  require_waitable("a wait");
  if (per_thread()) history_.wait(Access::write);
  context.device.wait_stream(raw());
}

bool Stream::query() {
  require_waitable("a query");
  return (!per_thread() || history_.idle()) && context.device.query_stream(raw());
}

}  // namespace gw
