// A libcuda.so.1 over malloc: its table of entries, and the faults that a test injects into them.
// The entries' names drop the "cu", which cuda.h's macros would rename.
#include <cudaTypedefs.h>

#include <chrono>
#include <string_view>

#include "code.hpp"
#include "contexts.hpp"
#include "copies.hpp"
#include "graphs.hpp"
#include "memory.hpp"
#include "streams.hpp"

namespace fake {
namespace {

thread_local bool inside = false;

enum Kind {
  describes,  ///< Never fails, and needs no cuInit.
  global,
  stacks,    ///< Reads or pushes the context stack.
  pops,      ///< Takes effect even when it fails.
  ordinary,  ///< Needs a current context.
  settles,   ///< A wait or a release: it needs a context, and takes effect even when it fails.
  links,     ///< An ordinary call that ties a graph to its copy or its executable.
  unlinks,   ///< The release of either.
};

/// The real driver changes those ties with no lock, and two such calls at once can corrupt its heap.
void require_no_other_link_call() {
  require(current() != nullptr, "a context is current");
  std::atomic<int>& under_way = current()->link_calls;
  require(++under_way == 1, "calls that link or unlink graphs do not overlap");
  std::this_thread::sleep_for(std::chrono::microseconds(100));
  --under_way;
}

bool fails(Kind kind) {
  Fault& fault = control.fault;
  const bool context_call = kind == stacks || kind == pops;
  if (!fault.armed || kind == describes || (fault.lasting && context_call)) return false;
  if (fault.struck) return fault.lasting;
  if (--fault.countdown != 0) return false;
  fault.struck_context_call = context_call;
  return fault.struck = true;
}

template <Kind kind, auto function, class... Args>
CUresult guarded(Args... arguments) {
  if (kind == links || kind == unlinks) require_no_other_link_call();
  const std::scoped_lock lock(state.mutex);
  require(kind == describes || state.started, "cuInit comes first");
  require(!state.ended, "no call follows the driver's exit handler");
  require(kind < ordinary || current() != nullptr, "a context is current");
  ++control.calls;
  const bool failing = fails(kind);
  inside = true;
  CUresult result = CUDA_SUCCESS;
  try {
    if (!failing || kind == pops || kind == settles || kind == unlinks) result = function(arguments...);
  } catch (const Refusal& refusal) {
    result = refusal.result;
  }
  inside = false;
  return failing ? static_cast<CUresult>(control.fault.result) : result;
}

// Its header needs OpenGL's.
using PFN_cuGraphicsGLRegisterBuffer_v3000 = CUresult (*)(CUgraphicsResource*, unsigned, unsigned);

/// An entry whose signature holds from one version until another.
struct Entry {
  std::string_view name;
  int since;
  int until;
  void* function;
};

#define ENTRY_AS(kind, name, function, since, until)                                                    \
  Entry {                                                                                               \
    "cu" #name, since, until, reinterpret_cast<void*>(PFN_cu##name##_v##since{guarded<kind, function>}) \
  }
#define ENTRY(kind, name, since) ENTRY_AS(kind, name, name, since, INT32_MAX)
#define OLD_ENTRY(kind, name, since, until) ENTRY_AS(kind, name, name, since, until)
#define ALIAS(kind, name, function, since) ENTRY_AS(kind, name, function, since, INT32_MAX)

// clang-format off
const std::array entries{
    ENTRY(describes, GetErrorName, 6000), ENTRY(describes, GetErrorString, 6000),
    ENTRY(global, DeviceGetCount, 2000), ENTRY(global, DeviceGet, 2000), ENTRY(global, DeviceGetName, 2000),
    ENTRY(global, DeviceTotalMem, 3020), ENTRY(global, DeviceGetAttribute, 2000),
    ENTRY(global, DevicePrimaryCtxRetain, 7000), OLD_ENTRY(global, CtxCreate, 3020, 11040),
    ENTRY(stacks, CtxGetCurrent, 4000), ENTRY(stacks, CtxSetCurrent, 4000), ENTRY(stacks, CtxPushCurrent, 4000),
    ENTRY(pops, CtxPopCurrent, 4000), OLD_ENTRY(settles, CtxSynchronize, 2000, 13000),
    ENTRY(ordinary, CtxRecordEvent, 12050), ENTRY(ordinary, MemGetInfo, 3020), ENTRY(ordinary, MemAlloc, 3020),
    ENTRY(settles, MemFree, 3020), ENTRY(ordinary, MemHostRegister, 6050), ENTRY(settles, MemHostUnregister, 4000),
    ENTRY(ordinary, MemAllocManaged, 6000), ENTRY(ordinary, MemHostAlloc, 2020), ENTRY(settles, MemFreeHost, 2000),
    ENTRY(global, DevicePrimaryCtxGetState, 7000), ENTRY(describes, ThreadExchangeStreamCaptureMode, 10010),
    ENTRY(ordinary, StreamGetId, 12000), ENTRY(ordinary, StreamIsCapturing, 10000),
    ENTRY(ordinary, StreamBeginCapture, 10010), ENTRY(ordinary, StreamEndCapture, 10000),
    ENTRY(ordinary, GraphCreate, 10000), ALIAS(unlinks, GraphDestroy, destroy<CUgraph_st>, 10000),
    ENTRY(ordinary, GraphAddKernelNode, 12000), ENTRY(ordinary, GraphAddMemcpyNode, 10000),
    ENTRY(links, GraphAddChildGraphNode, 10000), ENTRY(links, GraphInstantiateWithFlags, 11040),
    ALIAS(unlinks, GraphExecDestroy, destroy<CUgraphExec_st>, 10000), ENTRY(ordinary, GraphLaunch, 10000),
    ENTRY(ordinary, MemHostGetDevicePointer, 3020), ENTRY(global, PointerGetAttributes, 7000),
    ENTRY(ordinary, MemcpyHtoDAsync, 3020), ENTRY(ordinary, MemcpyDtoHAsync, 3020),
    ENTRY(ordinary, MemcpyDtoDAsync, 3020), ENTRY(ordinary, Memcpy3DAsync, 3020),
    ALIAS(ordinary, MemsetD8Async, set_run<uint8_t>, 3020), ALIAS(ordinary, MemsetD2D8Async, set_rows<uint8_t>, 3020),
    ALIAS(ordinary, MemsetD16Async, set_run<uint16_t>, 3020), ALIAS(ordinary, MemsetD2D16Async, set_rows<uint16_t>, 3020),
    ALIAS(ordinary, MemsetD32Async, set_run<uint32_t>, 3020), ALIAS(ordinary, MemsetD2D32Async, set_rows<uint32_t>, 3020),
    ENTRY(ordinary, Array3DCreate, 3020), ENTRY(ordinary, Array3DGetDescriptor, 3020),
    ENTRY(settles, ArrayDestroy, 2000), ENTRY(ordinary, SurfObjectCreate, 5000),
    ENTRY(settles, SurfObjectDestroy, 5000), ENTRY(ordinary, TexObjectCreate, 5000),
    ALIAS(settles, TexObjectDestroy, SurfObjectDestroy, 5000), ENTRY(ordinary, StreamCreateWithPriority, 5050),
    ENTRY(settles, StreamDestroy, 4000), ENTRY(ordinary, StreamGetFlags, 5050), ENTRY(ordinary, StreamGetPriority, 5050),
    OLD_ENTRY(ordinary, StreamGetCtx, 9020, 12050), ENTRY(settles, StreamSynchronize, 2000),
    ENTRY(ordinary, StreamQuery, 2000), ENTRY(ordinary, StreamWaitEvent, 3020), ENTRY(ordinary, EventCreate, 2000),
    ENTRY(settles, EventDestroy, 4000), ENTRY(ordinary, EventRecord, 2000),
    ENTRY(settles, EventSynchronize, 2000), ENTRY(ordinary, EventQuery, 2000), ENTRY(ordinary, EventElapsedTime, 2000),
    ENTRY(ordinary, MipmappedArrayCreate, 5000), ENTRY(ordinary, MipmappedArrayGetLevel, 5000),
    ENTRY(settles, MipmappedArrayDestroy, 5000), ENTRY(global, DeviceCanAccessPeer, 4000),
    ENTRY(ordinary, CtxEnablePeerAccess, 4000), ENTRY(ordinary, CtxDisablePeerAccess, 4000),
    ENTRY(ordinary, MemcpyPeerAsync, 4000), ENTRY(ordinary, Memcpy3DPeerAsync, 4000),
    ENTRY(ordinary, GraphicsGLRegisterBuffer, 3000), ENTRY(settles, GraphicsUnregisterResource, 3000),
    ALIAS(ordinary, GraphicsMapResources, set_mapped<true>, 3000), ALIAS(ordinary, GraphicsUnmapResources, set_mapped<false>, 3000),
    ENTRY(ordinary, GraphicsResourceGetMappedPointer, 3020),
    ENTRY(ordinary, CtxGetLimit, 3010), ENTRY(ordinary, CtxSetLimit, 3010), ENTRY(ordinary, StreamAddCallback, 5000),
    ENTRY(ordinary, LinkCreate, 6050), ENTRY(ordinary, LinkAddData, 6050), ENTRY(ordinary, LinkComplete, 5050),
    ALIAS(settles, LinkDestroy, destroy<CUlinkState_st>, 5050),
    ENTRY(ordinary, ModuleLoadDataEx, 2010), ENTRY(settles, ModuleUnload, 2000),
    ENTRY(ordinary, ModuleGetFunction, 2000), ENTRY(ordinary, FuncGetAttribute, 2020),
    ENTRY(ordinary, FuncGetParamInfo, 12040), ENTRY(ordinary, LaunchKernel, 4000)};
// clang-format on

int live_objects() {
  return static_cast<int>(state.memory.size() + state.objects.size() - state.fences.size());
}

CUresult not_faked() { return CUDA_ERROR_NOT_SUPPORTED; }

}  // namespace
}  // namespace fake

using namespace fake;

Control* fake_control() {
  static Control instance{.live_objects = live_objects,
                          .used_memory = [] { return uint64_t{state.used}; },
                          .stacked_contexts = [] { return state.stacked; },
                          .inside = [] { return inside; },
                          .fails = [] { return fails(global); }};
  return &instance;
}

CUresult cuDriverGetVersion(int* version) {
  return control.init_result == CUDA_ERROR_STUB_LIBRARY ? CUDA_ERROR_STUB_LIBRARY
                                                        : give(version, control.version);
}

CUresult cuInit(unsigned) {
  if (control.init_result != 0) return static_cast<CUresult>(control.init_result);
  if (!std::exchange(state.started, true)) {
    std::atexit([] {
      const std::scoped_lock lock(state.mutex);
      state.ended = true;
    });
  }
  return CUDA_SUCCESS;
}

CUresult cuGetProcAddress(const char* symbol, void** function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult* status) {
  require(flags == CU_GET_PROC_ADDRESS_LEGACY_STREAM, "a lookup says which stream is the default");
  if (version > control.version) return CUDA_ERROR_INVALID_VALUE;
  const auto* entry = std::ranges::find(entries, symbol, &Entry::name);
  const bool faked = entry != entries.end();
  require(!faked || (version >= entry->since && version < entry->until),
          "a lookup's version has the type used");
  const bool missing = std::string_view(symbol) == control.missing_entry;
  *status = missing ? CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND : CU_GET_PROC_ADDRESS_SUCCESS;
  return give(function, missing ? nullptr : faked ? entry->function : reinterpret_cast<void*>(not_faked));
}
