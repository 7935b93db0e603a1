// A context, and its objects.
#pragma once

#include <cstdlib>

#include "capi/common.hpp"
#include "headless.h"

namespace support {

enum : unsigned {
  GL_PIXEL_UNPACK_BUFFER = 0x88EC,
  GL_PACK_ALIGNMENT = 0x0D05,
  GL_UNPACK_ALIGNMENT = 0x0CF5,
  GL_PACK_ROW_LENGTH = 0x0D02,
  GL_UNPACK_SKIP_PIXELS = 0x0CF4,
};

/// Gives this thread a context that takes packed pixels, whatever the last test left, or skips the test.
inline void need_opengl() {
  static const bool opened = open_headless_gl() != 0;
  expect(opened || std::getenv("GANGWAY_TEST_NEEDS_OPENGL") == nullptr);
  if (!opened) SKIP("needs OpenGL");
  gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
  gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
  gl.PixelStorei(GL_PACK_ROW_LENGTH, 0);
  gl.PixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
}

inline unsigned gl_buffer(const Ints& values) {
  unsigned name = 0;
  gl.GenBuffers(1, &name);
  gl.BindBuffer(GL_ARRAY_BUFFER, name);
  gl.BufferData(GL_ARRAY_BUFFER, 4 * std::ssize(values), values.data(), GL_DYNAMIC_DRAW);
  return name;
}

inline Ints gl_values(unsigned buffer, size_t count) {
  Ints values(count);
  gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
  gl.GetBufferSubData(GL_ARRAY_BUFFER, 0, 4 * std::ssize(values), values.data());
  return values;
}

/// It is left bound. A depth of 0 makes a 2D one.
inline unsigned gl_texture(unsigned target, unsigned format, int levels, int width, int height,
                           int depth = 0) {
  unsigned name = 0;
  gl.GenTextures(1, &name);
  gl.BindTexture(target, name);
  depth == 0 ? gl.TexStorage2D(target, levels, format, width, height)
             : gl.TexStorage3D(target, levels, format, width, height, depth);
  return name;
}

/// Registered and mapped.
inline Handle mapped_buffer(unsigned name, uint32_t flags = 0) {
  Handle graphics = make(gw_graphics_register_buffer, 0, name, flags);
  ok(gw_graphics_map(graphics, 0));
  return graphics;
}

}  // namespace support
