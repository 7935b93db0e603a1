#pragma once

#include <string_view>

namespace gw::cuda {

/// Refuses a cubin or fatbin that is shorter than its header says: the driver takes no length, and
/// would read past its end.
void check_image_length(std::string_view image);

}  // namespace gw::cuda
