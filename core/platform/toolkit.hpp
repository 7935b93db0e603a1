// Where NVIDIA's libraries are, and how its driver differs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gw {

const char* driver_library_name();

/// Whether the driver may hold queued work back until something waits for it or asks about it.
bool driver_batches_work();

/// Where to look for one major version of NVRTC, in order. A bare name is for the loader to find.
std::vector<std::filesystem::path> nvrtc_candidates(int major);

/// The name of the library that NVRTC loads from its own folder.
std::string nvrtc_builtins_name(int major, int minor);

/// The toolkit's folder of headers, given that of its libraries. It need not exist.
std::filesystem::path toolkit_headers(const std::filesystem::path& library_folder);

}  // namespace gw
