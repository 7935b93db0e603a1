// Statuses as exceptions.
#pragma once

#include <gangway/error.h>

#include <stdexcept>

namespace gangway {

/// A failed call that no standard exception describes.
class Error : public std::runtime_error {
 public:
  /// Takes the message and the CUresult of this thread's last failure.
  explicit Error(gw_status status)
      : std::runtime_error(gw_error_get_message()),
        status_(status),
        cuda_result_(gw_error_get_cuda_result()) {}

  /// What the C call returned.
  gw_status status() const noexcept { return status_; }

  /// The CUresult with which the driver refuses the same call, or 0.
  int32_t cuda_result() const noexcept { return cuda_result_; }

 private:
  gw_status status_;
  int32_t cuda_result_;
};

/// Throws for a failed call: std::invalid_argument or std::out_of_range for Gangway's own checks, else Error.
inline void check(gw_status status) {
  if (status == GW_OK) return;
  if (gw_error_get_cuda_result() == 0) {
    if (status == GW_ERROR_INVALID_ARGUMENT) throw std::invalid_argument(gw_error_get_message());
    if (status == GW_ERROR_OUT_OF_RANGE) throw std::out_of_range(gw_error_get_message());
  }
  throw Error(status);
}

}  // namespace gangway
