// The copies and fills of a GPU.
#include <cstring>

#include "cuda/cuda_device.hpp"
#include "services/spin.hpp"
#include "support/arithmetic.hpp"

namespace gw::cuda {
namespace {

CUmemorytype type_of(const Place& place) {
  return place.kind == Place::array ? CU_MEMORYTYPE_ARRAY
         : place.on_host()          ? CU_MEMORYTYPE_HOST
                                    : CU_MEMORYTYPE_DEVICE;
}

/// The driver reads only the address that a side's type names.
CUDA_MEMCPY3D describe_copy(const Place& to, const Place& from, const Extent& extent) {
  return {.srcXInBytes = from.origin.x,
          .srcY = from.origin.y,
          .srcZ = from.origin.z,
          .srcMemoryType = type_of(from),
          .srcHost = pointer_to<void>(from.address),
          .srcDevice = from.address,
          .srcArray = as<CUarray>(from.address),
          .srcPitch = from.pitch,
          .srcHeight = from.rows,
          .dstXInBytes = to.origin.x,
          .dstY = to.origin.y,
          .dstZ = to.origin.z,
          .dstMemoryType = type_of(to),
          .dstHost = pointer_to<void>(to.address),
          .dstDevice = to.address,
          .dstArray = as<CUarray>(to.address),
          .dstPitch = to.pitch,
          .dstHeight = to.rows,
          .WidthInBytes = extent.width,
          .Height = extent.height,
          .Depth = extent.depth};
}

/// The driver makes the caller wait for a copy within the host, but queues one from mapped memory.
Place as_device(Place place) {
  if (place.kind == Place::pinned)
    place = {Place::device, place.mapped, place.mapped, place.pitch, place.rows};
  return place;
}

void run(CudaDevice& device, CopyKernels::Launch& kernel, Raw stream) {
  std::array<void*, 1> arguments{&kernel.copy.job};
  device.launch(kernel.function, kernel.copy.shape, arguments, stream);
}

}  // namespace

void CudaDevice::copy(const Place& to, const Place& from, const Extent& extent, Raw raw_stream) {
  if (to.kind == Place::pinned && from.kind == Place::pinned)
    return copy(as_device(to), as_device(from), extent, raw_stream);
  const Turn turn(copying_);
  if (auto kernel = copy_kernels_.plan(to, from, extent)) return run(*this, *kernel, raw_stream);
  auto* stream = as<CUstream>(raw_stream);
  const auto copy_box = [&](const DriverCopy& part) {
    const CUDA_MEMCPY3D box = describe_copy(part.to, part.from, part.extent);
    recording_ ? record_node(box) : call(driver_.Memcpy3DAsync, &box, stream);
  };
  if (to.kind == Place::array || from.kind == Place::array) {
    std::ranges::for_each(plan_array_copy(to, from, extent), copy_box);
  } else if (extent.bytes() != extent.width || recording_) {
    copy_box({to, from, extent});
  } else if (from.on_host()) {
    call(driver_.MemcpyHtoDAsync, to.address, pointer_to<void>(from.address), extent.width, stream);
  } else if (to.on_host()) {
    call(driver_.MemcpyDtoHAsync, pointer_to<void>(to.address), from.address, extent.width, stream);
  } else {
    call(driver_.MemcpyDtoDAsync, to.address, from.address, extent.width, stream);
  }
}

void CudaDevice::fill(const Place& to, const Extent& extent, std::span<const std::byte> pattern,
                      Raw raw_stream) {
  // The driver has no memset for an array, and none that reaches past one slice.
  if (to.kind == Place::array || (extent.depth > 1 && copy_kernels_.enabled())) {
    if (auto kernel = copy_kernels_.plan_fill(to, extent, pattern)) return run(*this, *kernel, raw_stream);
  }
  auto* stream = as<CUstream>(raw_stream);
  const auto set = [&](auto word, const auto& run, const auto& rows) {
    std::memcpy(&word, pattern.data(), sizeof word);
    const size_t count = extent.width / sizeof word;
    for (uint64_t z = 0; z < extent.depth; ++z) {
      const CUdeviceptr slice = to.device_address() + to.distance({0, 0, z});
      if (recording_) {
        record_node(CUDA_MEMSET_NODE_PARAMS{slice, to.pitch, word, sizeof word, count, extent.height});
      } else if (extent.height == 1) {
        call(run, slice, word, count, stream);
      } else {
        call(rows, slice, to.pitch, word, count, extent.height, stream);
      }
    }
  };
  if (pattern.size() == 1) set(uint8_t{}, driver_.MemsetD8Async, driver_.MemsetD2D8Async);
  if (pattern.size() == 2) set(uint16_t{}, driver_.MemsetD16Async, driver_.MemsetD2D16Async);
  if (pattern.size() == 4) set(uint32_t{}, driver_.MemsetD32Async, driver_.MemsetD2D32Async);
}

bool CudaDevice::fills_array(Raw array) {
  return copy_kernels_.enabled() && copy_kernels_.has_surface(array);
}

void CudaDevice::copy_runs(const Place& to, const Place& from, std::span<const Range> runs, Raw stream) {
  if (!copy_kernels_.enabled()) return Device::copy_runs(to, from, runs, stream);
  RunsPlan plan = plan_runs(to, from, runs);
  for (auto& [shape, job] : plan.launches) {
    std::array<void*, 1> arguments{&job};
    launch(copy_kernels_.runs_function(), shape, arguments, stream);
  }
  Device::copy_runs(to, from, plan.for_driver, stream);
}

}  // namespace gw::cuda
