#include <dlfcn.h>

#include <bit>
#include <utility>

#include "contender.hpp"

#ifdef WITH_CUDA
#include <cuda.h>
#endif

namespace bench {
namespace {

class Gangway final : public Contender {
 public:
  Gangway() : Contender("C") {}

  void enter() override { ok(gw_device_set_current(current_device())); }

  Memory allocate(Memory::Kind kind, uint64_t bytes) override {
    const gw_memory memory = kind == Memory::pinned ? GW_MEMORY_PINNED : GW_MEMORY_DEVICE;
    const gw_buffer_desc desc{.struct_size = sizeof desc, .memory = memory, .count = bytes};
    gw_buffer buffer = 0;
    ok(gw_buffer_create(&desc, &buffer));
    uint64_t host = 0;
    if (kind == Memory::pinned) ok(gw_buffer_access(buffer, 0, 0, GW_ACCESS_READ | GW_ACCESS_WRITE, &host));
    return {kind, buffer, owner_of(gw_buffer_dispose, buffer), reinterpret_cast<void*>(host)};
  }

  Memory allocate_array(const Box& box, uint64_t texel_size) override {
    const auto [format, channels] = texel_of(texel_size);
    const gw_array_desc desc{
        sizeof desc, 0, box.width / texel_size, box.height, box.depth > 1 ? box.depth : 0, format, channels};
    gw_array array = 0;
    ok(gw_array_create(&desc, &array));
    return {Memory::array, array, owner_of(gw_array_dispose, array)};
  }

  void copy(const Memory& to, const Memory& from, const Box& box) override {
    const gw_endpoint destination = endpoint(to);
    const gw_endpoint source = endpoint(from);
    const gw_box extent{sizeof extent, GW_EXTENT_BYTES, box.width, box.height, box.depth};
    ok(gw_copy(&destination, &source, &extent, 0));
  }

  uint64_t pointer(const Memory& device) override {
    uint64_t address = 0;
    ok(gw_buffer_get_pointer(device.value, GW_SIDE_DEVICE, &address));
    return address;
  }

  void tally(gw_kernel kernel, uint64_t total, uint64_t raw_stream) override {
    const gw_launch_desc shape{sizeof shape, 1, 1, 1, 1, 1, 1};
    const std::array<gw_argument, 4> arguments{{{GW_ARGUMENT_POINTER, 8, total},
                                                {GW_ARGUMENT_SIGNED, 4, 0},
                                                {GW_ARGUMENT_BITS, 4, std::bit_cast<uint32_t>(3.0F)},
                                                {GW_ARGUMENT_BITS, 4, std::bit_cast<uint32_t>(2.0F)}}};
    gw_stream stream = 0;  // Wrapped for each launch, as the bindings do with a raw stream.
    if (raw_stream != 0) ok(gw_stream_wrap(0, raw_stream, GW_BORROW, &stream));
    ok(gw_kernel_launch(kernel, &shape, arguments.data(), arguments.size(), stream));
    if (raw_stream != 0) ok(gw_stream_dispose(stream));
  }

  std::function<void()> capture(gw_stream stream, const std::function<void()>& work) override {
    gw_graph graph = 0;
    ok(gw_stream_begin_capture(stream));
    work();
    ok(gw_stream_end_capture(stream, &graph));
    return [=, owner = owner_of(gw_graph_dispose, graph)] {
      ok(gw_graph_launch(graph, stream));
      ok(gw_stream_wait(stream));
    };
  }

 private:
  static gw_endpoint endpoint(const Memory& memory) {
    return {.struct_size = sizeof(gw_endpoint),
            .kind = memory.kind == Memory::ordinary ? GW_ENDPOINT_HOST : GW_ENDPOINT_OBJECT,
            .value = memory.value,
            .length = GW_ALL,
            .pitch = memory.pitch};
  }
};

#ifdef WITH_CUDA

void* find_export(const char* name) {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
  void* function = library ? dlsym(library, name) : nullptr;
  if (!function) throw std::runtime_error(std::string("the driver has no ") + name);
  return function;
}

void check(CUresult result, const char* call) {
  if (result != CUDA_SUCCESS) throw std::runtime_error(call + (" gave " + std::to_string(result)));
}

// The second macro sees the name as cuda.h has versioned it.
#define QUOTED(name) #name
#define DRIVER(name)                                                                             \
  [](auto... arguments) {                                                                        \
    static const auto function = reinterpret_cast<decltype(&(name))>(find_export(QUOTED(name))); \
    check(function(arguments...), #name);                                                        \
  }

class PlainDriver final : public Contender {
 public:
  PlainDriver() : Contender("driver") { ok(gw_device_get_raw(current_device(), &context_)); }

  void enter() override { DRIVER(cuCtxSetCurrent)(reinterpret_cast<CUcontext>(context_)); }

  Memory allocate(Memory::Kind kind, uint64_t bytes) override {
    if (kind == Memory::pinned) {
      void* host = nullptr;
      DRIVER(cuMemHostAlloc)(&host, bytes, unsigned{CU_MEMHOSTALLOC_DEVICEMAP});
      return {kind, reinterpret_cast<uint64_t>(host), owner_of(DRIVER(cuMemFreeHost), host), host};
    }
    CUdeviceptr address = 0;
    DRIVER(cuMemAlloc)(&address, bytes);
    return {kind, address, owner_of(DRIVER(cuMemFree), address)};
  }

  Memory allocate_array(const Box& box, uint64_t texel_size) override {
    const auto [format, channels] = texel_of(texel_size);
    const CUDA_ARRAY3D_DESCRIPTOR shape{box.width / texel_size, box.height, box.depth > 1 ? box.depth : 0,
                                        static_cast<CUarray_format>(format), channels};
    CUarray array = nullptr;
    DRIVER(cuArray3DCreate)(&array, &shape);
    return {Memory::array, reinterpret_cast<uint64_t>(array), owner_of(DRIVER(cuArrayDestroy), array)};
  }

  void copy(const Memory& to, const Memory& from, const Box& box) override {
    if (to.kind == Memory::array || from.kind == Memory::array || box.bytes() != box.width) {
      const CUDA_MEMCPY3D copy = describe(to, from, box);
      DRIVER(cuMemcpy3D)(&copy);
    } else if (to.kind == Memory::device) {
      DRIVER(cuMemcpyHtoD)(to.value, reinterpret_cast<void*>(from.value), box.width);
    } else {
      DRIVER(cuMemcpyDtoH)(reinterpret_cast<void*>(to.value), from.value, box.width);
    }
    // These return before the device has the data.
    if (type_of(to) != CU_MEMORYTYPE_HOST && from.kind != Memory::pinned)
      DRIVER(cuStreamSynchronize)(nullptr);
  }

  uint64_t pointer(const Memory& device) override { return device.value; }

  void tally(gw_kernel kernel, uint64_t total, uint64_t raw_stream) override {
    if (kernel != std::exchange(kernel_, kernel)) ok(gw_kernel_get_raw(kernel, &function_));
    int index = 0;
    float add = 3;
    float subtract = 2;
    std::array<void*, 4> arguments{&total, &index, &add, &subtract};
    auto* function = reinterpret_cast<CUfunction>(function_);
    auto* stream = reinterpret_cast<CUstream>(raw_stream);
    DRIVER(cuLaunchKernel)(function, 1U, 1U, 1U, 1U, 1U, 1U, 0U, stream, arguments.data(), nullptr);
  }

  std::function<void()> capture(gw_stream stream, const std::function<void()>& work) override {
    uint64_t raw = 0;
    ok(gw_stream_get_raw(stream, &raw));
    auto* queue = reinterpret_cast<CUstream>(raw);
    CUgraph graph = nullptr;
    CUgraphExec executable = nullptr;
    DRIVER(cuStreamBeginCapture)(queue, CU_STREAM_CAPTURE_MODE_RELAXED);
    work();
    DRIVER(cuStreamEndCapture)(queue, &graph);
    DRIVER(cuGraphInstantiateWithFlags)(&executable, graph, 0ULL);
    DRIVER(cuGraphDestroy)(graph);
    return [=, owner = owner_of(DRIVER(cuGraphExecDestroy), executable)] {
      DRIVER(cuGraphLaunch)(executable, queue);
      DRIVER(cuStreamSynchronize)(queue);
    };
  }

 private:
  static CUmemorytype type_of(const Memory& memory) {
    if (memory.kind == Memory::array) return CU_MEMORYTYPE_ARRAY;
    return memory.kind == Memory::device ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST;
  }

  static CUDA_MEMCPY3D describe(const Memory& to, const Memory& from, const Box& box) {
    return {.srcMemoryType = type_of(from),
            .srcHost = reinterpret_cast<void*>(from.value),
            .srcDevice = from.value,
            .srcArray = reinterpret_cast<CUarray>(from.value),
            .srcPitch = std::max(from.pitch, box.width),
            .srcHeight = box.height,
            .dstMemoryType = type_of(to),
            .dstHost = reinterpret_cast<void*>(to.value),
            .dstDevice = to.value,
            .dstArray = reinterpret_cast<CUarray>(to.value),
            .dstPitch = std::max(to.pitch, box.width),
            .dstHeight = box.height,
            .WidthInBytes = box.width,
            .Height = box.height,
            .Depth = box.depth};
  }

  uint64_t context_ = 0;
  gw_kernel kernel_ = 0;
  uint64_t function_ = 0;
};

#endif

}  // namespace

std::unique_ptr<Contender> open_gangway() { return std::make_unique<Gangway>(); }

#ifdef WITH_CUDA

std::unique_ptr<Contender> open_driver() { return on_gpu() ? std::make_unique<PlainDriver>() : nullptr; }

Memory foreign_stream() {
  CUstream stream = nullptr;
  DRIVER(cuStreamCreate)(&stream, unsigned{CU_STREAM_NON_BLOCKING});
  return {.value = reinterpret_cast<uint64_t>(stream), .owner = owner_of(DRIVER(cuStreamDestroy), stream)};
}

void cycle_driver_pool(uint64_t bytes) {
  // By default the pool gives its memory back at each wait, which nobody who cares for speed leaves so.
  static const bool keeping = [] {
    CUdevice device = 0;
    CUmemoryPool pool = nullptr;
    cuuint64_t threshold = UINT64_MAX;
    DRIVER(cuCtxGetDevice)(&device);
    DRIVER(cuDeviceGetDefaultMemPool)(&pool, device);
    DRIVER(cuMemPoolSetAttribute)(pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &threshold);
    return true;
  }();
  static_cast<void>(keeping);
  CUdeviceptr address = 0;
  DRIVER(cuMemAllocAsync)(&address, bytes, nullptr);
  DRIVER(cuMemFreeAsync)(address, nullptr);
}

#else

std::unique_ptr<Contender> open_driver() { return nullptr; }
Memory foreign_stream() { throw std::runtime_error("this build has no CUDA"); }
void cycle_driver_pool(uint64_t /*bytes*/) { throw std::runtime_error("this build has no CUDA"); }

#endif

}  // namespace bench
