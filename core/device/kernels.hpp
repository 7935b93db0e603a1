#pragma once

#include <span>
#include <string_view>

#include "device/code.hpp"
#include "device/jit.hpp"
#include "device/place.hpp"

namespace gw {

/// The part of a Device that compiles, loads and launches code.
class DeviceKernels {
 public:
  virtual int32_t compiler_version() = 0;
  /// Ascending, each as in 90.
  virtual std::vector<int32_t> compiler_architectures() = 0;
  /// The options name an architecture, as "--gpu-architecture=...", last.
  virtual Compilation compile(const Source& source, std::vector<std::string> options) = 0;
  /// Gives a cubin.
  virtual std::string link(std::span<const LinkInput> inputs, Jit& jit) = 0;
  virtual Raw load_module(std::string_view image, Jit& jit) = 0;
  /// In any order. Empty if the driver is too old to tell.
  virtual std::optional<std::vector<std::string>> list_functions(Raw module) = 0;
  /// 0 if there is none.
  virtual Raw find_function(Raw module, const std::string& name) = 0;
  virtual std::optional<Range> find_variable(Raw module, const std::string& name) = 0;
  virtual FunctionInfo describe_function(Raw function) = 0;
  virtual void allow_dynamic_shared(Raw function, uint32_t bytes) = 0;
  virtual int32_t function_attribute(Raw function, gw_kernel_attribute attribute) = 0;
  virtual void set_function_attribute(Raw function, gw_kernel_attribute attribute, int32_t value) = 0;
  /// The blocks that one multiprocessor runs at once, of a size that the function can be launched with.
  virtual int32_t occupancy(Raw function, uint32_t threads, uint32_t shared_bytes, uint32_t flags) = 0;
  /// Reads the arguments before it returns.
  virtual void launch(Raw function, const LaunchShape& shape, std::span<void*> arguments, Raw stream) = 0;

 protected:
  ~DeviceKernels() = default;
};

}  // namespace gw
