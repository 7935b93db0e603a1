// How a GPU makes a copy. These are pure functions, with no part of CUDA, so tests run them anywhere.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cuda/copy_job.hpp"
#include "device/code.hpp"
#include "device/place.hpp"

namespace gw::cuda {

/// An array as the copy kernels reach it.
struct KernelSurface {
  uint64_t object = 0;
  ArrayShape shape;
};

/// Whether copies of an array of this shape can use the kernels, and so gain from a surface.
bool suits_copy_kernels(const ArrayShape& shape);

struct KernelCopy {
  uint32_t word_bytes = 0;  ///< Picks the kernel: gangway_copy_1, _2, _4, _8 or _16.
  LaunchShape shape;
  CopyJob job;
};

/// Whether a built-in kernel would be faster than the driver, if each array has a surface.
bool wants_copy_kernel(const Place& to, const Place& from, const Extent& extent);

/// Nothing, if the box is not aligned for a kernel. A surface is read only where its place is an array.
std::optional<KernelCopy> plan_kernel_copy(const Place& to, const KernelSurface& to_surface,
                                           const Place& from, const KernelSurface& from_surface,
                                           const Extent& extent);

/// The same for a fill, whose pattern has 1, 2, 4, 8 or 16 bytes.
std::optional<KernelCopy> plan_kernel_fill(const Place& to, const KernelSurface& to_surface,
                                           const Extent& extent, std::span<const std::byte> pattern);

struct KernelRuns {
  LaunchShape shape;
  RunsJob job;
};

/// Runs of bytes, shared out: a call to the driver takes as long as the bus does for a short run.
struct RunsPlan {
  std::vector<KernelRuns> launches;  ///< Of gangway_copy_runs.
  std::vector<Range> for_driver;
};

RunsPlan plan_runs(const Place& to, const Place& from, std::span<const Range> runs);

struct DriverCopy {
  Place to;
  Place from;
  Extent extent;
};

/// The same copy as calls that the driver gets right. It reports success with wrong bytes for:
/// - rows past 32 KiB between an array and linear memory that are not aligned alike;
/// - a 1D layered array and linear memory that has more than one row a slice.
std::vector<DriverCopy> plan_array_copy(const Place& to, const Place& from, const Extent& extent);

}  // namespace gw::cuda
