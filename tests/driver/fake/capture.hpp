// What ruins a graph capture, as seen on an H100 with driver 580.
#pragma once

#include "state.hpp"

namespace fake {

inline thread_local CUstreamCaptureMode thread_capture_mode = CU_STREAM_CAPTURE_MODE_GLOBAL;

/// Ruins each capture that `affected` picks, and fails the call if there was one.
template <class Affected>
void ruin_captures(CUresult result, Affected&& affected) {
  bool any = false;
  for (CUctx_st& context : state.contexts) {
    for (CUstream stream : context.streams) {
      if (stream->capture && affected(stream)) any = stream->capture->ruined = true;
    }
  }
  if (any) throw Refusal{result};
}

/// A wait, a query, an allocation or a free: harmless only in the right mode.
inline void unsafe_call() {
  if (thread_capture_mode == CU_STREAM_CAPTURE_MODE_RELAXED) return;
  ruin_captures(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, [](CUstream stream) {
    const Capture& capture = *stream->capture;
    return capture.mode == CU_STREAM_CAPTURE_MODE_GLOBAL ||
           (capture.mode == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL &&
            capture.thread == std::this_thread::get_id());
  });
}

/// A call that covers every stream.
inline void context_wide_call() {
  ruin_captures(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, [](CUstream) { return true; });
}

/// A wait for a stream, or a question about it.
inline CUstream uncaptured(CUstream asked) {
  ruin_captures(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, [&](CUstream stream) { return stream == asked; });
  return asked;
}

/// Any use of the legacy stream.
inline void legacy_call() {
  ruin_captures(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT,
                [](CUstream stream) { return stream->flags == CU_STREAM_DEFAULT; });
}

inline CUevent uncaptured(CUevent event) {
  if (event->captured) throw Refusal{CUDA_ERROR_CAPTURED_EVENT};
  return event;
}

}  // namespace fake
