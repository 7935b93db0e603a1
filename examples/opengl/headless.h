/* An OpenGL context with no window, through EGL. A program with a window has its own, and its own loader. */
#ifndef HEADLESS_H
#define HEADLESS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  GL_TEXTURE_2D = 0x0DE1,
  GL_TEXTURE_3D = 0x806F,
  GL_ARRAY_BUFFER = 0x8892,
  GL_DYNAMIC_DRAW = 0x88E8,
  GL_RGBA8 = 0x8058,
  GL_RGBA = 0x1908,
  GL_BGRA = 0x80E1,
  GL_UNSIGNED_BYTE = 0x1401,
  GL_RENDERER = 0x1F01,
};

/* The functions that the example, the tests and the benchmark call, without their "gl". */
#define HEADLESS_FUNCTIONS(X)                                                                            \
  X(const char*, GetString, (unsigned))                                                                  \
  X(unsigned, GetError, (void))                                                                          \
  X(void, GetIntegerv, (unsigned, int*))                                                                 \
  X(void, PixelStorei, (unsigned, int))                                                                  \
  X(void, Finish, (void))                                                                                \
  X(void, GenBuffers, (int, unsigned*))                                                                  \
  X(void, BindBuffer, (unsigned, unsigned))                                                              \
  X(void, BufferData, (unsigned, ptrdiff_t, const void*, unsigned))                                      \
  X(void, BufferStorage, (unsigned, ptrdiff_t, const void*, unsigned))                                   \
  X(void, GetBufferSubData, (unsigned, ptrdiff_t, ptrdiff_t, void*))                                     \
  X(void, GenTextures, (int, unsigned*))                                                                 \
  X(void, BindTexture, (unsigned, unsigned))                                                             \
  X(void, TexStorage2D, (unsigned, int, unsigned, int, int))                                             \
  X(void, TexStorage3D, (unsigned, int, unsigned, int, int, int))                                        \
  X(void, TexSubImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void*))           \
  X(void, TexSubImage3D, (unsigned, int, int, int, int, int, int, int, unsigned, unsigned, const void*)) \
  X(void, GetTexImage, (unsigned, int, unsigned, unsigned, void*))

#define HEADLESS_MEMBER(result, name, parameters) result(*name) parameters;
extern struct headless_functions {
  HEADLESS_FUNCTIONS(HEADLESS_MEMBER)
} gl;

/* Makes a context current on this thread, on a GPU if EGL has one, and fills `gl`. Gives 0 if it cannot. */
int open_headless_gl(void);

#ifdef __cplusplus
}
#endif

#endif
