// The driver's entries. Each is looked up at the version of its type, never at the driver's or the
// header's, so that one binary serves every driver from 12.0 on.
#pragma once

#include <cuda.h>
#include <cudaTypedefs.h>

#include "platform/library.hpp"
#include "support/error.hpp"
#include "support/process.hpp"

// The profiler's header is a package of its own.
using PFN_cuProfilerStart_v4000 = CUresult (*)();
using PFN_cuProfilerStop_v4000 = CUresult (*)();

// clang-format off
#define GW_DRIVER_ENTRIES(X) \
  X(GetErrorName, 6000) X(GetErrorString, 6000) \
  X(DeviceGetCount, 2000) X(DeviceGet, 2000) X(DeviceGetName, 2000) X(DeviceTotalMem, 3020) \
  X(DeviceGetAttribute, 2000) X(DevicePrimaryCtxRetain, 7000) X(DevicePrimaryCtxGetState, 7000) \
  X(CtxGetCurrent, 4000) X(CtxSetCurrent, 4000) X(CtxPushCurrent, 4000) X(CtxPopCurrent, 4000) \
  X(CtxSynchronize, 2000) X(ThreadExchangeStreamCaptureMode, 10010) X(StreamIsCapturing, 10000) \
  X(StreamGetId, 12000) X(MemHostAlloc, 2020) \
  X(MemGetInfo, 3020) X(MemAlloc, 3020) X(MemFree, 3020) X(MemFreeHost, 2000) X(MemHostRegister, 6050) \
  X(MemHostUnregister, 4000) X(MemHostGetDevicePointer, 3020) X(PointerGetAttributes, 7000) \
  X(MemcpyHtoDAsync, 3020) X(MemcpyDtoHAsync, 3020) X(MemcpyDtoDAsync, 3020) X(Memcpy3DAsync, 3020) \
  X(MemsetD8Async, 3020) X(MemsetD16Async, 3020) X(MemsetD32Async, 3020) \
  X(MemsetD2D8Async, 3020) X(MemsetD2D16Async, 3020) X(MemsetD2D32Async, 3020) \
  X(Array3DCreate, 3020) X(Array3DGetDescriptor, 3020) X(ArrayDestroy, 2000) \
  X(SurfObjectCreate, 5000) X(SurfObjectDestroy, 5000) X(TexObjectCreate, 5000) X(TexObjectDestroy, 5000) \
  X(StreamCreateWithPriority, 5050) X(StreamDestroy, 4000) X(StreamGetFlags, 5050) X(StreamGetPriority, 5050) \
  X(StreamGetCtx, 9020) X(StreamSynchronize, 2000) X(StreamQuery, 2000) X(StreamWaitEvent, 3020) \
  X(EventCreate, 2000) X(EventDestroy, 4000) X(EventRecord, 2000) X(EventSynchronize, 2000) \
  X(EventQuery, 2000) X(EventElapsedTime, 2000) \
  X(GraphCreate, 10000) X(GraphDestroy, 10000) X(GraphGetNodes, 10000) X(GraphGetEdges, 10000) \
  X(GraphAddKernelNode, 12000) X(GraphAddMemcpyNode, 10000) X(GraphAddMemsetNode, 10000) \
  X(GraphKernelNodeSetAttribute, 11000) \
  X(GraphAddChildGraphNode, 10000) X(GraphInstantiateWithFlags, 11040) X(GraphLaunch, 10000) \
  X(GraphExecChildGraphNodeSetParams, 11010) X(GraphExecDestroy, 10000) X(StreamBeginCapture, 10010) \
  X(StreamEndCapture, 10000) X(StreamGetCaptureInfo, 11030) X(StreamUpdateCaptureDependencies, 11030) \
  X(MipmappedArrayCreate, 5000) X(MipmappedArrayGetLevel, 5000) X(MipmappedArrayDestroy, 5000) \
  X(DeviceCanAccessPeer, 4000) X(CtxEnablePeerAccess, 4000) X(CtxDisablePeerAccess, 4000) \
  X(MemcpyPeerAsync, 4000) X(Memcpy3DPeerAsync, 4000) \
  X(GraphicsMapResources, 3000) X(GraphicsUnmapResources, 3000) X(GraphicsUnregisterResource, 3000) \
  X(GraphicsResourceSetMapFlags, 6050) X(GraphicsResourceGetMappedPointer, 3020) \
  X(GraphicsSubResourceGetMappedArray, 3000) X(GraphicsResourceGetMappedMipmappedArray, 5000) \
  X(CtxGetLimit, 3010) X(CtxSetLimit, 3010) X(CtxGetCacheConfig, 3020) X(CtxSetCacheConfig, 3020) \
  X(DevicePrimaryCtxSetFlags, 11000) X(CtxResetPersistingL2Cache, 11000) X(DeviceGetUuid, 11040) \
  X(ProfilerStart, 4000) X(ProfilerStop, 4000) X(ModuleGetLoadingMode, 11070) \
  X(StreamAddCallback, 5000) X(StreamWaitValue32, 11070) X(StreamWaitValue64, 11070) \
  X(LinkCreate, 6050) X(LinkAddData, 6050) X(LinkComplete, 5050) X(LinkDestroy, 5050) \
  X(FuncSetCacheConfig, 3000) X(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags, 7000) \
  X(LaunchCooperativeKernel, 9000) \
  X(ModuleLoadDataEx, 2010) X(ModuleUnload, 2000) X(ModuleGetFunction, 2000) X(ModuleGetGlobal, 3020) \
  X(FuncGetAttribute, 2020) X(FuncSetAttribute, 9000) X(LaunchKernel, 4000)
// clang-format on

namespace gw::cuda {

template <class Function>
struct Entry {
  const char* name;
  Function function;

  explicit operator bool() const { return function != nullptr; }
  template <class... Args>
  CUresult operator()(Args... arguments) const {
    // After its own exit handler the driver may crash rather than say so.
    return exiting.load(std::memory_order_relaxed) ? CUDA_ERROR_DEINITIALIZED : function(arguments...);
  }
};

class Driver {
 public:
  static constexpr const char* library_name = "libcuda.so.1";

  /// Refuses a driver that is too old, and gives the result of cuInit.
  static CUresult start(const Library& library);

  explicit Driver(const Library& library);

  int version = 0;

  // Members drop the "cu", which cuda.h's macros would rename.
#define GW_MEMBER(name, since) Entry<PFN_cu##name##_v##since> name;
  GW_DRIVER_ENTRIES(GW_MEMBER)
#undef GW_MEMBER
  /// Null before a driver of 12.3 to 12.5. Their types are spelled out, since older headers lack them.
  Entry<CUresult (*)(CUfunction, size_t, size_t*, size_t*)> FuncGetParamInfo;
  Entry<CUresult (*)(const char**, CUfunction)> FuncGetName;
  Entry<CUresult (*)(unsigned*, CUmodule)> ModuleGetFunctionCount;
  Entry<CUresult (*)(CUfunction*, unsigned, CUmodule)> ModuleEnumerateFunctions;
  Entry<CUresult (*)(CUcontext, CUevent)> CtxRecordEvent;
  /// Null in a driver with no OpenGL. Their header needs OpenGL's.
  Entry<CUresult (*)(CUgraphicsResource*, unsigned, unsigned)> GraphicsGLRegisterBuffer;
  Entry<CUresult (*)(CUgraphicsResource*, unsigned, unsigned, unsigned)> GraphicsGLRegisterImage;

  std::string describe(CUresult result, const char* call) const;
  [[noreturn]] void raise(CUresult result, const char* call) const;

  /// Calls an entry that needs no context.
  template <class Function, class... Args>
  void require(const Entry<Function>& entry, Args... arguments) const {
    if (const CUresult result = entry(arguments...); result != CUDA_SUCCESS) raise(result, entry.name);
  }
};

}  // namespace gw::cuda
