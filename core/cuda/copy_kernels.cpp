#include "cuda/copy_kernels.hpp"

#include <bit>

#include "services/settings.hpp"
#include "support/arithmetic.hpp"
#include "support/scope.hpp"

#ifdef GW_WITH_COPY_KERNELS
#include "cuda/copy_kernels_image.h"
#else
constexpr const void* copy_kernels_image = nullptr;
#endif

namespace gw::cuda {
namespace {

/// A smaller copy takes as long as a launch either way.
constexpr uint64_t smallest_kernel_copy = 256 * kib;
/// Within every GPU's limits for surfaces and grids.
constexpr uint64_t longest_surface_side = 16384;

std::optional<CopySide::Layout> layout_of(const ArrayShape& shape) {
  if (shape.height == 0 || (shape.flags & GW_ARRAY_CUBEMAP) != 0) return std::nullopt;
  if (std::max({shape.width, shape.height, shape.depth}) > longest_surface_side) return std::nullopt;
  if ((shape.flags & GW_ARRAY_LAYERED) != 0) return CopySide::layered;
  return shape.depth == 0 ? CopySide::flat : CopySide::volume;
}

/// The bits that a word's size must divide.
uint64_t alignment_of(const CopySide& side) {
  return side.layout == CopySide::linear ? side.address | side.row_pitch : side.x;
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

}  // namespace

void CopyKernels::load(CUcontext context) noexcept {
  const void* image = copy_kernels_image;
  if (!image || driver_.CtxPushCurrent(context) != CUDA_SUCCESS) return;
  CUmodule module = nullptr;
  constexpr std::array names{"gangway_copy_4", "gangway_copy_8", "gangway_copy_16"};
  bool loaded = driver_.ModuleLoadDataEx(&module, image, 0U, nullptr, nullptr) == CUDA_SUCCESS;
  for (size_t index = 0; loaded && index < names.size(); ++index) {
    loaded = driver_.ModuleGetFunction(&functions_[index], module, names[index]) == CUDA_SUCCESS;
  }
  if (!loaded) functions_ = {};
  driver_.CtxPopCurrent(&context);
}

void CopyKernels::add(Raw array, const ArrayShape& shape) noexcept {
  const auto layout = layout_of(shape);
  if (!functions_[0] || !layout || shape.extent().bytes() < smallest_kernel_copy) return;
  CUDA_RESOURCE_DESC resource{.resType = CU_RESOURCE_TYPE_ARRAY};
  resource.res.array.hArray = reinterpret_cast<CUarray>(array);
  CUsurfObject object = 0;
  if (driver_.SurfObjectCreate(&object, &resource) != CUDA_SUCCESS) return;
  const bool kept = attempt([&] {
    const std::lock_guard lock(mutex_);
    surfaces_.insert_or_assign(array, Surface{object, *layout, shape.texel_size()});
  });
  if (!kept) driver_.SurfObjectDestroy(object);
}

void CopyKernels::remove(Raw array) noexcept {
  std::unique_lock lock(mutex_);
  const auto surface = surfaces_.extract(array);
  lock.unlock();
  if (surface) driver_.SurfObjectDestroy(surface.mapped().object);
}

std::optional<CopySide> CopyKernels::describe(const Place& place, uint64_t& texel_size) {
  if (place.kind != Place::array) {
    return CopySide{CopySide::linear, 0, 0, 0, place.address, place.pitch, place.pitch * place.rows};
  }
  const std::lock_guard lock(mutex_);
  const auto found = surfaces_.find(place.address);
  if (found == surfaces_.end()) return std::nullopt;
  const Surface& surface = found->second;
  texel_size = std::max(texel_size, surface.texel_size);
  const auto [x, y, z] = place.origin;
  return CopySide{surface.layout, static_cast<uint32_t>(x), static_cast<uint32_t>(y),
                  static_cast<uint32_t>(z), surface.object};
}

std::optional<CopyKernels::Launch> CopyKernels::plan(const Place& to, const Place& from,
                                                     const Extent& extent) {
  if (to.on_host() || from.on_host() || (to.kind != Place::array && from.kind != Place::array) ||
      extent.bytes() < smallest_kernel_copy || get_setting(GW_SETTING_COPY_KERNELS) == 0) {
    return std::nullopt;
  }
  uint64_t smallest_word = 4;
  const auto target = describe(to, smallest_word);
  const auto source = describe(from, smallest_word);
  if (!target || !source) return std::nullopt;
  const int word_bits = std::countr_zero(alignment_of(*target) | alignment_of(*source) | extent.width |
                                         CopyJob::bytes_per_thread);
  if (uint64_t{1} << word_bits < smallest_word) return std::nullopt;
  const CopyJob job{*target, *source, static_cast<uint32_t>(extent.width),
                    static_cast<uint32_t>(extent.height), static_cast<uint32_t>(extent.depth)};
  return Launch{address_of(functions_[static_cast<size_t>(word_bits - 2)]), cover(extent), job};
}

}  // namespace gw::cuda
