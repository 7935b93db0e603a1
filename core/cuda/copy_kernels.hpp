#pragma once

#include <map>
#include <mutex>

#include "cuda/copy_plan.hpp"
#include "cuda/driver.hpp"
#include "support/arithmetic.hpp"

namespace gw::cuda {

/// The built-in kernels for the copies and fills that the driver is slow at, and the surfaces they use.
/// Only arrays that Gangway made have one: a foreign array may be destroyed behind its back.
class CopyKernels {
 public:
  struct Launch {
    Raw function;
    KernelCopy copy;
  };

  explicit CopyKernels(const Driver& driver) : driver_(driver) {}

  /// Call once, before the others. Loading waits for every stream, so it cannot be left to a copy.
  void load(CUcontext context) noexcept;

  /// These two need the context current. An array that gets no surface is left to the driver.
  void add(Raw array, const ArrayShape& shape) noexcept;
  void remove(Raw array) noexcept;

  /// Nothing, if the driver should make this copy.
  std::optional<Launch> plan(const Place& to, const Place& from, const Extent& extent);
  std::optional<Launch> plan_fill(const Place& to, const Extent& extent, std::span<const std::byte> pattern);
  /// Whether `plan_fill` serves every box of this array.
  bool has_surface(Raw array) { return surface_of({Place::array, array}).has_value(); }
  /// Whether they are loaded, and the setting allows them.
  bool enabled() const;
  Raw runs_function() const { return address_of(functions_.back()); }

 private:
  std::optional<Launch> launch_of(const std::optional<KernelCopy>& copy) const;
  /// Nothing for an array that has none, and an empty one for linear memory.
  std::optional<KernelSurface> surface_of(const Place& place);

  const Driver& driver_;
  std::array<CUfunction, 6> functions_{};  // For words of 1 to 16 bytes, then for runs; all or none.
  std::mutex mutex_;
  std::map<Raw, KernelSurface> surfaces_;
};

}  // namespace gw::cuda
