#pragma once

#include <map>
#include <mutex>

#include "cuda/copy_plan.hpp"
#include "cuda/driver.hpp"

namespace gw::cuda {

/// The built-in kernels for copies within a GPU that involve an array, and the surfaces they use.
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

 private:
  /// Nothing for an array that has none, and an empty one for linear memory.
  std::optional<KernelSurface> surface_of(const Place& place);

  const Driver& driver_;
  std::array<CUfunction, 3> functions_{};  // For words of 4, 8 and 16 bytes; all or none.
  std::mutex mutex_;
  std::map<Raw, KernelSurface> surfaces_;
};

}  // namespace gw::cuda
