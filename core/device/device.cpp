#include "device/device.hpp"

#include "support/process.hpp"
#include "support/scope.hpp"

namespace gw {

void Device::check_alive() const {
  if (in_stream_callback) {
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::not_permitted,
         "a stream's callback cannot use a device, since the stream waits for it");
  }
  if (!lost()) return;
  fail(GW_ERROR_DEVICE_LOST, first_result_, "device {} is lost until the process restarts. First error: {}",
       identity.ordinal, first_cause_);
}

void Device::lose(CudaResult result, const char* cause) noexcept {
  std::call_once(losing_, [&] {
    first_result_ = result;
    attempt([&] { first_cause_ = cause; });
    lost_.store(true, std::memory_order_release);
  });
}

}  // namespace gw
