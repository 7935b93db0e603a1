// The arguments of the copy kernels, which both compilers see. It includes nothing, so that tests can
// compile the kernels at run time.
#pragma once

namespace gw::cuda {

struct CopyEnd {
  /// A surface function of another rank than its array's reads zeros, with no error.
  enum Layout : unsigned { linear, flat, layered, volume, pattern };

  Layout layout;
  unsigned x;  ///< Where the box starts in an array: bytes, rows, slices.
  unsigned y;
  unsigned z;
  unsigned long long address;  ///< Of the box in linear memory, or the surface object.
  unsigned long long row_pitch;
  unsigned long long slice_pitch;
  unsigned words[4];  ///< Of a pattern: it, repeated. It is no longer than the kernel's word.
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

/// Short runs at the same offsets in two linear memories. A row of blocks moves each, a word to a thread.
struct RunsJob {
  static constexpr unsigned word_bytes = 16;
  static constexpr unsigned most_runs = 128;

  unsigned long long to;
  unsigned long long from;
  unsigned long long offsets[most_runs];
  unsigned lengths[most_runs];
};

}  // namespace gw::cuda
