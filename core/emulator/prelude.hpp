// The files of prelude/, which the build embeds.
#pragma once

#include <string_view>

namespace gw::emulator {

/// The CUDA built-ins, included before every program.
extern const std::string_view prelude;
extern const std::string_view assert_header;
extern const std::string_view fp16_header;

/// Gangway's version, which is part of cache keys and images.
extern const std::string_view version;

}  // namespace gw::emulator
