// What the tests of the C API share.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <chrono>
#include <string>
#include <thread>

#include "support/objects.hpp"
#include "support/process.hpp"

namespace support {

using Floats = std::vector<float>;
using Ints = std::vector<int32_t>;

inline constexpr uint64_t KiB = 1024;
inline constexpr uint64_t MiB = 1024 * KiB;
inline constexpr uint64_t GiB = 1024 * MiB;

inline const Refusal invalid_value{GW_ERROR_INVALID_ARGUMENT, 1};
inline const Refusal outside_device_memory{GW_ERROR_OUT_OF_RANGE, 1};
inline const Refusal outside_host_memory{GW_ERROR_OUT_OF_RANGE, 0};

/// One source for all, since each compile for the host device takes about a second.
inline constexpr const char* test_source = R"(
__constant__ int offset;
__device__ int counter = 5;
struct Mixed { bool on; double weight; short code; };

#define INDEX(count) const int i = blockIdx.x * blockDim.x + threadIdx.x; if (i >= count) return
#define CELL const int x = threadIdx.x, y = threadIdx.y, z = threadIdx.z, cell = x + 10 * y + 100 * z
#define FLAT (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z))

extern "C" {
__global__ void add(const float* a, const float* b, float* sum, int count) { INDEX(count); sum[i] = a[i] + b[i]; }
__global__ void add_one(int* values, int count) { INDEX(count); ++values[i]; }
__global__ void move(int* to, const int* from, int count) { INDEX(count); to[i] = from[i]; }
__global__ void advance() { counter += offset; }
__global__ void fault() { __trap(); }
__global__ void spin(volatile int* flag, long long turns) { while (*flag == 0 && --turns > 0) {} }
__global__ void bools(bool a, bool b, int* out, int c) { out[0] = a; out[1] = b; out[2] = c; }
__global__ void integers(long long* out, signed char a, unsigned short b, int c, unsigned d, long long e) {
  out[0] = a; out[1] = b; out[2] = c; out[3] = d; out[4] = e;
}
__global__ void reals(double* out, float a, double b) { out[0] = a; out[1] = b; }
__global__ void mixed(double* out, Mixed m) { out[0] = m.on; out[1] = m.weight; out[2] = m.code; }
__global__ void visit(int* visits) {
  const int block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  visits[block * blockDim.x * blockDim.y * blockDim.z + FLAT] += 1;
}
__global__ void last_shared(int* out, int count) {
  extern __shared__ int shared[];
  shared[count - 1] = count;
  *out = *(volatile int*)&shared[count - 1];
}

__global__ void stamp_uint8(cudaSurfaceObject_t s) { CELL; surf3Dwrite((unsigned char)cell, s, x, y, z); }
__global__ void stamp_float(cudaSurfaceObject_t s) { CELL; surf3Dwrite((float)cell, s, 4 * x, y, z); }
__global__ void stamp_float4(cudaSurfaceObject_t s) {
  CELL;
  surf3Dwrite(make_float4(cell, cell, cell, cell), s, 16 * x, y, z);
}
__global__ void read_surface(float* out, cudaSurfaceObject_t s) {
  out[FLAT] = surf3Dread<float>(s, 4 * threadIdx.x, threadIdx.y, threadIdx.z);
}

#define CENTRE threadIdx.x + .5f, threadIdx.y + .5f, threadIdx.z + .5f
__global__ void sample_uint8(float* out, cudaTextureObject_t t) { out[FLAT] = tex3D<unsigned char>(t, CENTRE); }
__global__ void sample_float(float* out, cudaTextureObject_t t) { out[FLAT] = tex3D<float>(t, CENTRE); }
__global__ void sample_float4(float* out, cudaTextureObject_t t) { out[FLAT] = tex3D<float4>(t, CENTRE).w; }
__global__ void sample_at(float* out, cudaTextureObject_t t, float x, float y) { *out = tex2D<float>(t, x, y); }
__global__ void fetch(float* out, cudaTextureObject_t t) { out[FLAT] = tex1Dfetch<float>(t, FLAT); }
})";

inline Handle test_kernel(const char* name, gw_device device = current_device()) {
  return kernel_of(test_source, name, device);
}

/// At least `count` threads.
inline gw_launch_desc threads(uint64_t count) {
  return shape({static_cast<uint32_t>(count / 128 + 1)}, {128});
}

/// Lets a stream go on once the test has had time to start a call that must wait for it.
[[nodiscard]] inline std::jthread release_soon(Stall& stall) {
  return std::jthread([&stall] {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    stall.release();
  });
}

/// Queues `work`, which must outlive the call.
template <class Work>
void add_callback(gw_stream stream, Work& work) {
  ok(gw_stream_add_callback(
      stream, [](gw_status status, void* context) { (*static_cast<Work*>(context))(status); }, &work));
}

/// For large vectors, which Catch2 would print whole.
template <class T>
bool same(const std::vector<T>& left, const std::vector<T>& right) {
  return left == right;
}

/// Changes a setting for one scope.
class ScopedSetting {
 public:
  ScopedSetting(gw_setting setting, uint64_t value) : setting_(setting), old_(get(gw_setting_get, setting)) {
    ok(gw_setting_set(setting, value));
  }
  ~ScopedSetting() { gw_setting_set(setting_, old_); }

 private:
  gw_setting setting_;
  uint64_t old_;
};

/// Collects what is logged during one scope.
class Log {
 public:
  Log() {
    current_device();  // The choice of a device may log a notice.
    const auto append = [](gw_log_level, const char* message, void* text) {
      *static_cast<std::string*>(text) += message;
    };
    ok(gw_log_set_callback(append, &text));
  }
  ~Log() { gw_log_set_callback(nullptr, nullptr); }

  std::string text;
};

}  // namespace support
