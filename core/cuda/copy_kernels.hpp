#pragma once

#include <map>

#include "cuda/copy_job.hpp"
#include "cuda/driver.hpp"
#include "device/device.hpp"

namespace gw::cuda {

/// The built-in kernels for copies within a GPU that involve an array, and the surfaces they use.
/// Only arrays that Gangway made have one: a foreign array may be destroyed behind its back.
class CopyKernels {
 public:
  struct Launch {
    Raw function;
    LaunchShape shape;
    CopyJob job;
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
  struct Surface {
    CUsurfObject object;
    CopySide::Layout layout;
    uint64_t texel_size;
  };

  /// Also raises `texel_size` to an array's.
  std::optional<CopySide> describe(const Place& place, uint64_t& texel_size);

  const Driver& driver_;
  std::array<CUfunction, 3> functions_{};  // For words of 4, 8 and 16 bytes; all or none.
  std::mutex mutex_;
  std::map<Raw, Surface> surfaces_;
};

}  // namespace gw::cuda
