// CUDA documents only that weights have 8 fractional bits. The roundings here are those measured on an H100.
#include "emulator/sampling.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace gw::emulator {
namespace {

using gangway_abi::Geometry;
using gangway_abi::Texel;
using gangway_abi::TextureRead;

constexpr int one = 256;     ///< In the weights' fixed point.
constexpr int outside = -1;  ///< In place of an index: the border.

/// The two texels that a coordinate falls between, and the weight of the second.
struct Span {
  std::array<int, 2> index{};
  int weight = 0;
};

int64_t floor_to_integer(double x) {
  const auto whole = static_cast<int64_t>(x);
  return whole - (x < static_cast<double>(whole));
}

int address(int64_t index, int64_t size, gw_address_mode mode) {
  if (index >= 0 && index < size) return static_cast<int>(index);
  if (mode == GW_ADDRESS_BORDER) return outside;
  if (mode == GW_ADDRESS_CLAMP) return static_cast<int>(index < 0 ? 0 : size - 1);
  const int64_t period = mode == GW_ADDRESS_MIRROR ? 2 * size : size;
  index = (index % period + period) % period;
  return static_cast<int>(index < size ? index : period - 1 - index);
}

Span span(float coordinate, int size, gw_address_mode mode, const Sampler& sampler) {
  // A float past the limit is an even number, so it wraps and mirrors as the limit does.
  double x = std::isnan(coordinate) ? 0 : std::clamp(coordinate, -0x1p24F, 0x1p24F);
  if (sampler.flags & GW_TEXTURE_NORMALIZED_COORDINATES) {
    const double steps = size <= 1 << 13 ? 0x1p21 : size <= 1 << 16 ? 0x1p22 : 0x1p23;
    x = static_cast<double>(floor_to_integer(x * steps)) * (size / steps);
  }
  if (sampler.filter == GW_FILTER_POINT) return {{address(floor_to_integer(x), size, mode)}};

  int64_t fixed = floor_to_integer((x - 0.5) * one + 0.5);
  if (mode == GW_ADDRESS_CLAMP) fixed = std::clamp<int64_t>(fixed, 0, int64_t{size - 1} * one);
  return {{address(fixed >> 8, size, mode), address((fixed >> 8) + 1, size, mode)},
          static_cast<int>(fixed & 255)};
}

std::array<Span, 3> spans(const Texture& texture, const TextureRead& read) {
  if (read.geometry == Geometry::linear)
    return {Span{{address(read.index, texture.width, GW_ADDRESS_BORDER)}}};
  const Sampler& sampler = texture.sampler;
  std::array<Span, 3> result{span(read.x, texture.width, sampler.address[0], sampler)};
  // tex1D reads at y = 0, where a linear filter takes half of its value from a border.
  if (read.geometry != Geometry::layered1)
    result[1] = span(read.y, texture.memory.rows, sampler.address[1], sampler);
  if (read.geometry == Geometry::d3)
    result[2] = span(read.z, texture.memory.slices, sampler.address[2], sampler);
  else
    result[2].index[0] = std::min(read.index & 0xffff, texture.memory.slices - 1);
  return result;
}

/// The weights of the eight corner texels, with x varying fastest. They are rounded so as to sum to exactly
/// one.
std::array<int, 8> weights(const std::array<Span, 3>& spans) {
  const auto part = [](int whole, int weight) { return (whole * weight + one / 2) >> 8; };
  std::array<int, 8> result{};
  for (const int z : {0, 1}) {
    const int slice = z ? spans[2].weight : one - spans[2].weight;
    const int right = part(slice, spans[0].weight), left = slice - right;
    result[4 * z] = part(left, one - spans[1].weight);
    result[4 * z + 2] = left - result[4 * z];
    result[4 * z + 3] = part(right, spans[1].weight);
    result[4 * z + 1] = right - result[4 * z + 3];
  }
  return result;
}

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
Texel filter_as(const Format& format, const Texture& texture, const TextureRead& read) {
  using Stored = Format::Stored;
  const gangway_abi::Surface& memory = texture.memory;
  const int channels = static_cast<int>(texture.channels);
  const auto where = spans(texture, read);
  if (read.geometry == Geometry::linear && where[0].index[0] == outside) return {};

  const std::array<int, 8> weight = weights(where);
  std::array<const unsigned char*, 8> corners{};  // Null for the border.
  for (int corner = 0; corner < 8; ++corner) {
    const int x = where[0].index[corner & 1], y = where[1].index[corner >> 1 & 1],
              z = where[2].index[corner >> 2];
    if (x != outside && y != outside && z != outside)
      corners[corner] =
          memory.data + z * memory.slice_pitch + y * memory.pitch + sizeof(Stored) * channels * x;
  }

  Texel texel{};
  for (int c = 0; c < channels; ++c) {
    double sum = -0.0;
    for (int corner = 0; corner < 8; ++corner) {
      if (weight[corner] == 0) continue;
      Stored stored{};
      if (corners[corner]) std::memcpy(&stored, corners[corner] + c * sizeof stored, sizeof stored);
      sum += weight[corner] *
             (corners[corner] ? format.value(stored, c) : format.border(texture.sampler.border[c]));
    }
    texel.bits[c] = format.result(sum / one);
  }
  return texel;
}

bool is_filtered(const Texture& texture, const TextureRead& read) {
  return texture.sampler.filter == GW_FILTER_LINEAR && read.geometry != Geometry::linear;
}

template <class T>
Texel filter_small_integers(const Texture& texture, const TextureRead& read) {
  if (texture.sampler.flags & GW_TEXTURE_READ_AS_INTEGER) return filter_as(Integers<T>{}, texture, read);
  return filter_as(Fractions<T>{is_filtered(texture, read)}, texture, read);
}

}  // namespace

Texel filter(const Texture& texture, const TextureRead& read) {
  switch (texture.format) {
    case GW_FORMAT_UINT8:
      if ((texture.sampler.flags & (GW_TEXTURE_SRGB | GW_TEXTURE_READ_AS_INTEGER)) == GW_TEXTURE_SRGB)
        return filter_as(Srgb{texture.channels == 2 ? 1 : 3}, texture, read);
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
