#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "support/objects.hpp"

namespace model {

/// What the threads share on one device.
struct Device {
  explicit Device(gw_device handle);

  gw_device handle;
  support::Handle move;                    ///< The kernel move(int* to, const int* from, int count).
  std::array<support::Handle, 3> streams;  ///< The default one, a blocking one and a non-blocking one.
};

/// Runs one random program beside its model. On a difference it throws, with the seed and the last steps.
void run_program(uint64_t seed, int steps, const std::vector<Device>& devices);

}  // namespace model
