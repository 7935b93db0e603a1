// The little of OpenGL that Gangway calls. It is loaded at run time, so no header of its own is needed.
#pragma once

#include <cstddef>
#include <cstdint>

#include "platform/library.hpp"
#include "support/error.hpp"

namespace gw::gl {

// OpenGL's names, less their "GL_".
enum : uint32_t {
  VERSION_STRING = 0x1F02,  // GL_VERSION.

  TEXTURE_2D = 0x0DE1,
  TEXTURE_3D = 0x806F,
  TEXTURE_RECTANGLE = 0x84F5,
  TEXTURE_CUBE_MAP = 0x8513,
  TEXTURE_2D_ARRAY = 0x8C1A,
  RENDERBUFFER = 0x8D41,
  TEXTURE_BINDING_2D = 0x8069,
  TEXTURE_BINDING_3D = 0x806A,
  TEXTURE_BINDING_RECTANGLE = 0x84F6,
  TEXTURE_BINDING_CUBE_MAP = 0x8514,
  TEXTURE_BINDING_2D_ARRAY = 0x8C1D,

  COPY_READ_BUFFER = 0x8F36,  // These two also name their bindings.
  COPY_WRITE_BUFFER = 0x8F37,
  PIXEL_PACK_BUFFER = 0x88EB,
  PIXEL_UNPACK_BUFFER = 0x88EC,
  PIXEL_PACK_BUFFER_BINDING = 0x88ED,
  PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
  BUFFER_SIZE = 0x8764,
  STREAM_COPY = 0x88E2,

  TEXTURE_WIDTH = 0x1000,
  TEXTURE_HEIGHT = 0x1001,
  TEXTURE_DEPTH = 0x8071,
  TEXTURE_COMPRESSED = 0x86A1,
  TEXTURE_RED_SIZE = 0x805C,  // Green, blue and alpha follow.
  TEXTURE_RED_TYPE = 0x8C10,
  UNSIGNED_NORMALIZED = 0x8C17,
  SIGNED_NORMALIZED = 0x8F9C,

  INT8 = 0x1400,  // From here on, GL_BYTE and the other types.
  UINT8 = 0x1401,
  INT16 = 0x1402,
  UINT16 = 0x1403,
  INT32 = 0x1404,
  UINT32 = 0x1405,
  FLOAT32 = 0x1406,
  FLOAT16 = 0x140B,

  RED = 0x1903,
  RG = 0x8227,
  RGBA = 0x1908,
  RED_INTEGER = 0x8D94,
  RG_INTEGER = 0x8228,
  RGBA_INTEGER = 0x8D99,
};

template <class Signature>
Signature* find(const char* name) {
  void* function = opengl_function(name);
  if (!function) {
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::invalid_graphics_context,
         "no OpenGL context of version 3.2 or later is current on this thread: there is no {}", name);
  }
  return reinterpret_cast<Signature*>(function);
}

/// The functions of the current context.
struct Functions {
#define GW_GL(name, ...) std::add_pointer_t<__VA_ARGS__> name = find<__VA_ARGS__>("gl" #name)
  GW_GL(GetString, const char*(uint32_t));
  GW_GL(GetError, uint32_t());
  GW_GL(GetIntegerv, void(uint32_t, int32_t*));
  GW_GL(PixelStorei, void(uint32_t, int32_t));

  GW_GL(IsBuffer, uint8_t(uint32_t));
  GW_GL(GenBuffers, void(int32_t, uint32_t*));
  GW_GL(DeleteBuffers, void(int32_t, const uint32_t*));
  GW_GL(BindBuffer, void(uint32_t, uint32_t));
  GW_GL(GetBufferParameteri64v, void(uint32_t, uint32_t, int64_t*));
  GW_GL(BufferData, void(uint32_t, ptrdiff_t, const void*, uint32_t));
  GW_GL(GetBufferSubData, void(uint32_t, ptrdiff_t, ptrdiff_t, void*));
  GW_GL(CopyBufferSubData, void(uint32_t, uint32_t, ptrdiff_t, ptrdiff_t, ptrdiff_t));

  GW_GL(IsRenderbuffer, uint8_t(uint32_t));
  GW_GL(IsTexture, uint8_t(uint32_t));
  GW_GL(BindTexture, void(uint32_t, uint32_t));
  GW_GL(GetTexLevelParameteriv, void(uint32_t, int32_t, uint32_t, int32_t*));
  GW_GL(GetTexImage, void(uint32_t, int32_t, uint32_t, uint32_t, void*));
  GW_GL(TexSubImage2D,
        void(uint32_t, int32_t, int32_t, int32_t, int32_t, int32_t, uint32_t, uint32_t, const void*));
  GW_GL(TexSubImage3D, void(uint32_t, int32_t, int32_t, int32_t, int32_t, int32_t, int32_t, int32_t, uint32_t,
                            uint32_t, const void*));
#undef GW_GL

  int32_t integer(uint32_t name) const {
    int32_t value = 0;
    GetIntegerv(name, &value);
    return value;
  }
};

}  // namespace gw::gl
