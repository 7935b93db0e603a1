#include "platform/toolkit.hpp"

#include <format>
#include <ranges>

#include "platform/system.hpp"

namespace gw {

namespace fs = std::filesystem;

const char* driver_library_name() { return "nvcuda.dll"; }

bool driver_batches_work() { return true; }

std::vector<fs::path> nvrtc_candidates(int major) {
  const std::string name = std::format("nvrtc64_{}0_0.dll", major);
  std::vector<fs::path> paths{name};
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"}) {
    const auto prefix = environment(variable);
    if (!prefix) continue;
    for (const char* folder : {"bin", "bin/x64", "Library/bin", "Library/bin/x64"})
      paths.push_back(fs::path(*prefix) / folder / name);
  }
  // `Library` keeps the loader from searching PATH, since the working folder would come first.
  const std::string search = environment("PATH").value_or("");
  for (const auto entry : std::views::split(search, path_list_separator)) {
    const fs::path path = fs::path(std::string_view(entry.begin(), entry.end())) / name;
    std::error_code ignored;
    if (path.is_absolute() && fs::exists(path, ignored)) paths.push_back(path);
  }
  return paths;
}

std::string nvrtc_builtins_name(int major, int minor) {
  return std::format("nvrtc-builtins64_{}{}.dll", major, minor);
}

fs::path toolkit_headers(const fs::path& library_folder) {
  const fs::path bin = library_folder.filename() == "x64" ? library_folder.parent_path() : library_folder;
  return bin.parent_path() / "include";
}

}  // namespace gw
