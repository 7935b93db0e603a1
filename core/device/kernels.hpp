#pragma once

#include <span>
#include <string_view>

#include "device/code.hpp"
#include "device/place.hpp"

namespace gw {

/// The part of a Device that compiles, loads and launches code.
class DeviceKernels {
 public:
  virtual int32_t compiler_version() = 0;
  /// The options name an architecture, as "--gpu-architecture=...", last.
  virtual Compilation compile(const Source& source, std::vector<std::string> options) = 0;
  virtual Raw load_module(std::string_view image) = 0;
  /// 0 if there is none.
  virtual Raw find_function(Raw module, const std::string& name) = 0;
  virtual std::optional<Range> find_variable(Raw module, const std::string& name) = 0;
  virtual FunctionInfo describe_function(Raw function) = 0;
  virtual void allow_dynamic_shared(Raw function, uint32_t bytes) = 0;
  /// Reads the arguments before it returns.
  virtual void launch(Raw function, const LaunchShape& shape, std::span<void*> arguments, Raw stream) = 0;

 protected:
  ~DeviceKernels() = default;
};

}  // namespace gw
