// Gangway beside another user of the driver: on the fake driver, and on a GPU.
#include <cuda.h>
#include <cudaTypedefs.h>

#include <catch2/catch_test_macros.hpp>

#include "driver/fakes.hpp"
#include "support/objects.hpp"
#include "support/process.hpp"

using namespace support;

#define CU(name, version) entry<PFN_cu##name##_v##version>("cu" #name, version)

namespace {

using Ints = std::vector<int32_t>;

const fake::Control* fake_driver = nullptr;

template <class Function>
Function entry(const char* name, int version) {
  void* look_up = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress_v2");
  void* function = nullptr;
  CUdriverProcAddressQueryResult status{};
  reinterpret_cast<PFN_cuGetProcAddress_v12000>(look_up)(name, &function, version,
                                                         CU_GET_PROC_ADDRESS_LEGACY_STREAM, &status);
  expect(function != nullptr);
  return reinterpret_cast<Function>(function);
}

void succeeds(CUresult result, Where where = Where::current()) { expect(result == CUDA_SUCCESS, where); }

CUcontext current_context() {
  CUcontext context = nullptr;
  succeeds(CU(CtxGetCurrent, 4000)(&context));
  return context;
}

void on_both_drivers(const std::function<void()>& work) {
  SECTION("on the fake driver") {
    in_new_process([&] {
      fake_driver = &fake::install();
      current_device();
      work();
    });
  }
  SECTION("on a GPU") {
    in_new_process([&] {
      skip_without_gpu();
      work();
    });
  }
}

gw_status wrap(CUdeviceptr address, uint64_t bytes, gw_ownership ownership, gw_buffer* buffer) {
  const gw_buffer_desc desc{.struct_size = sizeof desc, .count = bytes};
  return gw_buffer_wrap(&desc, address, ownership, buffer);
}

bool is_allocated(CUdeviceptr address) {
  unsigned type = 0;
  CUpointer_attribute attribute = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  void* value = &type;
  succeeds(CU(PointerGetAttributes, 7000)(1, &attribute, &value, address));
  return type != 0;
}

}  // namespace

TEST_CASE("only the calls that say so change the thread's current context") {
  on_both_drivers([] {
    const auto work = [] {
      const Bytes values = random_bytes(3 << 20);
      expect(download<uint8_t>(buffer_of(values)) == values);
      make(gw_surface_create, float_array(2, 2));
      ok(gw_memory_trim(0));
    };
    work();
    expect(current_context() == nullptr);

    CUcontext own = nullptr;
    succeeds(CU(CtxCreate, 3020)(&own, 0, 0));
    work();
    expect(current_context() == own);
    ok(gw_device_push_current(current_device()));
    expect(reinterpret_cast<uint64_t>(current_context()) == get(gw_device_get_raw, current_device()));
    ok(gw_device_pop_current());
    expect(current_context() == own);
  });
}

TEST_CASE("foreign memory is checked against its size, and freed only by an owner") {
  on_both_drivers([] {
    ok(gw_device_set_current(current_device()));
    CUdeviceptr address = 0;
    succeeds(CU(MemAlloc, 3020)(&address, 8));
    gw_buffer refused_buffer = 0;
    expect(wrap(address, 12, GW_OWN, &refused_buffer) == GW_ERROR_OUT_OF_RANGE);
    expect(fill(endpoint(GW_ENDPOINT_POINTER, address + 4), bytes(8), 0) == GW_ERROR_OUT_OF_RANGE);
    ok(fill(endpoint(GW_ENDPOINT_POINTER, address), bytes(8), 3));

    expect(download<int32_t>(make(wrap, address, GW_ALL, GW_BORROW)) == Ints{3, 3});
    ok(gw_memory_trim(0));
    expect(is_allocated(address));
    make(wrap, address, 8, GW_OWN);
    ok(gw_memory_trim(0));
    expect(!is_allocated(address));
  });
}

TEST_CASE("managed memory serves as host memory at any size") {
  on_both_drivers([] {
    ok(gw_device_set_current(current_device()));
    for (const uint64_t size : {16, 3 << 20}) {
      CUdeviceptr address = 0;
      succeeds(CU(MemAllocManaged, 6000)(&address, size, CU_MEM_ATTACH_GLOBAL));
      auto* managed = reinterpret_cast<uint8_t*>(address);
      const Bytes values = random_bytes(size);
      ok(copy(host(managed, size), object(buffer_of(values)), bytes(size)));
      expect(std::equal(values.begin(), values.end(), managed));
    }
  });
}

TEST_CASE("memory and streams of a private context are refused with the reason") {
  on_both_drivers([] {
    CUcontext own = nullptr;
    CUdeviceptr address = 0;
    CUstream stream = nullptr;
    succeeds(CU(CtxCreate, 3020)(&own, 0, 0));
    succeeds(CU(MemAlloc, 3020)(&address, 8));
    succeeds(CU(StreamCreateWithPriority, 5050)(&stream, 0, 0));
    gw_handle handle = 0;
    expect(wrap(address, 8, GW_BORROW, &handle) != GW_OK && mentions(gw_error_get_message(), "context"));
    expect(gw_stream_wrap(0, reinterpret_cast<uint64_t>(stream), GW_BORROW, &handle) != GW_OK &&
           mentions(gw_error_get_message(), "context"));
  });
}

TEST_CASE("a foreign array is described, and destroyed only by an owner") {
  on_both_drivers([] {
    ok(gw_device_set_current(current_device()));
    CUarray raw = nullptr;
    const CUDA_ARRAY3D_DESCRIPTOR shape{2, 1, 2, CU_AD_FORMAT_SIGNED_INT16, 2, 0};
    succeeds(CU(Array3DCreate, 3020)(&raw, &shape));
    const Ints values{1, 2, 3, 4};
    upload(make(gw_array_wrap, 0, reinterpret_cast<uint64_t>(raw), GW_BORROW), values);
    ok(gw_memory_trim(0));

    Handle owner = make(gw_array_wrap, 0, reinterpret_cast<uint64_t>(raw), GW_OWN);
    const gw_array_info info = get(gw_array_get_info, owner);
    expect(info.depth == 2 && info.format == GW_FORMAT_INT16 && info.channels == 2 &&
           info.ownership == GW_OWN);
    expect(download<int32_t>(owner) == values);
    owner.reset();
    ok(gw_memory_trim(0));
    if (fake_driver == nullptr) return;
    const int without = fake_driver->live_objects();
    succeeds(CU(Array3DCreate, 3020)(&raw, &shape));
    make(gw_array_wrap, 0, reinterpret_cast<uint64_t>(raw), GW_OWN);
    ok(gw_memory_trim(0));
    expect(fake_driver->live_objects() == without);
  });
}

TEST_CASE("the driver takes Gangway's raw values, and memory is not reused under its work") {
  on_both_drivers([] {
    ok(gw_device_set_current(current_device()));
    const Handle stream = make_stream();
    auto* raw_stream = reinterpret_cast<CUstream>(get(gw_stream_get_raw, stream));
    Handle from = buffer_of(Ints{7});
    const Handle to = device_buffer(4);
    succeeds(CU(MemcpyDtoDAsync, 3020)(get(gw_buffer_get_pointer, to, GW_SIDE_DEVICE),
                                       get(gw_buffer_get_pointer, from, GW_SIDE_DEVICE), 4, raw_stream));
    from.reset();
    const Handle other = buffer_of(Ints{9});
    ok(gw_stream_wait(stream));
    expect(download<int32_t>(to) == Ints{7});
  });
}

TEST_CASE("a borrowed stream may be destroyed while work on it is remembered") {
  on_both_drivers([] {
    ok(gw_device_set_current(current_device()));
    CUstream raw = nullptr;
    succeeds(CU(StreamCreateWithPriority, 5050)(&raw, CU_STREAM_NON_BLOCKING, 0));
    const Handle buffer = buffer_of(Ints{1});
    ok(fill(object(buffer), bytes(4), 2,
            make(gw_stream_wrap, 0, reinterpret_cast<uint64_t>(raw), GW_BORROW)));
    succeeds(CU(StreamDestroy, 4000)(raw));
    expect(download<int32_t>(buffer) == Ints{2});
  });
}
