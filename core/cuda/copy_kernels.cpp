#include "cuda/copy_kernels.hpp"

#include <bit>

#include "services/settings.hpp"
#include "support/arithmetic.hpp"
#include "support/log.hpp"
#include "support/scope.hpp"

#ifdef GW_WITH_COPY_KERNELS
#include "cuda/copy_kernels_image.h"
#else
constexpr const void* copy_kernels_image = nullptr;
#endif

namespace gw::cuda {

void CopyKernels::load(CUcontext context) noexcept {
  const void* image = copy_kernels_image;
  if (!image || driver_.CtxPushCurrent(context) != CUDA_SUCCESS) return;
  CUmodule module = nullptr;
  constexpr std::array names{"gangway_copy_1", "gangway_copy_2",  "gangway_copy_4",
                             "gangway_copy_8", "gangway_copy_16", "gangway_copy_runs"};
  CUresult result = driver_.ModuleLoadDataEx(&module, image, 0U, nullptr, nullptr);
  for (size_t index = 0; result == CUDA_SUCCESS && index < names.size(); ++index) {
    result = driver_.ModuleGetFunction(&functions_[index], module, names[index]);
  }
  driver_.CtxPopCurrent(&context);
  if (result == CUDA_SUCCESS) return;
  functions_ = {};
  attempt([&] {
    log(GW_LOG_NOTICE, "copies of arrays within this GPU are left to the driver, which is slower, since " +
                           driver_.describe(result, "loading the built-in kernels"));
  });
}

void CopyKernels::add(Raw array, const ArrayShape& shape) noexcept {
  if (!functions_[0] || !suits_copy_kernels(shape)) return;
  CUDA_RESOURCE_DESC resource{.resType = CU_RESOURCE_TYPE_ARRAY};
  resource.res.array.hArray = reinterpret_cast<CUarray>(array);
  CUsurfObject object = 0;
  if (driver_.SurfObjectCreate(&object, &resource) != CUDA_SUCCESS) return;
  const bool kept = attempt([&] {
    const std::lock_guard lock(mutex_);
    surfaces_.insert_or_assign(array, KernelSurface{object, shape});
  });
  if (!kept) driver_.SurfObjectDestroy(object);
}

void CopyKernels::remove(Raw array) noexcept {
  std::unique_lock lock(mutex_);
  const auto surface = surfaces_.extract(array);
  lock.unlock();
  if (surface) driver_.SurfObjectDestroy(surface.mapped().object);
}

std::optional<KernelSurface> CopyKernels::surface_of(const Place& place) {
  if (place.kind != Place::array) return KernelSurface{};
  const std::lock_guard lock(mutex_);
  const auto found = surfaces_.find(place.address);
  return found == surfaces_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<CopyKernels::Launch> CopyKernels::plan(const Place& to, const Place& from,
                                                     const Extent& extent) {
  if (!wants_copy_kernel(to, from, extent) || !enabled()) return std::nullopt;
  const auto target = surface_of(to);
  const auto source = surface_of(from);
  return launch_of(target && source ? plan_kernel_copy(to, *target, from, *source, extent) : std::nullopt);
}

std::optional<CopyKernels::Launch> CopyKernels::plan_fill(const Place& to, const Extent& extent,
                                                          std::span<const std::byte> pattern) {
  const auto target = surface_of(to);
  return launch_of(target ? plan_kernel_fill(to, *target, extent, pattern) : std::nullopt);
}

bool CopyKernels::enabled() const { return functions_[0] && get_setting(GW_SETTING_COPY_KERNELS) != 0; }

std::optional<CopyKernels::Launch> CopyKernels::launch_of(const std::optional<KernelCopy>& copy) const {
  if (!copy) return std::nullopt;
  return Launch{address_of(functions_[static_cast<size_t>(std::countr_zero(copy->word_bytes))]), *copy};
}

}  // namespace gw::cuda
