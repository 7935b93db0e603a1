#pragma once

#include <gangway/values.h>

#include <cstdint>
#include <format>
#include <stdexcept>
#include <string>
#include <utility>

namespace gw {

/// The driver's numbers for what core and the host device refuse as it would.
enum class CudaResult : int32_t {
  none = 0,
  invalid_value = 1,
  out_of_memory = 2,
  not_initialized = 3,
  no_device = 100,
  invalid_device = 101,
  invalid_image = 200,
  invalid_context = 201,
  already_mapped = 208,
  no_binary_for_gpu = 209,
  not_mapped = 211,
  not_mapped_as_array = 212,
  not_mapped_as_pointer = 213,
  unsupported_limit = 215,
  peer_unsupported = 217,
  invalid_graphics_context = 219,
  file_not_found = 301,
  invalid_handle = 400,
  illegal_state = 401,
  not_found = 500,
  not_ready = 600,
  illegal_address = 700,
  launch_out_of_resources = 701,
  peer_already_enabled = 704,
  peer_not_enabled = 705,
  assertion = 710,
  already_registered = 712,
  misaligned_address = 716,
  launch_failed = 719,
  cooperative_too_large = 720,
  not_permitted = 800,
  not_supported = 801,
  capture_unsupported = 900,
  capture_invalidated = 901,
  capture_merge = 902,
  capture_unmatched = 903,
  capture_unjoined = 904,
  capture_isolation = 905,
  capture_implicit = 906,
  captured_event = 907,
  graph_update_failure = 910,
};

/// NVRTC's, which GW_ERROR_COMPILATION carries in the same place.
inline constexpr CudaResult nvrtc_invalid_program{4};
inline constexpr CudaResult nvrtc_invalid_option{5};
inline constexpr CudaResult nvrtc_compilation{6};
inline constexpr CudaResult nvrtc_expression_after_compilation{8};
inline constexpr CudaResult nvrtc_name_before_compilation{9};
inline constexpr CudaResult nvrtc_expression_not_valid{10};

class Error : public std::runtime_error {
 public:
  Error(gw_status status, const std::string& message, CudaResult result = CudaResult::none)
      : std::runtime_error(message), status_(status), result_(result) {}

  gw_status status() const { return status_; }
  CudaResult result() const { return result_; }

 private:
  gw_status status_;
  CudaResult result_;
};

[[noreturn]] void throw_error(gw_status status, CudaResult result, std::string_view format,
                              std::format_args arguments);

/// Fails a call that the driver refuses too, with the driver's result.
template <class... Args>
[[noreturn]] void fail(gw_status status, CudaResult result, std::format_string<const Args&...> format,
                       const Args&... arguments) {
  throw_error(status, result, format.get(), std::make_format_args(arguments...));
}

/// Fails a call by a check that is Gangway's alone.
template <class... Args>
[[noreturn]] void fail(gw_status status, std::format_string<const Args&...> format,
                       const Args&... arguments) {
  throw_error(status, CudaResult::none, format.get(), std::make_format_args(arguments...));
}

/// Runs `action`, and gives false instead of failing if the device had no memory for it.
template <class Action>
bool if_memory_allows(Action&& action) {
  try {
    std::forward<Action>(action)();
    return true;
  } catch (const Error& error) {
    if (error.status() != GW_ERROR_OUT_OF_MEMORY) throw;
    return false;
  }
}

/// Fails as the driver does on an invalid value.
template <class... Args>
[[noreturn]] void refuse(std::format_string<const Args&...> format, const Args&... arguments) {
  throw_error(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_value, format.get(),
              std::make_format_args(arguments...));
}

}  // namespace gw
