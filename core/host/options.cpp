// What can be tuned of the host device. Nothing here changes how it runs.
#include "host/attributes.hpp"
#include "host/host_device.hpp"
#include "support/arithmetic.hpp"

namespace gw::host {
namespace {

uint64_t first_value(gw_device_option option, int32_t ordinal) {
  switch (option) {
    case GW_OPTION_STACK_BYTES: return kib;
    case GW_OPTION_PRINTF_BYTES: return 8448 * kib;
    case GW_OPTION_HEAP_BYTES: return 8 * mib;
    case GW_OPTION_PENDING_LAUNCHES: return 2048;
    case GW_OPTION_L2_FETCH_BYTES: return 64;
    case GW_OPTION_PERSISTING_L2_BYTES:
    case GW_OPTION_CACHE_CONFIG:
    case GW_OPTION_FLAGS:
    case GW_OPTION_PROFILING:
    case GW_OPTION_RESET_L2: return 0;
    case GW_OPTION_LAZY_LOADING: return 1;               // Eager.
    case GW_OPTION_UUID_LOW: return 0x00796177676e6147;  // "Gangway".
    case GW_OPTION_UUID_HIGH: return static_cast<uint64_t>(ordinal);
    case GW_OPTION_SYNC_DEPTH: break;
  }
  fail(GW_ERROR_NOT_SUPPORTED, CudaResult::unsupported_limit, "option {} is not one that the host device has",
       int32_t{option});
}

}  // namespace

uint64_t HostDevice::option(gw_device_option option) {
  const std::lock_guard lock(mutex_);
  return options_.try_emplace(option, first_value(option, identity.ordinal)).first->second;
}

void HostDevice::set_option(gw_device_option option, uint64_t value) {
  const std::lock_guard lock(mutex_);
  options_.try_emplace(option, first_value(option, identity.ordinal)).first->second = value;
}

int32_t HostDevice::occupancy(Raw function, uint32_t threads, uint32_t shared_bytes, uint32_t) {
  const auto fitting = [&](gw_attribute whole, uint64_t part, uint64_t step) {
    return attribute(whole) / static_cast<int32_t>(round_up(part, step));
  };
  const auto fixed = static_cast<uint64_t>(describe_function(function).static_shared_bytes);
  return std::min({attribute(GW_ATTRIBUTE_BLOCKS_PER_MULTIPROCESSOR),
                   fitting(GW_ATTRIBUTE_THREADS_PER_MULTIPROCESSOR, threads, 32),
                   fitting(GW_ATTRIBUTE_SHARED_MEMORY_PER_MULTIPROCESSOR,
                           fixed + shared_bytes + reserved_shared_bytes, 128)});
}

std::string HostDevice::link(std::span<const LinkInput>, Jit&) {
  fail(GW_ERROR_NOT_SUPPORTED, CudaResult::not_supported,
       "the host device runs no compiled CUDA code, so it links none: compile the sources as one program");
}

}  // namespace gw::host
