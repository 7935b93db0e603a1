// What compilers and launches exchange with core.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "device/regions.hpp"
#include "support/error.hpp"

namespace gw {

struct Source {
  std::string text;
  std::string name;
  std::map<std::string, std::string> headers;  ///< By include name.
  std::vector<std::string> name_expressions;
};

struct Compilation {
  CudaResult failure = CudaResult::none;  ///< NVRTC's result. A failure still has its log.
  std::string log;
  std::string ptx;  ///< With no NUL at its end.
  std::string cubin;
  std::map<std::string, std::string> lowered_names;  ///< By expression.
};

/// What is known of a kernel parameter's type. PTX tells no sign, and a pointer only for recent GPUs.
enum class ParameterKind : uint8_t { opaque, integer, floating, pointer };

struct FunctionInfo {
  int32_t max_threads_per_block = 0;
  int32_t static_shared_bytes = 0;
  int32_t max_dynamic_shared_bytes = 0;
  int32_t constant_bytes = 0;
  int32_t local_bytes = 0;
  int32_t registers = 0;
  int32_t ptx_version = 0;
  int32_t binary_version = 0;
  std::optional<std::vector<uint32_t>> parameter_sizes;  ///< Drivers before 12.4 do not tell.
  std::vector<ParameterKind> parameter_kinds;  ///< One for each size, or none if the code has no types.
};

struct LaunchShape {
  std::array<uint32_t, 3> grid{};
  std::array<uint32_t, 3> block{};
  uint32_t shared_bytes = 0;
  bool cooperative = false;
  Regions regions{};  ///< What the launch may touch, where the device's memory is RAM.
};

/// A run of addresses.
struct Range {
  uint64_t address = 0;
  uint64_t length = 0;

  bool contains(uint64_t inner) const { return inner - address < length; }
  bool operator==(const Range&) const = default;
};

}  // namespace gw
