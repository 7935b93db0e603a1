#pragma once

#include <span>

#include "device/graphics.hpp"
#include "opengl/gl.hpp"

namespace gw {

/// What an OpenGL object holds.
struct GlStorage {
  uint64_t bytes = 0;     ///< Of a buffer.
  ArrayShape shape = {};  ///< Of a texture's first level.
  uint32_t levels = 0;
  bool integers = false;  ///< Shaders read its texels as integers.

  bool operator==(const GlStorage&) const = default;
};

/// A buffer or a texture, reached by OpenGL's own calls. Each leaves the context's state as it was.
class GlObject {
 public:
  /// Refuses a thread with no context, and a name that is no such object there.
  explicit GlObject(const GlName& object);

  /// Refuses what has no storage, or texels that no CUDA array has.
  GlStorage describe() const;
  /// These two take packed texels of one level, and work only for what `require_copyable` accepts.
  void read(const GlStorage& storage, uint32_t level, std::span<std::byte> bytes) const;
  void write(const GlStorage& storage, uint32_t level, std::span<const std::byte> bytes) const;

  /// Whether `describe` knows the target.
  bool plain() const;
  void require_copyable() const;

 private:
  class Changes;

  void bind(Changes& changes) const;
  GlStorage describe_level(int32_t level) const;

  const GlName object_;
  const gl::Functions gl_;
};

/// Refuses a thread with no current OpenGL context.
void require_gl_context();

}  // namespace gw
