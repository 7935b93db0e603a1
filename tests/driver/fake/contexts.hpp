// The fake driver's errors, devices and contexts.
#pragma once

#include "calls.hpp"

namespace fake {

inline CUresult GetErrorName(CUresult, const char** name) { return give(name, "CUDA_ERROR_FAKE"); }
inline CUresult GetErrorString(CUresult, const char** text) { return give(text, "a fake error"); }
inline CUresult DeviceGetCount(int* count) { return give(count, control.device_count); }
inline CUresult DeviceGet(CUdevice* device, int ordinal) { return give(device, ordinal); }
inline CUresult DeviceTotalMem(size_t* bytes, CUdevice) { return give(bytes, control.device_memory); }

inline CUresult DeviceGetName(char* name, int length, CUdevice device) {
  std::snprintf(name, length, "Fake GPU %d", device);
  return CUDA_SUCCESS;
}

inline CUresult DeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice) {
  switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return give(value, control.architecture / 10);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return give(value, control.architecture % 10);
    case CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT: return give(value, 512);
    case CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT: return give(value, 32);
    case CU_DEVICE_ATTRIBUTE_MAX_PITCH: return give(value, max_pitch);
    case CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM:
      return give(value, !control.remaps_registered_memory);
    default: return give(value, 16384);
  }
}

inline CUresult DevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  ++control.contexts_retained.at(device);
  return give(context, &state.contexts.at(device));
}

inline CUresult DevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* active) {
  *flags = 0;
  return give(active, control.contexts_retained.at(device) > 0);
}

inline CUresult CtxGetCurrent(CUcontext* context) { return give(context, current()); }

inline CUresult CtxPushCurrent(CUcontext context) {
  ++state.stacked;
  return give(&stack.at(depth++), context);
}

inline CUresult CtxPopCurrent(CUcontext* context) {
  require(depth > 0, "a pop follows a push");
  --state.stacked;
  return give(context, stack[--depth]);
}

inline CUresult CtxSetCurrent(CUcontext context) {
  return depth == 0 ? CtxPushCurrent(context) : give(&stack[depth - 1], context);
}
inline CUresult CtxCreate(CUcontext* context, unsigned, CUdevice) {
  return CtxPushCurrent(*context = &state.contexts[2]);
}

inline CUresult CtxSynchronize() {
  context_wide_call();
  finish(current()->everything());
  return CUDA_SUCCESS;
}

inline CUresult CtxRecordEvent(CUcontext context, CUevent event) {
  context_wide_call();
  state.fences.insert(event);
  ++control.fences;
  return give(&live(event)->work, context->everything());
}

inline CUresult DeviceCanAccessPeer(int* possible, CUdevice, CUdevice) {
  return give(possible, control.peer_access);
}

inline CUresult CtxEnablePeerAccess(CUcontext peer, unsigned) {
  return current()->peers.insert(peer).second ? CUDA_SUCCESS : CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED;
}

inline CUresult CtxDisablePeerAccess(CUcontext peer) {
  return current()->peers.erase(peer) == 1 ? CUDA_SUCCESS : CUDA_ERROR_PEER_ACCESS_NOT_ENABLED;
}

inline CUresult CtxGetLimit(size_t* value, CUlimit limit) { return give(value, current()->limits[limit]); }
inline CUresult CtxSetLimit(CUlimit limit, size_t value) { return give(&current()->limits[limit], value); }

}  // namespace fake
