#include "cuda/open.hpp"

#include "cuda/cuda_device.hpp"
#include "platform/toolkit.hpp"

namespace gw::cuda {

Gpus open_gpus() {
  const Library library(driver_library_name());
  if (!library && library.absent()) return {.why_none = "no CUDA driver was found (" + library.error() + ")"};
  if (!library)
    fail(GW_ERROR_NO_DEVICE, CudaResult::not_initialized, "the CUDA driver does not load: {}",
         library.error());

  int count = 0;
  const CUresult started = Driver::start(library);
  if (started == CUDA_ERROR_STUB_LIBRARY)
    return {.why_none = library.path().string() + " is only the toolkit's stub"};
  if (started == CUDA_ERROR_NO_DEVICE) return {.why_none = "the CUDA driver finds no GPU"};
  static const Driver& driver = *new Driver(library);
  if (started != CUDA_SUCCESS) {
    fail(GW_ERROR_NO_DEVICE, static_cast<CudaResult>(started), "the CUDA driver does not start: {}",
         driver.describe(started, "cuInit"));
  }
  driver.require(driver.DeviceGetCount, &count);

  Gpus gpus{.why_none = "the CUDA driver finds no GPU"};
  for (int ordinal = 0; ordinal < count; ++ordinal)
    gpus.devices.push_back(std::make_unique<CudaDevice>(driver, ordinal));
  return gpus;
}

}  // namespace gw::cuda
