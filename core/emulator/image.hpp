// The text that stands in for PTX: a compiled library, under a line that says who can load it.
#pragma once

#include <string>
#include <string_view>

namespace gw::emulator {

std::string encode_image(std::string_view library);

/// Refuses, with the reason, whatever `encode_image` would not have written here.
std::string decode_image(std::string_view image);

/// A hash of 32 hexadecimal digits. It detects damage, but is not cryptographic.
std::string digest(std::string_view content);

}  // namespace gw::emulator
