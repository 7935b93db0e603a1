// Reads the kernels' parameter lists out of PTX, since the driver tells only their sizes.
#pragma once

#include <string_view>

#include "device/code.hpp"

namespace gw {

class PtxSignatures {
 public:
  PtxSignatures() = default;
  /// Any image will do: one that is not PTX has no signatures. A kernel whose list cannot be read is left
  /// out.
  explicit PtxSignatures(std::string_view image);

  /// Adds what the PTX declares of a kernel to what its device tells.
  FunctionInfo complete(const std::string& kernel, FunctionInfo info) const;

 private:
  struct Signature {
    std::vector<uint32_t> sizes;
    std::vector<ParameterKind> kinds;
  };

  std::map<std::string, Signature> kernels_;
};

}  // namespace gw
