// What the fake driver's entries share: the calling thread's contexts, handles, outputs and queues.
#pragma once

#include "capture.hpp"
#include "control.hpp"

namespace fake {

inline Control& control = *fake_control();
inline thread_local std::array<CUcontext, 16> stack;
inline thread_local size_t depth = 0;
inline CUcontext current() { return depth == 0 ? nullptr : stack[depth - 1]; }

template <class T>
CUresult create(T** handle, T value) {
  auto object = std::make_shared<T>(std::move(value));
  state.objects[*handle = object.get()] = object;
  return CUDA_SUCCESS;
}

template <class T>
CUresult destroy(T* handle) {
  state.objects.erase(live(handle));
  return CUDA_SUCCESS;
}

template <class T>
CUresult give(T* output, std::type_identity_t<T> value) {
  *output = std::move(value);
  return CUDA_SUCCESS;
}

/// Counts `bytes` against a capacity.
inline void take(size_t& used, size_t capacity, size_t bytes) {
  if (bytes > capacity || used > capacity - bytes) throw Refusal{CUDA_ERROR_OUT_OF_MEMORY};
  used += bytes;
}

/// What the driver does before it frees memory or code.
inline void before_freeing() {
  unsafe_call();
  finish(current()->everything());
}

inline CUstream add_stream(unsigned flags, int priority) {
  CUstream stream = nullptr;
  create(&stream, {current(), flags, priority, {}, ++state.streams_made});
  current()->streams.insert(stream);
  return stream;
}

inline CUstream find_stream(CUstream stream) {
  thread_local CUstream own = nullptr;
  if (stream == CU_STREAM_PER_THREAD) return own ? own : own = add_stream(CU_STREAM_DEFAULT, 0);
  return stream == nullptr || stream == CU_STREAM_LEGACY ? &current()->legacy : live(stream);
}

inline CUstream resolve(CUstream stream) {
  CUstream found = find_stream(stream);
  require(found->context == current(), "a stream is of the current context");
  if (found == &current()->legacy) legacy_call();
  return found;
}

inline CUresult queue(CUstream stream, std::function<void()> run, const WorkPointer& also = {}) {
  stream = resolve(stream);
  if (!stream->capture) {
    current()->queue(stream, std::move(run), also);
  } else if (run) {
    stream->capture->steps.push_back(std::move(run));
  }
  return CUDA_SUCCESS;
}

}  // namespace fake
