// Finds the source of a GPU's image, for a device that can only compile.
#pragma once

#include <filesystem>
#include <string_view>

#include "support/error.hpp"

namespace gw {

/// Looks beside `file`, which may be empty, and in the folders of GANGWAY_SOURCE_PATH: first for its name,
/// then for the image's kernels. Failing that, it throws `refusal` again, and says where it looked.
std::filesystem::path find_source(std::string_view image, const std::filesystem::path& file,
                                  const Error& refusal);

}  // namespace gw
