// What the kernel tests share.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "support/objects.hpp"

/// A path that the build passes in the environment.
inline std::filesystem::path path_from(const char* variable) {
  const char* path = std::getenv(variable);
  if (!path) throw std::runtime_error(std::string(variable) + " is not set: run this through meson test");
  return path;
}

inline std::filesystem::path cuda_file(const char* name) { return path_from("KERNEL_SOURCES") / name; }

inline support::Handle load(const std::filesystem::path& file) {
  return support::make(gw_module_load_file, 0, file.c_str());
}

/// Launches a kernel and waits for it.
[[nodiscard]] inline gw_status run(gw_module module, const std::string& name, const gw_launch_desc& shape,
                                   std::initializer_list<gw_argument> arguments) {
  const support::Handle kernel = support::make(gw_kernel_create, module, name.c_str());
  return gw_kernel_run(kernel, &shape, arguments.begin(), arguments.size(), nullptr);
}

inline support::Handle zeros(uint64_t bytes) {
  return support::make_buffer({.flags = GW_BUFFER_ZEROED, .count = bytes});
}
