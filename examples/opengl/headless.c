#include "headless.h"

#include <dlfcn.h>
#include <string.h>

enum { EGL_PLATFORM_DEVICE = 0x313F, EGL_OPENGL_API = 0x30A2, most_devices = 16 };

struct headless_functions gl;

static void* (*get_proc_address)(const char*);

/* ISO C converts no pointer to data into a pointer to a function, so the bytes are copied. */
static int store(void* target, void* function) {
  memcpy(target, &function, sizeof function);
  return function != NULL;
}

#define LOAD(target, name) store(&(target), get_proc_address(name))
#define LOAD_GL(result, name, parameters) LOAD(gl.name, "gl" #name);

int open_headless_gl(void) {
  unsigned (*query_devices)(int, void**, int*);
  void* (*get_display)(unsigned, void*, const int*);
  unsigned (*initialize)(void*, int*, int*);
  unsigned (*bind_api)(unsigned);
  void* (*create_context)(void*, void*, void*, const int*);
  unsigned (*make_current)(void*, void*, void*, void*);
  void* devices[most_devices];
  int count = 0;

  void* egl = dlopen("libEGL.so.1", RTLD_NOW);
  if (!egl || !store(&get_proc_address, dlsym(egl, "eglGetProcAddress")) ||
      !LOAD(query_devices, "eglQueryDevicesEXT") || !LOAD(get_display, "eglGetPlatformDisplayEXT") ||
      !LOAD(initialize, "eglInitialize") || !LOAD(bind_api, "eglBindAPI") ||
      !LOAD(create_context, "eglCreateContext") || !LOAD(make_current, "eglMakeCurrent") ||
      !query_devices(most_devices, devices, &count) || !bind_api(EGL_OPENGL_API))
    return 0;

  for (int index = 0; index < count; ++index) {
    void* display = get_display(EGL_PLATFORM_DEVICE, devices[index], NULL);
    void* context = initialize(display, NULL, NULL) ? create_context(display, NULL, NULL, NULL) : NULL;
    if (!context || !make_current(display, NULL, NULL, context)) continue;
    HEADLESS_FUNCTIONS(LOAD_GL)
    return 1;
  }
  return 0;
}
