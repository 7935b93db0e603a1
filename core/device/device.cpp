#include "device/device.hpp"

#include "support/scope.hpp"

namespace gw {

void Device::refuse_work() const {
  if (in_stream_callback) {
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::not_permitted,
         "a stream's callback cannot use a device, since the stream waits for it");
  }
  const std::lock_guard lock(losing_);
  fail(GW_ERROR_DEVICE_LOST, first_result_, "device {} is lost until {}. First error: {}", identity.ordinal,
       traits.can_reset ? "it is reset" : "the process restarts", first_cause_);
}

void Device::lose(CudaResult result, const char* cause) noexcept {
  const std::lock_guard lock(losing_);
  if (lost()) return;
  first_result_ = result;
  attempt([&] { first_cause_ = cause; });
  lost_.store(true, std::memory_order_release);
}

}  // namespace gw
