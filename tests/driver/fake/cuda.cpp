// A libcuda.so.1 over malloc. Its one kernel is move(int* to, const int* from, int count).
#include <cudaTypedefs.h>
#include <fcntl.h>
#include <unistd.h>

#include <bit>
#include <cstring>
#include <string_view>

#include "capture.hpp"
#include "control.hpp"

namespace fake {
namespace {

constexpr size_t stream_bytes = 512 * 1024;

Control& control = *fake_control();
thread_local std::array<CUcontext, 16> stack;
thread_local size_t depth = 0;
thread_local bool inside = false;

CUcontext current() { return depth == 0 ? nullptr : stack[depth - 1]; }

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
void take(size_t& used, size_t capacity, size_t bytes) {
  if (bytes > capacity || used > capacity - bytes) throw Refusal{CUDA_ERROR_OUT_OF_MEMORY};
  used += bytes;
}

/// What the driver does before it frees memory or code.
void before_freeing() {
  unsafe_call();
  finish(current()->everything());
}

CUstream add_stream(unsigned flags, int priority) {
  CUstream stream = nullptr;
  create(&stream, {current(), flags, priority, {}, ++state.streams_made});
  current()->streams.insert(stream);
  return stream;
}

CUstream find_stream(CUstream stream) {
  thread_local CUstream own = nullptr;
  if (stream == CU_STREAM_PER_THREAD) return own ? own : own = add_stream(CU_STREAM_DEFAULT, 0);
  return stream == nullptr || stream == CU_STREAM_LEGACY ? &current()->legacy : live(stream);
}

CUstream resolve(CUstream stream) {
  CUstream found = find_stream(stream);
  require(found->context == current(), "a stream is of the current context");
  if (found == &current()->legacy) legacy_call();
  return found;
}

CUresult queue(CUstream stream, std::function<void()> run, const WorkPointer& also = {}) {
  stream = resolve(stream);
  if (!stream->capture) {
    current()->queue(stream, std::move(run), also);
  } else if (run) {
    stream->capture->steps.push_back(std::move(run));
  }
  return CUDA_SUCCESS;
}

CUresult copy(const Side& to, const Side& from, size_t width, size_t height, size_t slices, CUstream stream) {
  if (to.leaves_pinned(width, height, slices) || from.leaves_pinned(width, height, slices))
    return CUDA_ERROR_INVALID_VALUE;
  return queue(stream, [=] {
    for (size_t z = 0; z < slices; ++z) {
      for (size_t y = 0; y < height; ++y) {
        char* target = to.row(z, y, width);
        const char* source = from.row(z, y, width);
        require(target >= source + width || source >= target + width, "a copy does not overlap");
        std::memcpy(target, source, width);
      }
    }
  });
}

bool is_writable(void* address) {
  // The kernel refuses to read into a page that is mapped read-only. The byte read is the one that was there.
  std::array<int, 2> ends{};
  require(pipe2(ends.data(), O_CLOEXEC) == 0, "a pipe can be made");
  const bool writable = write(ends[1], address, 1) == 1 && read(ends[0], address, 1) == 1;
  for (const int end : ends) close(end);
  return writable;
}

Side on_host(const void* address) { return {.type = CU_MEMORYTYPE_HOST, .host = address}; }
Side on_device(CUdeviceptr address) { return {.type = CU_MEMORYTYPE_DEVICE, .device = address}; }

// The entries. Their names drop the "cu", which cuda.h's macros would rename.

CUresult GetErrorName(CUresult, const char** name) { return give(name, "CUDA_ERROR_FAKE"); }
CUresult GetErrorString(CUresult, const char** text) { return give(text, "a fake error"); }
CUresult DeviceGetCount(int* count) { return give(count, control.device_count); }
CUresult DeviceGet(CUdevice* device, int ordinal) { return give(device, ordinal); }
CUresult DeviceTotalMem(size_t* bytes, CUdevice) { return give(bytes, control.device_memory); }

CUresult DeviceGetName(char* name, int length, CUdevice device) {
  std::snprintf(name, length, "Fake GPU %d", device);
  return CUDA_SUCCESS;
}

CUresult DeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice) {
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

CUresult DevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  ++control.contexts_retained.at(device);
  return give(context, &state.contexts.at(device));
}

CUresult DevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* active) {
  *flags = 0;
  return give(active, control.contexts_retained.at(device) > 0);
}

CUresult CtxGetCurrent(CUcontext* context) { return give(context, current()); }

CUresult CtxPushCurrent(CUcontext context) {
  ++state.stacked;
  return give(&stack.at(depth++), context);
}

CUresult CtxPopCurrent(CUcontext* context) {
  require(depth > 0, "a pop follows a push");
  --state.stacked;
  return give(context, stack[--depth]);
}

CUresult CtxSetCurrent(CUcontext context) {
  return depth == 0 ? CtxPushCurrent(context) : give(&stack[depth - 1], context);
}
CUresult CtxCreate(CUcontext* context, unsigned, CUdevice) {
  return CtxPushCurrent(*context = &state.contexts[2]);
}

CUresult CtxSynchronize() {
  context_wide_call();
  finish(current()->everything());
  return CUDA_SUCCESS;
}

CUresult CtxRecordEvent(CUcontext context, CUevent event) {
  context_wide_call();
  state.fences.insert(event);
  return give(&live(event)->work, context->everything());
}

CUresult MemGetInfo(size_t* available, size_t* total) {
  return give(available, (*total = control.device_memory) - state.used);
}

CUdeviceptr allocate(size_t bytes, CUmemorytype type) {
  require(bytes > 0, "an allocation is not empty");
  const auto address = reinterpret_cast<CUdeviceptr>(std::aligned_alloc(512, (bytes + 511) / 512 * 512));
  state.memory[address] = {bytes, type, current()};
  return address;
}

/// Forgets an allocation or a registration.
void release(CUdeviceptr address, size_t& used) {
  before_freeing();
  require(state.memory.contains(address), "memory is freed once, by its start");
  used -= state.memory.extract(address).mapped().bytes;
}

CUresult MemAlloc(CUdeviceptr* address, size_t bytes) {
  unsafe_call();
  take(state.used, control.device_memory, bytes);
  return give(address, allocate(bytes, CU_MEMORYTYPE_DEVICE));
}

CUresult MemHostAlloc(void** host, size_t bytes, unsigned) {
  unsafe_call();
  take(state.pinned, control.pinnable_memory, bytes);
  return give(host, std::memset(reinterpret_cast<void*>(allocate(bytes, CU_MEMORYTYPE_HOST)), '?', bytes));
}

CUresult MemAllocManaged(CUdeviceptr* address, size_t bytes, unsigned) {
  const CUresult result = MemAlloc(address, bytes);
  state.memory.at(*address).managed = true;
  return result;
}

CUresult MemFree(CUdeviceptr address) {
  release(address, state.used);
  std::free(reinterpret_cast<void*>(address));
  return CUDA_SUCCESS;
}

CUresult MemHostUnregister(void* host) {
  release(reinterpret_cast<CUdeviceptr>(host), state.pinned);
  return CUDA_SUCCESS;
}

CUresult MemFreeHost(void* host) {
  MemHostUnregister(host);
  std::free(host);
  return CUDA_SUCCESS;
}

CUresult MemHostRegister(void* host, size_t bytes, unsigned flags) {
  unsafe_call();
  const auto address = reinterpret_cast<CUdeviceptr>(host);
  if (find_memory(address) != nullptr) return CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED;
  if ((flags & CU_MEMHOSTREGISTER_READ_ONLY) == 0 && !is_writable(host)) return CUDA_ERROR_INVALID_VALUE;
  take(state.pinned, control.pinnable_memory, bytes);
  return give(&state.memory[address],
              {bytes, CU_MEMORYTYPE_HOST, current(), false, control.remaps_registered_memory});
}

CUresult MemHostGetDevicePointer(CUdeviceptr* mapped, void* host, unsigned flags) {
  require(flags == 0, "the flags of cuMemHostGetDevicePointer are 0");
  const auto address = reinterpret_cast<CUdeviceptr>(host);
  return give(mapped, address + (find_memory(address)->second.remapped ? remap_offset : 0));
}

CUresult PointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values,
                              CUdeviceptr address) {
  address &= ~remap_offset;
  const auto* found = find_memory(address);
  const auto [start, memory] = found != nullptr ? *found : std::pair<const CUdeviceptr, Memory>{};
  std::map<CUpointer_attribute, uint64_t> wide{
      {CU_POINTER_ATTRIBUTE_CONTEXT, reinterpret_cast<uint64_t>(memory.context)},
      {CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, start + (memory.remapped ? remap_offset : 0)},
      {CU_POINTER_ATTRIBUTE_RANGE_SIZE, memory.bytes},
      {CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
       found != nullptr ? address + (memory.remapped ? remap_offset : 0) : 0},
      {CU_POINTER_ATTRIBUTE_HOST_POINTER, memory.type == CU_MEMORYTYPE_HOST || memory.managed ? address : 0}};
  for (unsigned i = 0; i < count; ++i) {
    if (attributes[i] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
      give(static_cast<unsigned*>(values[i]), memory.type);
    if (wide.contains(attributes[i])) give(static_cast<uint64_t*>(values[i]), wide[attributes[i]]);
  }
  return CUDA_SUCCESS;
}

CUresult MemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  // The real driver may read a small pinned source ahead of the work that the legacy stream only implies.
  const Side source = on_host(from);
  const WorkPointer& own_work = resolve(stream)->last;
  const bool early = source.was_pinned && bytes <= 64 * 1024 && !source.leaves_pinned(bytes, 1, 1) &&
                     !resolve(stream)->capture && (!own_work || own_work->done);
  if (!early) return copy(on_device(to), source, bytes, 1, 1, stream);
  return queue(stream, [to, read = std::string(static_cast<const char*>(from), bytes)] {
    std::ranges::copy(read, device_bytes(to, read.size()));
  });
}
CUresult MemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy(on_host(to), on_device(from), bytes, 1, 1, stream);
}
CUresult MemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy(on_device(to), on_device(from), bytes, 1, 1, stream);
}

CUresult Memcpy3DAsync(const CUDA_MEMCPY3D* box, CUstream stream) {
  const CUDA_MEMCPY3D& b = *box;
  Side to{b.dstXInBytes, b.dstY,     b.dstZ,     b.dstMemoryType, b.dstHost,
          b.dstDevice,   b.dstArray, b.dstPitch, b.dstHeight};
  Side from{b.srcXInBytes, b.srcY,     b.srcZ,     b.srcMemoryType, b.srcHost,
            b.srcDevice,   b.srcArray, b.srcPitch, b.srcHeight};
  require(b.Height > 0 && b.Depth > 0 && b.srcLOD == 0 && b.dstLOD == 0, "unused extents are 1 and levels 0");
  require(to.holds(b) && from.holds(b), "a box fits its pitch, rows and texels");
  // The real driver reports success for these, with wrong bytes.
  for (const auto& [array, linear] : {std::pair(&to, &from), std::pair(&from, &to)}) {
    if (array->type != CU_MEMORYTYPE_ARRAY || linear->type != CU_MEMORYTYPE_DEVICE) continue;
    const bool skewed = (linear->device + linear->x - array->x) % 16 != 0;
    require(b.WidthInBytes <= 32 * 1024 || !skewed,
            "long rows of an array and of device memory are aligned alike");
    require(array->array->shape.Height > 0 || b.Depth == 1 || linear->rows == 1,
            "a 1D layered array meets one row a slice");
  }
  return copy(to, from, b.WidthInBytes, b.Height, b.Depth, stream);
}

template <class Word>
CUresult set_rows(CUdeviceptr start, size_t pitch, Word word, size_t count, size_t rows, CUstream stream) {
  require((start | pitch) % sizeof word == 0 && pitch >= count * sizeof word,
          "a memset is aligned and fits its pitch");
  return queue(stream, [=] {
    for (size_t y = 0; y < rows; ++y) {
      std::fill_n(reinterpret_cast<Word*>(device_bytes(start + y * pitch, count * sizeof word)), count, word);
    }
  });
}

template <class Word>
CUresult set_run(CUdeviceptr start, Word word, size_t count, CUstream stream) {
  return set_rows(start, count * sizeof word, word, count, 1, stream);
}

CUresult Array3DCreate(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* shape) {
  const std::map<int, size_t> sizes{{1, 1}, {2, 2}, {3, 4}, {8, 1}, {9, 2}, {10, 4}, {16, 2}, {32, 4}};
  const size_t texel = sizes.at(shape->Format) * shape->NumChannels;
  const size_t bytes =
      texel * shape->Width * std::max<size_t>(shape->Height, 1) * std::max<size_t>(shape->Depth, 1);
  unsafe_call();
  take(state.used, control.device_memory, bytes);
  return create(array, {*shape, texel, std::vector<char>(bytes, '?'), current()});
}

CUresult ArrayDestroy(CUarray array) {
  before_freeing();
  state.used -= live(array)->texels.size();
  return destroy(array);
}

CUresult Array3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR* shape, CUarray array) {
  return give(shape, live(array)->shape);
}

CUresult MipmappedArrayCreate(CUmipmappedArray* mipmap, const CUDA_ARRAY3D_DESCRIPTOR* first,
                              unsigned count) {
  require(first->Flags == 0, "the fake's mipmaps have no layers");
  std::vector<CUarray> levels(count);
  CUDA_ARRAY3D_DESCRIPTOR shape = *first;
  for (CUarray& level : levels) {
    Array3DCreate(&level, &shape);
    for (size_t* size : {&shape.Width, &shape.Height, &shape.Depth}) *size = *size > 1 ? *size / 2 : *size;
  }
  return create(mipmap, {levels});
}

CUresult MipmappedArrayGetLevel(CUarray* array, CUmipmappedArray mipmap, unsigned level) {
  return level < live(mipmap)->levels.size() ? give(array, mipmap->levels[level]) : CUDA_ERROR_INVALID_VALUE;
}

CUresult MipmappedArrayDestroy(CUmipmappedArray mipmap) {
  std::ranges::for_each(live(mipmap)->levels, ArrayDestroy);
  return destroy(mipmap);
}

/// A shared buffer has four bytes of the fake's own.
CUresult GraphicsGLRegisterBuffer(CUgraphicsResource* resource, unsigned, unsigned) {
  if (!control.shares_opengl) return CUDA_ERROR_OPERATING_SYSTEM;
  ++control.graphics_resources;
  return create(resource, {allocate(4, CU_MEMORYTYPE_DEVICE)});
}

CUresult GraphicsUnregisterResource(CUgraphicsResource resource) {
  require(live(resource)->thread == std::this_thread::get_id(), "OpenGL is used on its own thread");
  require(!resource->mapped, "a resource is unmapped before it is unregistered");
  before_freeing();
  state.memory.erase(resource->address);
  std::free(reinterpret_cast<void*>(resource->address));
  --control.graphics_resources;
  return destroy(resource);
}

template <bool mapped>
CUresult set_mapped(unsigned, CUgraphicsResource* resources, CUstream stream) {
  require(live(*resources)->thread == std::this_thread::get_id(), "OpenGL is used on its own thread");
  require(std::exchange((*resources)->mapped, mapped) != mapped, "maps and unmaps alternate");
  return queue(stream, {});
}

CUresult GraphicsResourceGetMappedPointer(CUdeviceptr* address, size_t* bytes, CUgraphicsResource resource) {
  require(live(resource)->mapped, "a resource is mapped while it is used");
  *bytes = 4;
  return give(address, resource->address);
}

CUresult DeviceCanAccessPeer(int* possible, CUdevice, CUdevice) {
  return give(possible, control.peer_access);
}

CUresult CtxEnablePeerAccess(CUcontext peer, unsigned) {
  return current()->peers.insert(peer).second ? CUDA_SUCCESS : CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED;
}

CUresult CtxDisablePeerAccess(CUcontext peer) {
  return current()->peers.erase(peer) == 1 ? CUDA_SUCCESS : CUDA_ERROR_PEER_ACCESS_NOT_ENABLED;
}

void require_owner(CUmemorytype type, CUdeviceptr address, CUarray array, CUcontext context) {
  require(
      (type == CU_MEMORYTYPE_ARRAY ? live(array)->context : find_memory(address)->second.context) == context,
      "a peer copy names each side's context");
}

CUresult MemcpyPeerAsync(CUdeviceptr to, CUcontext target, CUdeviceptr from, CUcontext source, size_t bytes,
                         CUstream stream) {
  require_owner(CU_MEMORYTYPE_DEVICE, to, nullptr, target);
  require_owner(CU_MEMORYTYPE_DEVICE, from, nullptr, source);
  ++control.peer_copies;
  return MemcpyDtoDAsync(to, from, bytes, stream);
}

CUresult Memcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER* box, CUstream stream) {
  require_owner(box->dstMemoryType, box->dstDevice, box->dstArray, box->dstContext);
  require_owner(box->srcMemoryType, box->srcDevice, box->srcArray, box->srcContext);
  ++control.peer_copies;
  // The two differ only in that the contexts stand where the other has reserved members.
  const auto plain = std::bit_cast<CUDA_MEMCPY3D>(*box);
  return Memcpy3DAsync(&plain, stream);
}

CUresult SurfObjectCreate(CUsurfObject* surface, const CUDA_RESOURCE_DESC* source) {
  CUarray* holder = nullptr;
  create(&holder, source->resType == CU_RESOURCE_TYPE_ARRAY ? live(source->res.array.hArray) : nullptr);
  return give(surface, reinterpret_cast<CUsurfObject>(holder));
}

CUresult TexObjectCreate(CUtexObject* texture, const CUDA_RESOURCE_DESC* source, const CUDA_TEXTURE_DESC*,
                         const CUDA_RESOURCE_VIEW_DESC*) {
  return SurfObjectCreate(texture, source);
}

CUresult SurfObjectDestroy(CUsurfObject surface) {
  unsafe_call();
  CUarray* holder = live(reinterpret_cast<CUarray*>(surface));
  require(*holder == nullptr || state.objects.contains(*holder),
          "an array outlives its surfaces and textures");
  return destroy(holder);
}

CUresult StreamCreateWithPriority(CUstream* stream, unsigned flags, int priority) {
  take(state.used, control.device_memory, stream_bytes);
  return give(stream, add_stream(flags, priority));
}

CUresult StreamDestroy(CUstream stream) {
  CUcontext context = live(stream)->context;
  context->orphans.push_back(stream->last);
  if (stream->flags == CU_STREAM_DEFAULT) context->queue(&context->legacy, {});
  context->streams.erase(stream);
  state.used -= stream_bytes;
  return destroy(stream);
}

CUresult StreamGetFlags(CUstream stream, unsigned* flags) {
  return give(flags, uncaptured(resolve(stream))->flags);
}
CUresult StreamGetPriority(CUstream stream, int* priority) {
  return give(priority, uncaptured(resolve(stream))->priority);
}
CUresult StreamGetId(CUstream stream, unsigned long long* id) {
  return give(id, uncaptured(resolve(stream))->id);
}
CUresult StreamGetCtx(CUstream stream, CUcontext* context) {
  return give(context, find_stream(stream)->context);
}

CUresult StreamQuery(CUstream stream) {
  unsafe_call();
  return query(uncaptured(resolve(stream))->last);
}

CUresult StreamSynchronize(CUstream stream) {
  unsafe_call();
  finish(uncaptured(resolve(stream))->last);
  return CUDA_SUCCESS;
}

CUresult StreamWaitEvent(CUstream stream, CUevent event, unsigned) {
  if (!live(event)->captured) uncaptured(resolve(stream));
  return queue(stream, {}, event->work);
}

CUresult ThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode) {
  return give(mode, std::exchange(thread_capture_mode, *mode));
}
CUresult StreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
  return give(&resolve(stream)->capture, Capture{mode});
}

CUresult StreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status) {
  const auto blocks_legacy = [](CUstream other) {
    return other->capture && other->flags == CU_STREAM_DEFAULT;
  };
  stream = find_stream(stream);
  if (stream == &current()->legacy && std::ranges::any_of(current()->streams, blocks_legacy)) {
    return CUDA_ERROR_STREAM_CAPTURE_IMPLICIT;
  }
  return give(status, stream->capture ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE);
}

CUresult StreamEndCapture(CUstream stream, CUgraph* graph) {
  const std::optional<Capture> capture = std::exchange(resolve(stream)->capture, {});
  if (!capture) return CUDA_ERROR_ILLEGAL_STATE;
  return capture->ruined ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : create(graph, {capture->steps});
}

CUresult GraphInstantiateWithFlags(CUgraphExec* ready, CUgraph graph, unsigned long long) {
  return give(ready, reinterpret_cast<CUgraphExec>(live(graph)));
}

CUresult GraphLaunch(CUgraphExec ready, CUstream stream) {
  for (const auto& step : live(reinterpret_cast<CUgraph>(ready))->steps) queue(stream, step);
  return CUDA_SUCCESS;
}

CUresult EventCreate(CUevent* event, unsigned flags) { return create(event, {current(), flags}); }
CUresult EventElapsedTime(float* milliseconds, CUevent, CUevent) { return give(milliseconds, 1); }

CUresult EventRecord(CUevent event, CUstream stream) {
  require(live(event)->context == current(), "an event is recorded in its own context");
  stream = resolve(stream);
  event->captured = stream->capture.has_value();
  return give(&event->work, event->captured ? nullptr : current()->queue(stream, {}));
}

CUresult EventDestroy(CUevent event) {
  state.fences.erase(event);
  return destroy(event);
}

CUresult EventQuery(CUevent event) {
  unsafe_call();
  return query(uncaptured(live(event))->work);
}

CUresult EventSynchronize(CUevent event) {
  unsafe_call();
  finish(uncaptured(live(event))->work);
  return CUDA_SUCCESS;
}

CUresult ModuleUnload(CUmodule module) {
  before_freeing();
  return destroy(module);
}

/// It loads only what the fake NVRTC gives, so Gangway's built-in kernels do not load.
CUresult ModuleLoadDataEx(CUmodule* module, const void* image, unsigned, CUjit_option*, void**) {
  return std::strncmp(static_cast<const char*>(image), "NVRTC", 5) == 0 ? create(module, {})
                                                                        : CUDA_ERROR_NO_BINARY_FOR_GPU;
}

CUresult ModuleGetFunction(CUfunction* function, CUmodule module, const char*) {
  return give(function, reinterpret_cast<CUfunction>(live(module)));
}

CUresult FuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction) {
  return give(value, attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? 1024 : 0);
}

CUresult FuncGetParamInfo(CUfunction, size_t index, size_t* offset, size_t* size) {
  if (index > 2) return CUDA_ERROR_INVALID_VALUE;
  *offset = 8 * index;
  return give(size, index == 2 ? 4 : 8);
}

CUresult LaunchKernel(CUfunction function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                      unsigned, CUstream stream, void** arguments, void**) {
  const CUdeviceptr to = *static_cast<CUdeviceptr*>(arguments[0]);
  const CUdeviceptr from = *static_cast<CUdeviceptr*>(arguments[1]);
  const size_t bytes = sizeof(int) * *static_cast<int*>(arguments[2]);
  return queue(stream, [=] {
    live(function);
    std::memcpy(device_bytes(to, bytes), device_bytes(from, bytes), bytes);
  });
}

CUresult CtxGetLimit(size_t* value, CUlimit limit) { return give(value, current()->limits[limit]); }
CUresult CtxSetLimit(CUlimit limit, size_t value) { return give(&current()->limits[limit], value); }

CUresult StreamAddCallback(CUstream stream, CUstreamCallback callback, void* data, unsigned flags) {
  require(flags == 0, "the flags of cuStreamAddCallback are 0");
  return queue(stream, [=] { callback(stream, CUDA_SUCCESS, data); });
}

/// The linker joins its inputs, and refuses one that reads "bad".
CUresult LinkCreate(unsigned count, CUjit_option* options, void** values, CUlinkState* link) {
  const auto* log = std::find(options, options + count, CU_JIT_ERROR_LOG_BUFFER);
  require(log != options + count, "a link has an error log");
  return create(link, {static_cast<char*>(values[log - options])});
}

CUresult LinkAddData(CUlinkState link, CUjitInputType type, void* data, size_t size, const char* name,
                     unsigned count, CUjit_option*, void**) {
  const std::string_view bytes(static_cast<char*>(data), size);
  require(type != CU_JIT_INPUT_PTX || bytes.ends_with('\0'), "PTX ends in a NUL");
  if (bytes.starts_with("bad")) {
    std::snprintf(live(link)->error_log, 64, "fatal in %s", name);
    return CUDA_ERROR_INVALID_PTX;
  }
  live(link)->image += bytes.data() + std::to_string(count);
  return CUDA_SUCCESS;
}

CUresult LinkComplete(CUlinkState link, void** cubin, size_t* size) {
  *cubin = live(link)->image.data();
  return give(size, link->image.size());
}

enum Kind {
  describes,  ///< Never fails, and needs no cuInit.
  global,
  stacks,    ///< Reads or pushes the context stack.
  pops,      ///< Takes effect even when it fails.
  ordinary,  ///< Needs a current context.
  settles,   ///< A wait or a release: it needs a context, and takes effect even when it fails.
};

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
  const std::scoped_lock lock(state.mutex);
  require(kind == describes || state.started, "cuInit comes first");
  require(!state.ended, "no call follows the driver's exit handler");
  require(kind < ordinary || current() != nullptr, "a context is current");
  ++control.calls;
  const bool failing = fails(kind);
  inside = true;
  CUresult result = CUDA_SUCCESS;
  try {
    if (!failing || kind == pops || kind == settles) result = function(arguments...);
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
    ENTRY(ordinary, GraphInstantiateWithFlags, 11040), ENTRY(ordinary, GraphLaunch, 10000),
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
