// The argument of the copy kernels, which both compilers see.
#pragma once

#include <cstdint>

namespace gw::cuda {

struct CopySide {
  /// A surface function of another rank than its array's reads zeros, with no error.
  enum Layout : uint32_t { linear, flat, layered, volume };

  Layout layout;
  uint32_t x;  ///< Where the box starts in an array: bytes, rows, slices.
  uint32_t y;
  uint32_t z;
  uint64_t address;  ///< Of the box in linear memory, or the surface object.
  uint64_t row_pitch;
  uint64_t slice_pitch;
};

struct CopyJob {
  /// What one thread moves, in words that lie a block's width apart.
  static constexpr uint32_t bytes_per_thread = 16;

  CopySide to;
  CopySide from;
  uint32_t width;  ///< In bytes.
  uint32_t height;
  uint32_t depth;
};

}  // namespace gw::cuda
