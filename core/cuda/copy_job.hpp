// The argument of the copy kernels, which both compilers see. It includes nothing, so that tests can
// compile the kernels at run time.
#pragma once

namespace gw::cuda {

struct CopyEnd {
  /// A surface function of another rank than its array's reads zeros, with no error.
  enum Layout : unsigned { linear, flat, layered, volume };

  Layout layout;
  unsigned x;  ///< Where the box starts in an array: bytes, rows, slices.
  unsigned y;
  unsigned z;
  unsigned long long address;  ///< Of the box in linear memory, or the surface object.
  unsigned long long row_pitch;
  unsigned long long slice_pitch;
};

struct CopyJob {
  /// What one thread moves, in words that lie a block's width apart.
  static constexpr unsigned bytes_per_thread = 16;

  CopyEnd to;
  CopyEnd from;
  unsigned width;  ///< In bytes.
  unsigned height;
  unsigned depth;
};

}  // namespace gw::cuda
