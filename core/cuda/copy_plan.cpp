#include "cuda/copy_plan.hpp"

#include <bit>
#include <utility>

#include "device/rows.hpp"
#include "support/arithmetic.hpp"

namespace gw::cuda {
namespace {

/// A smaller copy takes as long as a launch either way.
constexpr uint64_t smallest_kernel_copy = 256 * kib;
/// Within every GPU's limits for surfaces and grids.
constexpr uint64_t longest_surface_side = 16384;

constexpr uint64_t most_blocks = 65535;
constexpr uint64_t longest_kernel_row = gib;

/// The driver takes 1 to 15 ns for each row across the bus, however few bytes it has.
constexpr uint64_t widest_thin_row = 32;
constexpr uint64_t fewest_thin_rows = 4096;

constexpr uint64_t longest_kernel_run = 128 * kib;

constexpr uint64_t longest_skewed_row = 32 * kib;
constexpr uint64_t largest_pitch = INT32_MAX;

CopyEnd describe_end(const Place& place, const KernelSurface& surface) {
  if (place.kind != Place::array)
    return {CopyEnd::linear, 0, 0, 0, place.device_address(), place.pitch, place.pitch * place.rows};
  const CopyEnd::Layout layout = (surface.shape.flags & GW_ARRAY_LAYERED) != 0 ? CopyEnd::layered
                                 : surface.shape.depth == 0                    ? CopyEnd::flat
                                                                               : CopyEnd::volume;
  const auto [x, y, z] = place.origin;
  return {layout, static_cast<uint32_t>(x), static_cast<uint32_t>(y), static_cast<uint32_t>(z),
          surface.object};
}

/// The bits that a word's size must divide, for each row of the box to start on a word.
uint64_t alignment_of(const Place& place) {
  return place.kind == Place::array ? place.origin.x : place.device_address() | place.pitch;
}

/// Blocks fill up along x, then y, then z, so that thin boxes keep every thread busy.
LaunchShape cover(const Extent& extent) {
  // The bytes past a row's last whole word fall to threads that have others too.
  const uint64_t words = std::max<uint64_t>(extent.width / 4, 1);
  const std::array threads{divide_up(4 * words, CopyJob::bytes_per_thread), extent.height, extent.depth};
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

/// `alignment` has the bits that the word must divide, and `unit` is the least that it may be.
std::optional<KernelCopy> plan_kernel(const CopyEnd& to, const CopyEnd& from, const Extent& extent,
                                      uint64_t alignment, uint64_t unit) {
  const uint32_t word_bytes = 1U << std::countr_zero(alignment | extent.width | CopyJob::bytes_per_thread);
  if (word_bytes < unit || std::max({extent.width, extent.height, extent.depth}) > longest_kernel_row)
    return std::nullopt;
  const LaunchShape shape = cover(extent);
  if (std::max(shape.grid[1], shape.grid[2]) > most_blocks) return std::nullopt;
  return KernelCopy{word_bytes,
                    shape,
                    {to, from, static_cast<uint32_t>(extent.width), static_cast<uint32_t>(extent.height),
                     static_cast<uint32_t>(extent.depth)}};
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
  if (to.kind == Place::ordinary || from.kind == Place::ordinary) return false;
  if (to.on_host() || from.on_host())
    return extent.width <= widest_thin_row && extent.height * extent.depth >= fewest_thin_rows;
  return (to.kind == Place::array || from.kind == Place::array) && extent.bytes() >= smallest_kernel_copy;
}

std::optional<KernelCopy> plan_kernel_copy(const Place& to, const KernelSurface& to_surface,
                                           const Place& from, const KernelSurface& from_surface,
                                           const Extent& extent) {
  const auto texel = [](const Place& place, const KernelSurface& surface) -> uint64_t {
    return place.kind == Place::array ? surface.shape.texel_size() : 1;
  };
  return plan_kernel(describe_end(to, to_surface), describe_end(from, from_surface), extent,
                     alignment_of(to) | alignment_of(from),
                     std::max(texel(to, to_surface), texel(from, from_surface)));
}

std::optional<KernelCopy> plan_kernel_fill(const Place& to, const KernelSurface& to_surface,
                                           const Extent& extent, std::span<const std::byte> pattern) {
  CopyEnd from{CopyEnd::pattern};
  repeat(pattern, std::as_writable_bytes(std::span(from.words)));
  return plan_kernel(describe_end(to, to_surface), from, extent, alignment_of(to),
                     std::max<uint64_t>(to_surface.shape.texel_size(), pattern.size()));
}

RunsPlan plan_runs(const Place& to, const Place& from, std::span<const Range> runs) {
  constexpr uint32_t threads = 256;
  const bool worthwhile = runs.size() > 2 && to.kind != Place::ordinary && from.kind != Place::ordinary;
  RunsPlan plan;
  for (const Range& run : runs) {
    const uint64_t alignment = to.device_address() | from.device_address() | run.address | run.length;
    if (!worthwhile || run.length > longest_kernel_run || alignment % RunsJob::word_bytes != 0) {
      plan.for_driver.push_back(run);
      continue;
    }
    if (plan.launches.empty() || plan.launches.back().shape.grid[1] == RunsJob::most_runs)
      plan.launches.push_back({{{1, 0, 1}, {threads, 1, 1}}, {to.device_address(), from.device_address()}});
    auto& [shape, job] = plan.launches.back();
    const uint32_t index = shape.grid[1]++;
    job.offsets[index] = run.address;
    job.lengths[index] = static_cast<uint32_t>(run.length);
    shape.grid[0] =
        std::max(shape.grid[0], static_cast<uint32_t>(divide_up(run.length, threads * RunsJob::word_bytes)));
  }
  return plan;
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
