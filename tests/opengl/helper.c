/* OpenGL objects that hold one int, for the tests in C# and Java. Each function takes JNI's two arguments,
 * which it does not use, and is named as Java wants it. */
#include <stdlib.h>

#include "headless.h"

#define HELPER(name)                                                              \
  int Java_dev_gangway_tests_OpenGlTest_##name(void* env __attribute__((unused)), \
                                               void* type __attribute__((unused)), int value)

/* 1 if this thread now has a context, 0 if the test is to be skipped, and -1 if it must not be. */
HELPER(open) { return open_headless_gl() ? value : getenv("GANGWAY_TEST_NEEDS_OPENGL") ? -1 : 0; }

HELPER(newBuffer) {
  unsigned name;
  gl.GenBuffers(1, &name);
  gl.BindBuffer(GL_ARRAY_BUFFER, name);
  gl.BufferData(GL_ARRAY_BUFFER, sizeof value, &value, GL_DYNAMIC_DRAW);
  return (int)name;
}

HELPER(readBuffer) {
  gl.BindBuffer(GL_ARRAY_BUFFER, (unsigned)value);
  gl.GetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof value, &value);
  return value;
}

HELPER(newTexture) {
  unsigned name;
  gl.GenTextures(1, &name);
  gl.BindTexture(GL_TEXTURE_2D, name);
  gl.TexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 1, 1);
  gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &value);
  return (int)name;
}

HELPER(readTexture) {
  gl.BindTexture(GL_TEXTURE_2D, (unsigned)value);
  gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, &value);
  return value;
}
