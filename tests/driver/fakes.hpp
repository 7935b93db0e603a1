#pragma once

#include <dlfcn.h>

#include <cstdlib>
#include <string>

#include "driver/fake/control.hpp"
#include "support/checks.hpp"

namespace fake {

/// Loads the fakes from the folder that FAKE_DRIVER names, and asks Gangway for CUDA. The loader then
/// answers their versioned names with them, wherever a real driver or toolkit lies.
inline Control& install() {
  const char* folder = std::getenv("FAKE_DRIVER");
  support::expect(folder != nullptr);
  void* library = nullptr;
  for (const char* name : {"/libcuda.so.1", "/libnvrtc.so.12", "/libnvrtc.so.13"}) {
    library = dlopen((folder + std::string(name)).c_str(), RTLD_NOW);
    support::expect(library != nullptr);
  }
  setenv("GANGWAY_DEVICE", "cuda", 1);
  return *reinterpret_cast<decltype(&fake_control)>(dlsym(library, "fake_control"))();
}

}  // namespace fake
