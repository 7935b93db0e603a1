#include "cuda/copy_plan.hpp"

#include <bit>
#include <utility>

#include "support/arithmetic.hpp"

namespace gw::cuda {
namespace {

/// A smaller copy takes as long as a launch either way.
constexpr uint64_t smallest_kernel_copy = 256 * kib;
/// Within every GPU's limits for surfaces and grids.
constexpr uint64_t longest_surface_side = 16384;

constexpr uint64_t longest_skewed_row = 32 * kib;
constexpr uint64_t largest_pitch = INT32_MAX;

CopyEnd describe_end(const Place& place, const KernelSurface& surface) {
  if (place.kind != Place::array)
    return {CopyEnd::linear, 0, 0, 0, place.address, place.pitch, place.pitch * place.rows};
  const CopyEnd::Layout layout = (surface.shape.flags & GW_ARRAY_LAYERED) != 0 ? CopyEnd::layered
                                 : surface.shape.depth == 0                    ? CopyEnd::flat
                                                                               : CopyEnd::volume;
  const auto [x, y, z] = place.origin;
  return {layout, static_cast<uint32_t>(x), static_cast<uint32_t>(y), static_cast<uint32_t>(z),
          surface.object};
}

/// The bits that a word's size must divide, for each row of the box to start on a word.
uint64_t alignment_of(const Place& place) {
  return place.kind == Place::array ? place.origin.x : place.address | place.pitch;
}

/// Blocks fill up along x, then y, then z, so that thin boxes keep every thread busy.
LaunchShape cover(const Extent& extent) {
  const std::array threads{divide_up(extent.width, CopyJob::bytes_per_thread), extent.height, extent.depth};
  const std::array<uint64_t, 3> most{16, 256, 64};
  LaunchShape shape{};
  uint64_t left = 256;
  for (size_t axis = 0; axis < threads.size(); ++axis) {
    shape.block[axis] = static_cast<uint32_t>(std::min({std::bit_ceil(threads[axis]), most[axis], left}));
    shape.grid[axis] = static_cast<uint32_t>(divide_up(threads[axis], shape.block[axis]));
    left /= shape.block[axis];
  }
  return shape;
}

/// Gives a box that is one row high one row a slice. False if the pitch would be too large for that.
bool join_rows(Place& place) {
  if (place.kind == Place::array) return true;
  if (place.pitch * place.rows > largest_pitch) return false;
  place.pitch *= std::exchange(place.rows, 1);
  return true;
}

}  // namespace

bool suits_copy_kernels(const ArrayShape& shape) {
  return shape.height > 0 && (shape.flags & GW_ARRAY_CUBEMAP) == 0 &&
         std::max({shape.width, shape.height, shape.depth}) <= longest_surface_side &&
         shape.extent().bytes() >= smallest_kernel_copy;
}

bool wants_copy_kernel(const Place& to, const Place& from, const Extent& extent) {
  return !to.on_host() && !from.on_host() && (to.kind == Place::array || from.kind == Place::array) &&
         extent.bytes() >= smallest_kernel_copy;
}

std::optional<KernelCopy> plan_kernel_copy(const Place& to, const KernelSurface& to_surface,
                                           const Place& from, const KernelSurface& from_surface,
                                           const Extent& extent) {
  const uint64_t texel_size = (to.kind == Place::array ? to_surface : from_surface).shape.texel_size();
  const uint32_t word_bytes = 1U << std::countr_zero(alignment_of(to) | alignment_of(from) | extent.width |
                                                     CopyJob::bytes_per_thread);
  if (word_bytes < std::max<uint64_t>(texel_size, 4)) return std::nullopt;
  const CopyJob job{describe_end(to, to_surface), describe_end(from, from_surface),
                    static_cast<uint32_t>(extent.width), static_cast<uint32_t>(extent.height),
                    static_cast<uint32_t>(extent.depth)};
  return KernelCopy{word_bytes, cover(extent), job};
}

std::vector<DriverCopy> plan_array_copy(const Place& to, const Place& from, const Extent& extent) {
  DriverCopy whole{to, from, extent};
  Extent step = extent;
  if (extent.height == 1 && extent.depth > 1 && !(join_rows(whole.to) && join_rows(whole.from)))
    step.depth = 1;
  const bool with_linear = to.kind != from.kind;
  if (with_linear && (alignment_of(to) | alignment_of(from)) % 16 != 0)
    step.width = std::min(extent.width, longest_skewed_row);

  std::vector<DriverCopy> copies;
  for (uint64_t z = 0; z < extent.depth; z += step.depth) {
    for (uint64_t x = 0; x < extent.width; x += step.width) {
      DriverCopy& part = copies.emplace_back(whole.to.moved({x, 0, z}), whole.from.moved({x, 0, z}), step);
      part.extent.width = std::min(step.width, extent.width - x);
      if (step.depth == 1) part.to.rows = part.from.rows = step.height;
    }
  }
  return copies;
}

}  // namespace gw::cuda
