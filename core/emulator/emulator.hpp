// Compiles CUDA C++ for the host device, and runs it. This is all that the host device sees.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "device/code.hpp"
#include "device/shape.hpp"

namespace gw {
class Device;
}

namespace gw::emulator {

/// The compute capability that kernels see, as 10 * major + minor.
inline constexpr int32_t architecture = 90;

/// Texels in host memory: rows `pitch` bytes apart, slices `pitch * max(shape.height, 1)` apart.
struct Texels {
  std::byte* data = nullptr;
  uint64_t pitch = 0;
  ArrayShape shape;
  bool indexed = false;  ///< Linear memory, which only tex1Dfetch reads.
};

/// Gives the value that a kernel receives as a cudaSurfaceObject_t.
uint64_t create_surface(const Texels& texels);
void destroy_surface(uint64_t surface) noexcept;

/// Likewise for a cudaTextureObject_t. One over linear memory has a height of 0.
uint64_t create_texture(const Texels& texels, const Sampler& sampler);
/// Over a mipmap's levels, the finest first.
uint64_t create_texture(std::span<const Texels> levels, const Sampler& sampler);
void destroy_texture(uint64_t texture) noexcept;

/// The image, which is text, stands in both `ptx` and `cubin`. Throws only if there is no compiler.
Compilation compile(const Source& source, std::span<const std::string> options);

class Function {
 public:
  virtual ~Function() = default;

  virtual FunctionInfo info() const = 0;

  /// Runs a launch that core has checked, and returns when it is done. Several may run at once.
  /// A kernel's fault is an Error with GW_ERROR_DEVICE_LOST and the result that a GPU gives. One that
  /// spins gives up once `device` is lost.
  virtual void run(const LaunchShape& shape, std::span<void* const> arguments,
                   const Device& device) const = 0;
};

/// One load of an image, with variables of its own.
class Module {
 public:
  /// Refuses anything but an image from `compile`.
  static std::unique_ptr<Module> load(std::string_view image);

  virtual ~Module() = default;

  /// Null if there is none. It lives as long as the module.
  virtual const Function* find_function(const std::string& name) const = 0;
  virtual std::vector<std::string> function_names() const = 0;
  virtual std::optional<Range> find_variable(const std::string& name) const = 0;
};

}  // namespace gw::emulator
