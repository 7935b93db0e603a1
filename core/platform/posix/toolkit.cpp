#include "platform/toolkit.hpp"

#include <format>

#include "platform/system.hpp"

namespace gw {

namespace fs = std::filesystem;

const char* driver_library_name() { return "libcuda.so.1"; }

bool driver_batches_work() { return false; }

std::vector<fs::path> nvrtc_candidates(int major) {
  std::vector<fs::path> paths{""};
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"}) {
    const auto prefix = environment(variable);
    if (prefix) paths.insert(paths.end(), {fs::path(*prefix) / "lib64", fs::path(*prefix) / "lib"});
  }
  paths.insert(paths.end(), {"/usr/local/cuda/lib64", std::format("/usr/local/cuda-{}/lib64", major)});
  for (fs::path& path : paths) path /= std::format("libnvrtc.so.{}", major);
  return paths;
}

std::string nvrtc_builtins_name(int major, int minor) {
  return std::format("libnvrtc-builtins.so.{}.{}", major, minor);
}

fs::path toolkit_headers(const fs::path& library_folder) { return library_folder.parent_path() / "include"; }

}  // namespace gw
