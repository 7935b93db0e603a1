// Memory, streams and contexts that the CUDA runtime or the driver made.
#include <dlfcn.h>

#include <catch2/catch_test_macros.hpp>

#include "support/objects.hpp"

using namespace support;
using Floats = std::vector<float>;

namespace {

/// A CUDA library, whose functions all return 0 for success.
class Library {
 public:
  Library(std::initializer_list<const char*> names) {
    skip_without_gpu();
    for (const char* name : names) {
      if (library_ == nullptr) library_ = dlopen(name, RTLD_NOW);
    }
    if (library_ == nullptr) SKIP(dlerror());
  }

  template <class... Arguments>
  void operator()(const char* name, Arguments... arguments) const {
    INFO(name);
    auto* function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library_, name));
    REQUIRE(function != nullptr);
    REQUIRE(function(arguments...) == 0);
  }

 private:
  void* library_ = nullptr;
};

struct Cuda {
  static constexpr int infer_direction = 4;
  static constexpr size_t size = 3 * sizeof(float);

  Cuda() { runtime("cudaSetDevice", ordinal); }

  void* context() const {
    void* current = nullptr;
    driver("cuCtxGetCurrent", &current);
    return current;
  }

  void write(uint64_t memory, const Floats& values) const {
    runtime("cudaMemcpy", memory, values.data(), size, infer_direction);
    runtime("cudaDeviceSynchronize");
  }

  Floats read(uint64_t memory) const {
    Floats values(3);
    runtime("cudaMemcpy", values.data(), memory, size, infer_direction);
    return values;
  }

  Library driver{"libcuda.so.1"}, runtime{"libcudart.so.13", "libcudart.so.12"};
  int ordinal = get(gw_device_get_info, current_device()).ordinal;
  Handle twice = kernel_of(R"(extern "C" __global__ void twice(float* x) { x[threadIdx.x] *= 2; })", "twice");
};

}  // namespace

TEST_CASE_METHOD(Cuda, "Gangway borrows memory from the CUDA runtime") {
  uint64_t memory = 0;
  runtime("cudaMalloc", &memory, size);
  write(memory, {1, 2, 3});
  void* const before = context();

  gw_buffer_desc desc = GW_INIT(gw_buffer_desc);
  desc.count = 3;
  desc.element_size = sizeof(float);
  gw_buffer buffer = 0;
  ok(gw_buffer_wrap(&desc, memory, GW_BORROW, &buffer));
  ok(launch(twice, shape({}, {3}), {{GW_ARGUMENT_OBJECT, 0, buffer}}, make_stream()));
  ok(gw_buffer_dispose(buffer));  // Waits for the kernel, and frees nothing.

  CHECK(context() == before);
  CHECK(read(memory) == Floats{2, 4, 6});
  runtime("cudaFree", memory);
}

TEST_CASE_METHOD(Cuda, "Gangway borrows pinned memory from the CUDA runtime") {
  float* memory = nullptr;
  runtime("cudaMallocHost", &memory, size);
  const gw_buffer_desc desc{.struct_size = sizeof desc, .memory = GW_MEMORY_PINNED, .count = size};
  Handle buffer = make(gw_buffer_wrap, &desc, reinterpret_cast<uintptr_t>(memory), GW_BORROW);
  upload(buffer, Floats{1, 2, 3});
  ok(launch(twice, shape({}, {3}), {arg(buffer)}));
  buffer.reset();
  CHECK(Floats(memory, memory + 3) == Floats{2, 4, 6});
  runtime("cudaFreeHost", memory);
}

TEST_CASE_METHOD(Cuda, "Gangway's work takes its place in a borrowed stream") {
  constexpr unsigned non_blocking = 1;
  uint64_t raw = 0;
  runtime("cudaStreamCreateWithFlags", &raw, non_blocking);
  const Handle source = buffer_of(Floats{1, 2, 3});
  Handle buffer = buffer_of(Floats(3)), stream = make(gw_stream_wrap, 0, raw, GW_BORROW);
  CHECK(get(gw_stream_get_desc, stream).flags == GW_STREAM_NON_BLOCKING);
  const uint64_t memory = get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE);
  {
    const Stall stall(stream);
    runtime("cudaMemcpyAsync", memory, get(gw_buffer_get_pointer, source, GW_SIDE_DEVICE), size,
            infer_direction, raw);
    ok(launch(twice, shape({}, {3}), {arg(buffer)}, stream));
  }
  // The stream is still its owner's to use and destroy, and the buffer still knows of its work there.
  stream.reset();
  runtime("cudaStreamSynchronize", raw);
  runtime("cudaStreamDestroy", raw);
  CHECK(download<float>(buffer) == Floats{2, 4, 6});
  buffer.reset();
  ok(gw_memory_trim(current_device()));
}

TEST_CASE_METHOD(Cuda, "a pointer from a private context works, or the error says why") {
  int device = 0;
  void* own = nullptr;
  uint64_t memory = 0;
  driver("cuDeviceGet", &device, ordinal);
  driver("cuCtxCreate_v2", &own, 0U, device);
  driver("cuMemAlloc_v2", &memory, size);
  driver("cuMemcpyHtoD_v2", memory, Floats{1, 2, 3}.data(), size);
  driver("cuCtxSynchronize");

  const gw_buffer_desc desc{.struct_size = sizeof desc, .count = size};
  gw_buffer wrapped = 0;
  if (gw_buffer_wrap(&desc, memory, GW_BORROW, &wrapped) == GW_OK) {
    const Handle buffer(wrapped);
    ok(launch(twice, shape({}, {3}), {arg(buffer)}));
    CHECK(download<float>(buffer) == Floats{2, 4, 6});
  } else {
    CHECK(mentions(gw_error_get_message(), "context"));
  }
  CHECK(context() == own);
  driver("cuMemFree_v2", memory);
  driver("cuCtxDestroy_v2", own);
}
