// Lets a test act as another user of the driver, on the fake driver and on a GPU.
#pragma once

#include <cuda.h>
#include <cudaTypedefs.h>

#include <catch2/catch_test_macros.hpp>

#include "driver/fakes.hpp"
#include "support/objects.hpp"
#include "support/process.hpp"

#define CU(name, version) support::driver_entry<PFN_cu##name##_v##version>("cu" #name, version)

namespace support {

using Ints = std::vector<int32_t>;

/// Null on a GPU.
inline fake::Control* fake_driver = nullptr;

template <class Function>
Function driver_entry(const char* name, int version) {
  void* look_up = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress_v2");
  void* function = nullptr;
  CUdriverProcAddressQueryResult status{};
  reinterpret_cast<PFN_cuGetProcAddress_v12000>(look_up)(name, &function, version,
                                                         CU_GET_PROC_ADDRESS_LEGACY_STREAM, &status);
  expect(function != nullptr);
  return reinterpret_cast<Function>(function);
}

inline void succeeds(CUresult result, Where where = Where::current()) {
  expect(result == CUDA_SUCCESS, where);
}

/// Runs `work` in a new process, with the device current.
inline void on_fake_driver(const std::function<void()>& work) {
  in_new_process([&] {
    fake_driver = &fake::install();
    ok(gw_device_set_current(current_device()));
    work();
  });
}

inline void on_both_drivers(const std::function<void()>& work) {
  SECTION("on the fake driver") { on_fake_driver(work); }
  SECTION("on a GPU") {
    in_new_process([&] {
      skip_without_gpu();
      expect(!mentions(get(gw_device_get_name, current_device()), "fake"));
      ok(gw_device_set_current(current_device()));
      work();
    });
  }
}

/// The fake driver's one kernel, for one thread.
inline Handle move_kernel() {
  return kernel_of(R"(extern "C" __global__ void move(int* to, const int* from, int count) {
    for (int i = 0; i < count; ++i) to[i] = from[i];
  })",
                   "move");
}

inline CUstream foreign_stream(unsigned flags = CU_STREAM_NON_BLOCKING) {
  CUstream stream = nullptr;
  succeeds(CU(StreamCreateWithPriority, 5050)(&stream, flags, 0));
  return stream;
}

inline Handle borrow(CUstream stream) {
  return make(gw_stream_wrap, 0, reinterpret_cast<uint64_t>(stream), GW_BORROW);
}

/// Zeros that the driver has pinned for someone else.
inline int32_t* foreign_pinned(uint64_t count) {
  void* memory = nullptr;
  succeeds(CU(MemHostAlloc, 2020)(&memory, 4 * count, CU_MEMHOSTALLOC_DEVICEMAP));
  std::fill_n(static_cast<int32_t*>(memory), count, 0);
  return static_cast<int32_t*>(memory);
}

}  // namespace support
