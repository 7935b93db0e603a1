// The files of prelude/, which the build embeds.
#pragma once

#include <span>
#include <string_view>

namespace gw::emulator {

struct Header {
  std::string_view name, text;
};

/// The headers that a kernel can include. gangway_prelude.h has CUDA's built-ins.
extern const std::span<const Header> built_in_header_files;

/// Gangway's version, which is part of cache keys and images.
extern const std::string_view version;

}  // namespace gw::emulator
