#pragma once

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

#include "driver/fake/control.hpp"
#include "support/checks.hpp"

namespace fake {

inline std::filesystem::path folder() {
  const char* path = std::getenv("FAKE_DRIVER");
  support::expect(path != nullptr);
  return path;
}

inline void* load(const char* name) {
  void* library = dlopen((folder() / name).c_str(), RTLD_NOW);
  support::expect(library != nullptr);
  return library;
}

/// Loads the fake driver from the folder that FAKE_DRIVER names, and asks Gangway for CUDA. The loader then
/// answers its versioned name with it, wherever a real driver lies.
inline Control& install_driver() {
  setenv("GANGWAY_DEVICE", "cuda", 1);
  return *reinterpret_cast<decltype(&fake_control)>(dlsym(load("libcuda.so.1"), "fake_control"))();
}

/// The same, with both fake NVRTCs.
inline Control& install() {
  Control& control = install_driver();
  load("libnvrtc.so.12");
  load("libnvrtc.so.13");
  return control;
}

}  // namespace fake
