// What compiled kernels and the emulator exchange. This file is also pasted at the start of the prelude, so
// it must include nothing.
#ifndef GANGWAY_EMULATOR_ABI_HPP
#define GANGWAY_EMULATOR_ABI_HPP

namespace gangway_abi {

using u32 = unsigned;
using u64 = unsigned long long;

struct Index {
  u32 x, y, z;
};

/// Which coordinates a surface or texture function takes.
enum class Geometry : u32 { none, linear, d1, d2, d3, layered1, layered2, cube, layered_cube };

/// How a texture function picks a mipmap's level. A gather takes one channel of four texels instead.
enum class Fetch : u32 { plain, level, gradient, gather };

/// What the inline path of a surface access needs. All zero unless the handle is a live surface.
struct Surface {
  unsigned char* data;
  u64 pitch;
  u64 slice_pitch;
  int row_bytes, rows, slices;
  Geometry geometry;
};

/// Handles of surfaces and textures are below this, and never zero.
inline constexpr u32 handle_limit = 1 << 20;

/// The numbers of cudaSurfaceBoundaryMode.
enum class Boundary : u32 { zero, clamp, trap };

struct SurfaceAccess {
  u64 surface;
  Geometry geometry;
  Boundary boundary;
  int size, x, y, z;
};

struct TextureRead {
  u64 texture;
  Geometry geometry;
  float x, y, z;
  int index;  ///< The layer, the element of linear memory, or the channel to gather.
  Fetch fetch;
  float level;
  float dx[3], dy[3];
};

/// Four channels, each a float or a widened integer.
struct Texel {
  u32 bits[4];
};

enum class Fault : u32 {
  trap,
  assertion,
  null_pointer,
  misaligned_pointer,
  outside_array,
  division,
  quotient,
  missing_return,
  shift,
  conversion,
};

enum class Touch : u32 { read, write, stack };

/// Addresses that a kernel may touch.
struct Span {
  u64 start, length;
};

inline constexpr u32 span_count = 512;

/// How many threads met at a block's barrier, and how many of them passed true.
struct Tally {
  u32 threads, votes;
};

/// The lanes that met at a warp's barrier, and what each of them brought.
struct Meeting {
  u32 lanes;
  const u64* values;
};

/// The block that a worker is running.
struct Block {
  Index grid_size, size, index;
  u32 threads;
  u32 started;  ///< Threads start in order, on whichever fiber is free.
  Index next;
  u32 current;
  void* const* arguments;
  u64 stack_limit, stack_top;  ///< Of the running fiber.
  Span spans[span_count];      ///< What the checks were last allowed, by their address in the code.
};

/// The emulator's services. A call that faults never returns. A `site` is where a check returns to.
struct Host {
  const Surface* surfaces;
  Tally (*sync_block)(Block*, bool vote);
  Meeting (*sync_warp)(Block*, u32 mask, u64 value);
  u32 (*active_lanes)(Block*, u32 site);
  void (*yield)(Block*);
  void (*fault)(Block*, Fault, const char* text, const char* file, u32 line, u64 value);
  void (*check)(Block*, u64 address, u64 size, Touch, const void* site);
  void (*take_turn)(Block*, const void* site);
  void* (*locate)(Block*, const SurfaceAccess*);  ///< Null where the access is to be dropped.
  Texel (*sample)(Block*, const TextureRead*);
  int (*print)(const char* format, __builtin_va_list);
  u64 (*nanoseconds)();
  void* (*allocate)(u64 bytes);
  void (*free)(void*);
};

struct Parameter {
  /// In the order of gw::ParameterKind.
  enum Kind : u32 { opaque, integer, floating, pointer };

  u32 size;
  Kind kind;
};

/// What the type of a kernel, or of a name expression's variable, tells.
struct Entry {
  u64 variable_bytes;
  void (*run_threads)(Block*);  ///< Runs threads until none is left to start.
  const Parameter* parameters;  ///< Ends in one of size 0.
};

/// The translator defines one beside each declaration that the emulator must know of.
struct Symbol {
  enum Kind : u32 { kernel, variable, expression, launch_bounds, shared, dynamic_shared, built_in };

  const volatile void* address;  ///< For the first three kinds.
  Kind kind;
  u64 number;  ///< A size, the bound, or the expression's index.
  const Entry* entry;
  const char* name;
  const volatile void* (*locate)();  ///< For the last three kinds, of which each worker has its own.
};

// table.cpp writes the next four in assembly.

struct Listing {
  const Symbol* symbol;
  const char* label;   ///< The symbol's own mangled name, which shows the function around it.
  const char* target;  ///< That of its `address`.
};

struct Relative {
  int offset;
  const char* get() const { return reinterpret_cast<const char*>(this) + offset; }
};

struct Site {
  Relative code, file;
  u32 line, column;
};

struct Table {
  u64 largest_frame;
  u64 has_guards;
  const Listing* listings;
  u64 listing_count;
  const Site* sites;
  u64 site_count;
  Host* host;
};

template <class To, class From>
inline To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

inline float half_to_float(unsigned short half) {
  const u32 sign = (half & 0x8000U) << 16, rest = half & 0x7fffU;
  if (rest >= 0x7c00) return bit_cast<float>(sign | 0x7f800000 | rest << 13);
  return bit_cast<float>(sign | bit_cast<u32>(bit_cast<float>(rest << 13) * 0x1p112F));
}

}  // namespace gangway_abi

#endif
