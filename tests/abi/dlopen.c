/* Uses the library as a plug-in host would: C99, through dlopen and dlsym alone, and twice over. */
#include <dlfcn.h>
#include <gangway/gangway.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Large enough to start the threads of a staged copy, which must outlive dlclose. */
enum { WIDTH = 160, HEIGHT = 120, DEPTH = 100, COUNT = WIDTH * HEIGHT * DEPTH };

static struct {
  const char* (*error_get_message)(void);
  gw_status (*array_create)(const gw_array_desc*, gw_array*);
  gw_status (*array_dispose)(gw_array);
  gw_status (*copy)(const gw_endpoint*, const gw_endpoint*, const gw_box*, gw_stream);
} gw;

static void fail(const char* what, const char* why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(EXIT_FAILURE);
}

static void find(void* library, const char* name, void* function) {
  void* symbol = dlsym(library, name);
  if (symbol == NULL) fail(name, dlerror());
  memcpy(function, (const void*)&symbol, sizeof symbol);
}

static void check(gw_status status) {
  if (status != GW_OK) fail("a call failed", gw.error_get_message());
}

static gw_array round_trip(float first) {
  static float sent[COUNT];
  static float received[COUNT];
  gw_array_desc desc = GW_INIT(gw_array_desc);
  gw_endpoint device = GW_INIT(gw_endpoint);
  gw_endpoint host = GW_INIT(gw_endpoint);
  gw_box box = GW_INIT(gw_box);

  for (int i = 0; i < COUNT; ++i) sent[i] = first + (float)i;
  desc.width = box.width = WIDTH;
  desc.height = box.height = HEIGHT;
  desc.depth = box.depth = DEPTH;
  desc.format = GW_FORMAT_FLOAT;
  desc.channels = 1;
  check(gw.array_create(&desc, &device.value));

  box.extent = GW_EXTENT_TEXELS;
  host.kind = GW_ENDPOINT_HOST;
  host.length = sizeof sent;
  host.value = (uintptr_t)sent;
  check(gw.copy(&device, &host, &box, 0));
  host.value = (uintptr_t)received;
  check(gw.copy(&host, &device, &box, 0));
  for (int i = 0; i < COUNT; ++i) {
    if (received[i] != sent[i]) fail("the round trip", "changed the data");
  }
  check(gw.array_dispose(device.value));
  return device.value;
}

int main(int argc, char** argv) {
  gw_array disposed = 0;
  if (argc != 2) fail("usage", "dlopen LIBRARY");
  for (int round = 0; round < 2; ++round) {
    void* library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) fail("dlopen", dlerror());
    find(library, "gw_error_get_message", (void*)&gw.error_get_message);
    find(library, "gw_array_create", (void*)&gw.array_create);
    find(library, "gw_array_dispose", (void*)&gw.array_dispose);
    find(library, "gw_copy", (void*)&gw.copy);

    if (gw.array_dispose(disposed) != GW_ERROR_INVALID_HANDLE) fail("a handle", "was not refused");
    disposed = round_trip((float)round);
    if (dlclose(library) != 0) fail("dlclose", dlerror());
  }
  return EXIT_SUCCESS;
}
