#pragma once

#include <gangway/values.h>

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

namespace gw {

/// A box. Its width counts bytes.
struct Extent {
  uint64_t width = 0;
  uint64_t height = 1;
  uint64_t depth = 1;

  uint64_t bytes() const { return width * height * depth; }
  bool empty() const { return width == 0 || height == 0 || depth == 0; }
};

/// A position in a box. Its x counts bytes.
struct Offset {
  uint64_t x = 0;
  uint64_t y = 0;
  uint64_t z = 0;
};

/// The bytes of one channel, or 0 for a format that Gangway does not know.
constexpr uint32_t channel_size(gw_format format) {
  switch (format) {
    case GW_FORMAT_UINT8:
    case GW_FORMAT_INT8: return 1;
    case GW_FORMAT_UINT16:
    case GW_FORMAT_INT16:
    case GW_FORMAT_HALF: return 2;
    case GW_FORMAT_UINT32:
    case GW_FORMAT_INT32:
    case GW_FORMAT_FLOAT: return 4;
  }
  return 0;
}

/// An array as it was asked for: extents in texels, zero where the rank has none.
struct ArrayShape {
  uint64_t width = 0;
  uint64_t height = 0;
  uint64_t depth = 0;
  gw_format format{};
  uint32_t channels = 0;
  uint32_t flags = 0;

  uint64_t texel_size() const { return uint64_t{channel_size(format)} * channels; }
  Extent extent() const {
    return {width * texel_size(), std::max<uint64_t>(height, 1), std::max<uint64_t>(depth, 1)};
  }
  /// Whether its depth counts layers or faces, which a mipmap's levels all have.
  bool sliced() const { return (flags & (GW_ARRAY_LAYERED | GW_ARRAY_CUBEMAP)) != 0; }
  /// The slices of one layer.
  uint64_t faces() const { return (flags & GW_ARRAY_CUBEMAP) != 0 ? 6 : 1; }
  ArrayShape at_level(uint32_t level) const {
    const auto halved = [&](uint64_t size) { return size == 0 ? 0 : std::max<uint64_t>(size >> level, 1); };
    return {halved(width), halved(height), sliced() ? depth : halved(depth), format, channels, flags};
  }
  auto operator<=>(const ArrayShape&) const = default;
};

/// How a texture is read. Core has already turned wrap and mirror into clamp where they do not apply.
struct Sampler {
  std::array<gw_address_mode, 3> address{};
  gw_filter filter{};
  uint32_t flags = 0;
  uint32_t max_anisotropy = 0;
  std::array<float, 4> border{};
  /// The rest apply to a mipmap, whose level is the one asked for plus the bias, within the two bounds.
  gw_filter level_filter{};
  float level_bias = 0;
  float min_level = 0;
  float max_level = 0;
};

}  // namespace gw
