// A texture unit's arithmetic.
#pragma once

#include "device/shape.hpp"
#include "emulator/abi.hpp"

namespace gw::emulator {

struct Texture {
  gangway_abi::Surface memory;
  int width;  ///< In texels.
  gw_format format;
  uint32_t channels;
  Sampler sampler;
};

/// The read's geometry must suit the texture.
gangway_abi::Texel filter(const Texture& texture, const gangway_abi::TextureRead& read);

}  // namespace gw::emulator
