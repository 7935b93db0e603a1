// What can be tuned of a GPU and of its kernels.
#include <bit>

#include "cuda/cuda_device.hpp"

namespace gw::cuda {

uint64_t CudaDevice::option(gw_device_option option) {
  switch (option) {
    case GW_OPTION_CACHE_CONFIG: {
      CUfunc_cache config{};
      call(driver_.CtxGetCacheConfig, &config);
      return config;
    }
    case GW_OPTION_FLAGS: {
      unsigned flags = 0;
      int active = 0;
      driver_.require(driver_.DevicePrimaryCtxGetState, device_, &flags, &active);
      return flags;
    }
    case GW_OPTION_LAZY_LOADING: {
      CUmoduleLoadingMode mode{};
      driver_.require(driver_.ModuleGetLoadingMode, &mode);
      return mode;
    }
    case GW_OPTION_UUID_LOW:
    case GW_OPTION_UUID_HIGH: {
      CUuuid uuid{};
      driver_.require(driver_.DeviceGetUuid, &uuid, device_);
      return std::bit_cast<std::array<uint64_t, 2>>(uuid)[option == GW_OPTION_UUID_LOW ? 0 : 1];
    }
    default: {
      size_t value = 0;
      call(driver_.CtxGetLimit, &value, static_cast<CUlimit>(option));
      return value;
    }
  }
}

void CudaDevice::set_option(gw_device_option option, uint64_t value) {
  switch (option) {
    case GW_OPTION_CACHE_CONFIG: return call(driver_.CtxSetCacheConfig, static_cast<CUfunc_cache>(value));
    case GW_OPTION_FLAGS:
      return driver_.require(driver_.DevicePrimaryCtxSetFlags, device_, static_cast<unsigned>(value));
    case GW_OPTION_PROFILING: return call(value != 0 ? driver_.ProfilerStart : driver_.ProfilerStop);
    case GW_OPTION_RESET_L2: return call(driver_.CtxResetPersistingL2Cache);
    default: return call(driver_.CtxSetLimit, static_cast<CUlimit>(option), size_t{value});
  }
}

int32_t CudaDevice::function_attribute(Raw function, gw_kernel_attribute attribute) {
  int value = 0;
  call(driver_.FuncGetAttribute, &value, static_cast<CUfunction_attribute>(attribute),
       as<CUfunction>(function));
  return value;
}

void CudaDevice::set_function_attribute(Raw function, gw_kernel_attribute attribute, int32_t value) {
  if (attribute == GW_KERNEL_CACHE_CONFIG)
    return call(driver_.FuncSetCacheConfig, as<CUfunction>(function), static_cast<CUfunc_cache>(value));
  call(driver_.FuncSetAttribute, as<CUfunction>(function), static_cast<CUfunction_attribute>(attribute),
       value);
}

int32_t CudaDevice::occupancy(Raw function, uint32_t threads, uint32_t shared_bytes, uint32_t flags) {
  int blocks = 0;
  call(driver_.OccupancyMaxActiveBlocksPerMultiprocessorWithFlags, &blocks, as<CUfunction>(function),
       static_cast<int>(threads), size_t{shared_bytes}, flags);
  return blocks;
}

}  // namespace gw::cuda
