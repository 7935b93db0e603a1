// A texture unit's arithmetic.
#pragma once

#include "emulator/footprint.hpp"

namespace gw::emulator {

/// The read's geometry must suit the texture.
gangway_abi::Texel filter(const Texture& texture, const gangway_abi::TextureRead& read);

}  // namespace gw::emulator
