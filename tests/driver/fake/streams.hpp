// The fake driver's streams, captures and events.
#pragma once

#include "calls.hpp"

namespace fake {

inline constexpr size_t stream_bytes = 512 * 1024;

inline CUresult StreamCreateWithPriority(CUstream* stream, unsigned flags, int priority) {
  take(state.used, control.device_memory, stream_bytes);
  return give(stream, add_stream(flags, priority));
}

inline CUresult StreamDestroy(CUstream stream) {
  CUcontext context = live(stream)->context;
  context->orphans.push_back(stream->last);
  if (stream->flags == CU_STREAM_DEFAULT) context->queue(&context->legacy, {});
  context->streams.erase(stream);
  state.used -= stream_bytes;
  return destroy(stream);
}

inline CUresult StreamGetFlags(CUstream stream, unsigned* flags) {
  return give(flags, uncaptured(resolve(stream))->flags);
}
inline CUresult StreamGetPriority(CUstream stream, int* priority) {
  return give(priority, uncaptured(resolve(stream))->priority);
}
inline CUresult StreamGetId(CUstream stream, unsigned long long* id) {
  return give(id, uncaptured(resolve(stream))->id);
}
inline CUresult StreamGetCtx(CUstream stream, CUcontext* context) {
  return give(context, find_stream(stream)->context);
}

inline CUresult StreamQuery(CUstream stream) {
  unsafe_call();
  return query(uncaptured(resolve(stream))->last);
}

inline CUresult StreamSynchronize(CUstream stream) {
  unsafe_call();
  finish(uncaptured(resolve(stream))->last);
  return CUDA_SUCCESS;
}

inline CUresult StreamWaitEvent(CUstream stream, CUevent event, unsigned) {
  if (!live(event)->captured) uncaptured(resolve(stream));
  return queue(stream, {}, event->work);
}

inline CUresult ThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode) {
  return give(mode, std::exchange(thread_capture_mode, *mode));
}
inline CUresult StreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
  return give(&resolve(stream)->capture, Capture{mode});
}

inline CUresult StreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status) {
  const auto blocks_legacy = [](CUstream other) {
    return other->capture && other->flags == CU_STREAM_DEFAULT;
  };
  stream = find_stream(stream);
  if (stream == &current()->legacy && std::ranges::any_of(current()->streams, blocks_legacy)) {
    return CUDA_ERROR_STREAM_CAPTURE_IMPLICIT;
  }
  return give(status, stream->capture ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE);
}

inline CUresult StreamEndCapture(CUstream stream, CUgraph* graph) {
  const std::optional<Capture> capture = std::exchange(resolve(stream)->capture, {});
  if (!capture) return CUDA_ERROR_ILLEGAL_STATE;
  return capture->ruined ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : create(graph, {capture->steps});
}

inline CUresult EventCreate(CUevent* event, unsigned flags) { return create(event, {current(), flags}); }
inline CUresult EventElapsedTime(float* milliseconds, CUevent, CUevent) { return give(milliseconds, 1); }

inline CUresult EventRecord(CUevent event, CUstream stream) {
  require(live(event)->context == current(), "an event is recorded in its own context");
  stream = resolve(stream);
  event->captured = stream->capture.has_value();
  return give(&event->work, event->captured ? nullptr : current()->queue(stream, {}));
}

inline CUresult EventDestroy(CUevent event) {
  state.fences.erase(event);
  return destroy(event);
}

inline CUresult EventQuery(CUevent event) {
  unsafe_call();
  return query(uncaptured(live(event))->work);
}

inline CUresult EventSynchronize(CUevent event) {
  unsafe_call();
  finish(uncaptured(live(event))->work);
  return CUDA_SUCCESS;
}

inline CUresult StreamAddCallback(CUstream stream, CUstreamCallback callback, void* data, unsigned flags) {
  require(flags == 0, "the flags of cuStreamAddCallback are 0");
  return queue(stream, [=] { callback(stream, CUDA_SUCCESS, data); });
}

}  // namespace fake
