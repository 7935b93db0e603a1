// NVRTC, loaded on first use: the newest whose code the driver can run.
#pragma once

#include "device/code.hpp"

namespace gw::cuda {

int32_t nvrtc_version(int driver_version);
Compilation nvrtc_compile(int driver_version, const Source& source, std::vector<std::string> options);

}  // namespace gw::cuda
