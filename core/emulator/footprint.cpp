// CUDA documents only that weights have 8 fractional bits. The rules here are those measured on an H100 and
// an H200.
#include "emulator/footprint.hpp"

#include <algorithm>
#include <cmath>

namespace gw::emulator {
namespace {

using gangway_abi::Fetch;
using gangway_abi::Geometry;
using gangway_abi::TextureRead;
using Level = Texture::Level;
using Vector = std::array<double, 3>;

constexpr int one = whole_weight;  ///< In the fixed point of weights, coordinates and levels.
constexpr int outside = -1;        ///< In place of an index: the border.

/// Stands for NaN with 0. A float past the limit is an even number, so it wraps and mirrors as the limit
/// does.
double tamed(double x) { return std::isnan(x) ? 0 : std::clamp(x, -0x1p24, 0x1p24); }

/// The two texels that a coordinate falls between, and the weight of the second.
struct Span {
  std::array<int, 2> index{};
  int weight = 0;
};

int address(int64_t index, int64_t size, gw_address_mode mode) {
  if (index >= 0 && index < size) return static_cast<int>(index);
  if (mode == GW_ADDRESS_BORDER) return outside;
  if (mode == GW_ADDRESS_CLAMP) return static_cast<int>(index < 0 ? 0 : size - 1);
  const int64_t period = mode == GW_ADDRESS_MIRROR ? 2 * size : size;
  index = (index % period + period) % period;
  return static_cast<int>(index < size ? index : period - 1 - index);
}

double in_texels(double normalized, int size) {
  const double steps = size <= 1 << 13 ? 0x1p21 : size <= 1 << 16 ? 0x1p22 : 0x1p23;
  return static_cast<double>(floor_to_integer(normalized * steps)) * (size / steps);
}

/// In fixed point, from the first texel's centre.
int64_t from_centre(double x) { return floor_to_integer((x - 0.5) * one + 0.5); }

/// The weights of the eight corner texels, with x varying fastest. They are rounded so as to sum to exactly
/// `total`.
std::array<int, 8> weights(int total, int x, int y, int z) {
  const auto part = [](int whole, int weight) { return (whole * weight + one / 2) >> 8; };
  const int front = part(total, one - z);
  std::array<int, 8> result{};
  for (const int first : {0, 4}) {
    const int slice = first ? total - front : front, right = part(slice, x), left = slice - right;
    result[first] = part(left, one - y);
    result[first + 2] = left - result[first];
    result[first + 3] = part(right, y);
    result[first + 1] = right - result[first + 3];
  }
  return result;
}

/// A face of a cubemap, and a direction in its terms: along its rows, down its columns, and out of it.
struct OnFace {
  explicit OnFace(const Vector& direction) {
    const auto [x, y, z] = direction;
    const int axis = std::abs(z) >= std::max(std::abs(x), std::abs(y)) ? 2 : std::abs(y) >= std::abs(x);
    face = 2 * axis + (direction[axis] < 0);
    const std::array<Vector, 6> faces{
        {{-z, -y, x}, {z, -y, -x}, {x, z, y}, {x, -z, -y}, {x, -y, z}, {-x, -y, -z}}};
    place = faces[face];
  }

  int face;
  Vector place;
};

Vector direction_of(int face, double s, double t, double out) {
  const std::array<Vector, 6> faces{
      {{out, -t, -s}, {-out, -t, s}, {s, out, t}, {s, -out, -t}, {s, -t, out}, {-s, -t, -out}}};
  return faces[face];
}

/// Where a direction meets the cube from -1 to 1.
Vector on_cube(float x, float y, float z) {
  const double reach = std::fmax(std::abs(x), std::fmax(std::abs(y), std::abs(z)));
  return {tamed(x / reach), tamed(y / reach), tamed(z / reach)};
}

/// A texture unit's estimate.
double length(Vector v) {
  for (double& part : v) part = std::abs(part);
  std::ranges::sort(v);
  return v[2] + v[1] * 11 / 32 + v[0] / 4;
}

class Footprint {
 public:
  Footprint(const Texture& texture, const TextureRead& read, Taps& taps)
      : texture_(texture), sampler_(texture.sampler), read_(read), taps_(taps) {}

  size_t find() {
    const Level& finest = texture_.levels[0];
    if (read_.geometry == Geometry::linear) {
      add(texel(finest, address(read_.index, finest.width, GW_ADDRESS_BORDER), 0, 0), one);
    } else if (read_.fetch == Fetch::gather) {
      const Span x = span(read_.x, finest.width, 0), y = span(read_.y, finest.rows, 1);
      for (const int corner : {2, 3, 1, 0})
        add(texel(finest, x.index[corner & 1], y.index[corner >> 1], 0), one);
    } else {
      const int level = texture_.levels.size() > 1 ? chosen_level() : 0, coarse = level % one;
      add_level(texture_.levels[level / one], one - coarse);
      if (coarse > 0) add_level(texture_.levels[level / one + 1], coarse);
    }
    return count_;
  }

 private:
  bool is_cube() const { return read_.geometry >= Geometry::cube; }
  bool is_point() const { return sampler_.filter == GW_FILTER_POINT && read_.fetch != Fetch::gather; }
  bool is_seamless() const { return is_cube() && sampler_.flags & GW_TEXTURE_SEAMLESS_CUBEMAP; }

  /// A layer's number has 16 bits, and no sign.
  int layer(int layers) const { return std::min(read_.index & 0xffff, layers - 1); }

  /// In fixed point.
  int chosen_level() const {
    const auto fixed = [](double level) { return static_cast<int64_t>(tamed(level) * one); };
    int64_t level = 0;
    if (read_.fetch != Fetch::plain)
      level = fixed(read_.fetch == Fetch::level ? read_.level : std::log2(texels_per_pixel())) +
              fixed(sampler_.level_bias);
    level = std::max(std::min(level, fixed(sampler_.max_level)), fixed(sampler_.min_level));
    const auto chosen =
        static_cast<int>(std::clamp<int64_t>(level, 0, (std::ssize(texture_.levels) - 1) * one));
    if (sampler_.level_filter == GW_FILTER_POINT) return (chosen + one / 2) / one * one;
    if (sampler_.max_anisotropy <= 1 || sampler_.flags & GW_TEXTURE_NO_TRILINEAR_OPTIMIZATION) return chosen;
    // The optimisation blends only around the middle between two levels, more steeply with more anisotropy.
    const int slope = sampler_.max_anisotropy < 4 ? 6 : sampler_.max_anisotropy < 8 ? 7 : 8;  // In quarters.
    const int start = one / 2 * (slope - 4) / slope;
    return chosen / one * one + std::clamp((chosen % one - start) * slope / 4, 0, one);
  }

  /// The longest of the two gradients and, scaled, their two diagonals.
  double texels_per_pixel() const {
    const Level& finest = texture_.levels[0];
    const auto step = [&](const float* d) -> Vector {
      if (!is_cube())
        return {double{d[0]} * finest.width, double{d[1]} * finest.rows,
                read_.geometry == Geometry::d3 ? double{d[2]} * finest.slices : 0};
      const Vector from = on_cube(read_.x, read_.y, read_.z),
                   to = on_cube(read_.x + d[0], read_.y + d[1], read_.z + d[2]);
      const double half = finest.width / 2.0;
      return {(to[0] - from[0]) * half, (to[1] - from[1]) * half, (to[2] - from[2]) * half};
    };
    const Vector a = step(read_.dx), b = step(read_.dy);
    const auto diagonal = [&](int sign) {
      return length({a[0] + sign * b[0], a[1] + sign * b[1], a[2] + sign * b[2]}) * 11 / 16;
    };
    return std::max({length(a), length(b), diagonal(1), diagonal(-1)});
  }

  Span span(double coordinate, int size, int axis) const {
    const gw_address_mode mode = is_seamless() ? GW_ADDRESS_CLAMP : sampler_.address[axis];
    double x = tamed(coordinate);
    if (sampler_.flags & GW_TEXTURE_NORMALIZED_COORDINATES || is_cube()) x = in_texels(x, size);
    if (is_point()) return {{address(floor_to_integer(x), size, mode)}};

    int64_t fixed = from_centre(x);
    if (mode == GW_ADDRESS_CLAMP && read_.fetch != Fetch::gather)
      fixed = std::clamp<int64_t>(fixed, 0, int64_t{size - 1} * one);
    return {{address(fixed >> 8, size, mode), address((fixed >> 8) + 1, size, mode)},
            static_cast<int>(fixed & 255)};
  }

  const unsigned char* texel(const Level& level, int x, int y, int z) const {
    if (x == outside || y == outside || z == outside) return nullptr;
    return level.data + z * level.slice_pitch + y * level.pitch + x * texel_size_;
  }

  void add(const unsigned char* texel, int weight) {
    if (weight != 0) taps_[count_++] = {texel, weight};
  }

  void add_corners(const Level& level, int total, const Span& x, const Span& y, const Span& z) {
    const std::array<int, 8> weight = weights(total, x.weight, y.weight, z.weight);
    for (int corner = 0; corner < 8; ++corner)
      add(texel(level, x.index[corner & 1], y.index[corner >> 1 & 1], z.index[corner >> 2]), weight[corner]);
  }

  void add_level(const Level& level, int total) {
    if (is_cube()) return add_face(level, total);
    // tex1D reads at y = 0, where a linear filter takes half of its value from a border.
    add_corners(
        level, total, span(read_.x, level.width, 0),
        read_.geometry == Geometry::layered1 ? Span{} : span(read_.y, level.rows, 1),
        read_.geometry == Geometry::d3 ? span(read_.z, level.slices, 2) : Span{{layer(level.slices)}});
  }

  void add_face(const Level& level, int total) {
    const OnFace hit(on_cube(read_.x, read_.y, read_.z));
    const double s = (hit.place[0] + 1) / 2, t = (hit.place[1] + 1) / 2;
    const int size = level.width, first_face = 6 * layer(level.slices / 6);
    if (is_point() || !is_seamless())
      return add_corners(level, total, span(s, size, 0), span(t, size, 1), {{first_face + hit.face}});

    const auto x = static_cast<int>(from_centre(in_texels(s, size))),
               y = static_cast<int>(from_centre(in_texels(t, size)));
    const std::array<int, 8> weight = weights(total, x & 255, y & 255, 0);
    // Counted in half texels from the face's middle, a corner past an edge is a direction into the next face.
    const auto across = [&](int corner) { return 2 * ((x >> 8) + (corner & 1)) + 1 - size; };
    const auto down = [&](int corner) { return 2 * ((y >> 8) + (corner >> 1)) + 1 - size; };
    const auto index = [&](double halves) { return static_cast<int>(halves + size - 1) / 2; };

    // Only three texels meet at a vertex of the cube. They share the weight of the fourth.
    int missing = -1;
    for (int corner = 0; corner < 4; ++corner)
      if (std::abs(across(corner)) > size && std::abs(down(corner)) > size) missing = corner;
    const int spare = missing < 0 ? 0 : weight[missing], third = (spare + 1) / 3;
    for (int corner = 0; corner < 4; ++corner) {
      if (corner == missing) continue;
      const OnFace to(direction_of(hit.face, across(corner), down(corner), size));
      add(texel(level, index(to.place[0]), index(to.place[1]), first_face + to.face),
          weight[corner] + (to.face == hit.face ? spare - 2 * third : third));
    }
  }

  const Texture& texture_;
  const Sampler& sampler_;
  const TextureRead& read_;
  const uint64_t texel_size_ = texture_.shape.texel_size();
  Taps& taps_;
  size_t count_ = 0;
};

}  // namespace

size_t find_footprint(const Texture& texture, const TextureRead& read, Taps& taps) {
  return Footprint(texture, read, taps).find();
}

}  // namespace gw::emulator
