// NVRTC, loaded on first use: the newest whose code the driver and the GPU can run.
#pragma once

#include "device/code.hpp"

namespace gw::cuda {

struct CompileTarget {
  int driver_version;
  int architecture;  ///< The GPU's, as in 90.
};

int32_t nvrtc_version(const CompileTarget& target);
std::vector<int32_t> nvrtc_architectures(const CompileTarget& target);
Compilation nvrtc_compile(const CompileTarget& target, const Source& source,
                          std::vector<std::string> options);

}  // namespace gw::cuda
