// Which texels a texture read takes, and how much of each.
#pragma once

#include <array>
#include <vector>

#include "device/shape.hpp"
#include "emulator/abi.hpp"

namespace gw::emulator {

struct Texture {
  struct Level : gangway_abi::Surface {
    int width;  ///< In texels.
  };

  gangway_abi::Geometry geometry;
  ArrayShape shape;
  Sampler sampler;
  std::vector<Level> levels;  ///< The finest is first.
};

/// The sum of a footprint's weights.
inline constexpr int whole_weight = 256;

struct Tap {
  const unsigned char* texel;  ///< Null for the border.
  int weight;
};

/// Room for eight corners in each of two levels.
using Taps = std::array<Tap, 16>;

/// Gives how many taps it wrote. A gather has four, in the order of its result, and each has the whole
/// weight.
size_t find_footprint(const Texture& texture, const gangway_abi::TextureRead& read, Taps& taps);

inline int64_t floor_to_integer(double x) {
  const auto whole = static_cast<int64_t>(x);
  return whole - (x < static_cast<double>(whole));
}

}  // namespace gw::emulator
