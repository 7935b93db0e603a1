// The roundings here are those measured on an H100.
#include "emulator/sampling.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>

namespace gw::emulator {
namespace {

using gangway_abi::Fetch;
using gangway_abi::Geometry;
using gangway_abi::Texel;
using gangway_abi::TextureRead;

double round_to_bits(double x, int bits, int lowest_exponent, double (*round)(double)) {
  if (x == 0 || !std::isfinite(x)) return x;
  const int shift = bits - 1 - std::max(std::ilogb(x), lowest_exponent);
  return std::ldexp(round(std::ldexp(x, shift)), -shift);
}

double decode_srgb(double x) {
  return round_to_bits(x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4), 8, -9, std::round);
}

double clamp_colour(double colour, double lowest) {
  return colour > 1 ? 1 : colour > lowest ? colour : lowest;
}

uint32_t float_bits(double x) { return std::bit_cast<uint32_t>(static_cast<float>(x)); }

/// A format says what a channel stores, what the border's colour would be there, and what a kernel receives.
struct Floats {
  using Stored = float;
  double value(float stored, int) const { return stored; }
  double border(float colour) const { return colour; }
  uint32_t result(double value) const { return float_bits(value); }
};

struct Halves {
  using Stored = uint16_t;
  double value(uint16_t stored, int) const { return gangway_abi::half_to_float(stored); }
  double border(float colour) const { return round_to_bits(colour, 11, -14, std::trunc); }
  uint32_t result(double value) const { return float_bits(round_to_bits(value, 11, -14, std::round)); }
};

template <class T>
struct Integers {
  using Stored = T;
  double value(T stored, int) const { return stored; }
  double border(float colour) const { return static_cast<T>(std::bit_cast<uint32_t>(colour)); }
  uint32_t result(double value) const { return static_cast<uint32_t>(floor_to_integer(value + 0.5)); }
};

/// Integers read as fractions. A filter's result has 16 bits.
template <class T>
struct Fractions {
  using Stored = T;
  static constexpr double top = std::numeric_limits<T>::max();
  static constexpr double steps = std::is_signed_v<T> ? 32767 : 65535;
  static constexpr double lowest = std::is_signed_v<T> ? -1 : 0;

  double value(T stored, int) const { return stored; }
  double border(float colour) const {
    const auto scaled = static_cast<float>(clamp_colour(colour, lowest) * top);
    return static_cast<double>(-floor_to_integer(0.5 - scaled));
  }
  uint32_t result(double value) const {
    const double fraction =
        filtered ? static_cast<double>(floor_to_integer(value * (steps / top) + 0.5)) / steps : value / top;
    return float_bits(std::max(fraction, lowest));
  }

  bool filtered;
};

struct Srgb {
  using Stored = uint8_t;
  double value(uint8_t stored, int channel) const {
    return channel == alpha ? stored / 255.0 : decode_srgb(stored / 255.0);
  }
  double border(float colour) const { return clamp_colour(colour, 0); }
  uint32_t result(double value) const { return float_bits(value); }

  int alpha;
};

template <class Format>
uint32_t blend(const Format& format, const Sampler& sampler, std::span<const Tap> taps, int channel) {
  double sum = -0.0;
  for (const Tap& tap : taps) {
    typename Format::Stored stored{};
    if (tap.texel) std::memcpy(&stored, tap.texel + channel * sizeof stored, sizeof stored);
    sum += tap.weight * (tap.texel ? format.value(stored, channel) : format.border(sampler.border[channel]));
  }
  return format.result(sum / whole_weight);
}

template <class Format>
Texel filter_as(const Format& format, const Texture& texture, const TextureRead& read) {
  Taps room;
  const std::span taps(room.data(), find_footprint(texture, read, room));
  if (read.geometry == Geometry::linear && !taps[0].texel) return {};

  const auto channels = static_cast<int>(texture.shape.channels);
  Texel texel{};
  if (read.fetch != Fetch::gather)
    for (int c = 0; c < channels; ++c) texel.bits[c] = blend(format, texture.sampler, taps, c);
  else if (read.index >= 0 && read.index < channels)
    for (int i = 0; i < 4; ++i)
      texel.bits[i] = blend(format, texture.sampler, taps.subspan(i, 1), read.index);
  return texel;
}

bool is_filtered(const Texture& texture, const TextureRead& read) {
  return read.geometry != Geometry::linear &&
         (texture.sampler.filter == GW_FILTER_LINEAR ||
          (texture.sampler.level_filter == GW_FILTER_LINEAR && texture.levels.size() > 1));
}

template <class T>
Texel filter_small_integers(const Texture& texture, const TextureRead& read) {
  if (texture.sampler.flags & GW_TEXTURE_READ_AS_INTEGER) return filter_as(Integers<T>{}, texture, read);
  return filter_as(Fractions<T>{is_filtered(texture, read) || read.fetch == Fetch::gather}, texture, read);
}

}  // namespace

Texel filter(const Texture& texture, const TextureRead& read) {
  switch (texture.shape.format) {
    case GW_FORMAT_UINT8:
      if ((texture.sampler.flags & (GW_TEXTURE_SRGB | GW_TEXTURE_READ_AS_INTEGER)) == GW_TEXTURE_SRGB)
        return filter_as(Srgb{texture.shape.channels == 2 ? 1 : 3}, texture, read);
      return filter_small_integers<uint8_t>(texture, read);
    case GW_FORMAT_INT8: return filter_small_integers<int8_t>(texture, read);
    case GW_FORMAT_UINT16: return filter_small_integers<uint16_t>(texture, read);
    case GW_FORMAT_INT16: return filter_small_integers<int16_t>(texture, read);
    case GW_FORMAT_UINT32: return filter_as(Integers<uint32_t>{}, texture, read);
    case GW_FORMAT_INT32: return filter_as(Integers<int32_t>{}, texture, read);
    case GW_FORMAT_HALF: return filter_as(Halves{}, texture, read);
    case GW_FORMAT_FLOAT:
      // Unfiltered, a float keeps its bits, a NaN's included.
      if (!is_filtered(texture, read)) return filter_as(Integers<uint32_t>{}, texture, read);
      return filter_as(Floats{}, texture, read);
  }
  return {};
}

}  // namespace gw::emulator
