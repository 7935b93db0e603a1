// Surface and texture objects.

typedef unsigned long long cudaSurfaceObject_t;
typedef unsigned long long cudaTextureObject_t;

enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

namespace gangway_kernel {

/// Pure, so that a loop may keep a surface's description in registers.
[[gnu::cold, gnu::noinline, gnu::pure]] inline void* locate_slowly(u64 handle, Geometry geometry,
                                                                   Boundary boundary, int size, int x, int y,
                                                                   int z) {
  const SurfaceAccess access{handle, geometry, boundary, size, x, y, z};
  return gangway_host.locate(block, &access);
}

#define GANGWAY_UNCHECKED __attribute__((always_inline, no_sanitize("null", "alignment"))) inline

GANGWAY_UNCHECKED int clamp(int value, int last) { return value < 0 ? 0 : value > last ? last : value; }

/// The ordinary access is inline, in a form whose parts leave a loop. The emulator decides all others.
template <int size>
GANGWAY_UNCHECKED void* locate(u64 handle, Geometry geometry, cudaSurfaceBoundaryMode mode, int x, int y,
                               int z) {
  const Surface surface = gangway_host.surfaces[handle < handle_limit ? handle : 0];
  const int row_bytes = surface.geometry == geometry ? surface.row_bytes & -size : 0;
  bool ordinary = x % size == 0;
  if (mode == cudaBoundaryModeClamp && geometry <= Geometry::d3) {
    ordinary &= row_bytes > 0;
    if (ordinary)
      x = clamp(x, row_bytes - size), y = clamp(y, surface.rows - 1), z = clamp(z, surface.slices - 1);
  } else {
    ordinary &= u32(x) < u32(row_bytes) && u32(y) < u32(surface.rows) && u32(z) < u32(surface.slices);
  }
  unsigned char* texel = surface.data + u32(z) * surface.slice_pitch + u32(y) * surface.pitch + u32(x);
  if (!ordinary) return locate_slowly(handle, geometry, Boundary(mode), size, x, y, z);
  if (!texel) __builtin_unreachable();
  return texel;
}

template <class T>
GANGWAY_UNCHECKED T load(const void* texel) {
  T value{};
  if (texel) __builtin_memcpy(static_cast<void*>(&value), texel, sizeof(T));
  return value;
}

template <class T>
T channel(u32 bits) {
  return static_cast<T>(bits);
}
template <>
inline float channel<float>(u32 bits) {
  return bit_cast<float>(bits);
}

template <class T>
T from_texel(const Texel& texel) {
  if constexpr (__is_class(T)) {
    using Channel = decltype(T::x);
    constexpr int count = sizeof(T) / sizeof(Channel);
    static_assert(count != 3 && sizeof(Channel) <= 4, "a texel has 1, 2 or 4 channels of at most 32 bits");
    Channel channels[count];
    for (int i = 0; i < count; ++i) channels[i] = channel<Channel>(texel.bits[i]);
    return bit_cast<T>(channels);
  } else {
    static_assert(sizeof(T) <= 4, "a texel's channel has at most 32 bits");
    return channel<T>(texel.bits[0]);
  }
}

template <class T>
T sample(const TextureRead& read) {
  return from_texel<T>(gangway_host.sample(block, &read));
}

inline TextureRead at_level(TextureRead read, float level) {
  read.fetch = Fetch::level, read.level = level;
  return read;
}

template <class Gradient>
TextureRead with_gradients(TextureRead read, Gradient dx, Gradient dy) {
  constexpr size_t bytes = sizeof dx < sizeof read.dx ? sizeof dx : sizeof read.dx;
  read.fetch = Fetch::gradient;
  __builtin_memcpy(read.dx, &dx, bytes);
  __builtin_memcpy(read.dy, &dy, bytes);
  return read;
}

}  // namespace gangway_kernel

#define GANGWAY_LIST(...) __VA_ARGS__

#define GANGWAY_SURFACE(name, geometry, parameters, coordinates)                                          \
  template <class T>                                                                                      \
  GANGWAY_UNCHECKED T name##read(cudaSurfaceObject_t surface, GANGWAY_LIST parameters,                    \
                                 cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                   \
    static_assert(sizeof(T) <= 16 && 16 % sizeof(T) == 0, "a surface access has 1, 2, 4, 8 or 16 bytes"); \
    return gangway_kernel::load<T>(gangway_kernel::locate<sizeof(T)>(                                     \
        surface, gangway_abi::Geometry::geometry, mode, GANGWAY_LIST coordinates));                       \
  }                                                                                                       \
  template <class T>                                                                                      \
  inline void name##read(T* value, cudaSurfaceObject_t surface, GANGWAY_LIST parameters,                  \
                         cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                           \
    *value = gangway_kernel::load<T>(gangway_kernel::locate<sizeof(T)>(                                   \
        surface, gangway_abi::Geometry::geometry, mode, GANGWAY_LIST coordinates));                       \
  }                                                                                                       \
  template <class T>                                                                                      \
  inline void name##write(T value, cudaSurfaceObject_t surface, GANGWAY_LIST parameters,                  \
                          cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                          \
    if (void* texel = gangway_kernel::locate<sizeof(T)>(surface, gangway_abi::Geometry::geometry, mode,   \
                                                        GANGWAY_LIST coordinates))                        \
      __builtin_memcpy(texel, &value, sizeof(T));                                                         \
  }
GANGWAY_SURFACE(surf1D, d1, (int x), (x, 0, 0))
GANGWAY_SURFACE(surf2D, d2, (int x, int y), (x, y, 0))
GANGWAY_SURFACE(surf3D, d3, (int x, int y, int z), (x, y, z))
GANGWAY_SURFACE(surf1DLayered, layered1, (int x, int layer), (x, 0, layer))
GANGWAY_SURFACE(surf2DLayered, layered2, (int x, int y, int layer), (x, y, layer))
GANGWAY_SURFACE(surfCubemap, layered2, (int x, int y, int face), (x, y, face))
GANGWAY_SURFACE(surfCubemapLayered, layered2, (int x, int y, int face), (x, y, face))

#define GANGWAY_READ(geometry, ...) \
  gangway_abi::TextureRead { texture, gangway_abi::Geometry::geometry, __VA_ARGS__ }
#define GANGWAY_FETCH(name, parameters, ...)                                  \
  template <class T>                                                          \
  T name(cudaTextureObject_t texture, GANGWAY_LIST parameters) {              \
    return gangway_kernel::sample<T>(__VA_ARGS__);                            \
  }                                                                           \
  template <class T>                                                          \
  void name(T* value, cudaTextureObject_t texture, GANGWAY_LIST parameters) { \
    *value = gangway_kernel::sample<T>(__VA_ARGS__);                          \
  }
#define GANGWAY_TEXTURE(name, geometry, Gradient, parameters, ...)                    \
  GANGWAY_FETCH(name, parameters, GANGWAY_READ(geometry, __VA_ARGS__))                \
  GANGWAY_FETCH(name##Lod, (GANGWAY_LIST parameters, float level),                    \
                gangway_kernel::at_level(GANGWAY_READ(geometry, __VA_ARGS__), level)) \
  GANGWAY_FETCH(name##Grad, (GANGWAY_LIST parameters, Gradient dx, Gradient dy),      \
                gangway_kernel::with_gradients(GANGWAY_READ(geometry, __VA_ARGS__), dx, dy))
GANGWAY_TEXTURE(tex1D, d1, float, (float x), x)
GANGWAY_TEXTURE(tex2D, d2, float2, (float x, float y), x, y)
GANGWAY_TEXTURE(tex3D, d3, float4, (float x, float y, float z), x, y, z)
GANGWAY_TEXTURE(tex1DLayered, layered1, float, (float x, int layer), x, 0, 0, layer)
GANGWAY_TEXTURE(tex2DLayered, layered2, float2, (float x, float y, int layer), x, y, 0, layer)
GANGWAY_TEXTURE(texCubemap, cube, float4, (float x, float y, float z), x, y, z)
GANGWAY_TEXTURE(texCubemapLayered, layered_cube, float4, (float x, float y, float z, int layer), x, y, z,
                layer)
GANGWAY_FETCH(tex1Dfetch, (int index), GANGWAY_READ(linear, 0, 0, 0, index))
GANGWAY_FETCH(tex2Dgather, (float x, float y, int channel = 0),
              GANGWAY_READ(d2, x, y, 0, channel, gangway_abi::Fetch::gather))
