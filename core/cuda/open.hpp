#pragma once

#include <memory>

#include "device/device.hpp"

namespace gw::cuda {

struct Gpus {
  std::vector<std::unique_ptr<Device>> devices;
  std::string why_none;
};

/// Finds none where there is no driver or no GPU. A broken driver is an error.
Gpus open_gpus();

}  // namespace gw::cuda
