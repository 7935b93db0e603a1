#pragma once

#include <string>

#include "support/error.hpp"

namespace gw::emulator {

/// What ended a kernel. It travels as a value, since nothing may be thrown on a fiber.
struct Fault {
  CudaResult result = CudaResult::none;
  std::string message;
};

}  // namespace gw::emulator
