#include "scene.h"

#include <stdio.h>
#include <stdlib.h>

enum { phantom_size = 128 };

void check(gw_status status) {
  if (status != GW_OK) die("%s", gw_error_get_message());
}

static void run(gw_module module, const char* name, gw_launch_desc launch, const gw_argument* arguments,
                uint64_t count) {
  gw_kernel kernel;
  float milliseconds;
  launch.struct_size = sizeof launch;
  check(gw_kernel_create(module, name, &kernel));
  check(gw_kernel_run(kernel, &launch, arguments, count, &milliseconds));
  check(gw_kernel_dispose(kernel));
  printf("%s: %.2f ms\n", name, milliseconds);
}

static gw_array make_array(uint64_t width, uint64_t height, uint64_t depth) {
  const gw_array_desc desc = {
      sizeof desc,   .width = width,           .height = height, .depth = depth, .format = GW_FORMAT_UINT8,
      .channels = 1, .flags = GW_ARRAY_SURFACE};
  gw_array array;
  check(gw_array_create(&desc, &array));
  return array;
}

static gw_array compute_phantom(gw_module module) {
  const gw_array array = make_array(phantom_size, phantom_size, phantom_size);
  gw_surface surface;
  check(gw_surface_create(array, &surface));
  const gw_argument arguments[] = {{GW_ARGUMENT_OBJECT, 0, surface}, {GW_ARGUMENT_SIGNED, 4, phantom_size}};
  run(module, "phantom", (gw_launch_desc){.grid_x = 1, phantom_size, phantom_size, phantom_size, 1, 1},
      arguments, 2);
  check(gw_surface_dispose(surface));
  return array;
}

static gw_array load_array(const char* path, const char* size) {
  const volume file = read_volume(path, size);
  const gw_array array = make_array(file.width, file.height, file.depth);
  const gw_endpoint to = {sizeof to, GW_ENDPOINT_OBJECT, array};
  const gw_endpoint from = {sizeof from, GW_ENDPOINT_HOST, (uintptr_t)file.voxels, file.bytes};
  const gw_box box = {sizeof box, GW_EXTENT_DESTINATION};
  check(gw_copy(&to, &from, &box, 0));
  free(file.voxels);
  return array;
}

void write_picture(const char* path, const void* pixels) {
  /* The file's size, 0 and the pixels' offset; then this header's size, the picture's, and 32 bits a pixel.
   */
  const uint32_t header[13] = {54 + picture_bytes, 0, 54, 40, picture_size, picture_size, 1 | 32 << 16};
  FILE* file = fopen(path, "wb");
  if (!file || fputs("BM", file) < 0 || !fwrite(header, sizeof header, 1, file) ||
      !fwrite(pixels, picture_bytes, 1, file) || fclose(file) != 0)
    die("cannot write %s", path);
}

gw_texture load_volume(gw_module module, const char* path, const char* size) {
  const gw_array array = path ? load_array(path, size) : compute_phantom(module);

  /* The kernel reads the bytes as floats in [0, 1], at coordinates in [0, 1]. */
  gw_texture_desc sampling = GW_INIT(gw_texture_desc);
  sampling.source = array;
  sampling.address_x = sampling.address_y = sampling.address_z = GW_ADDRESS_BORDER;
  sampling.filter = GW_FILTER_LINEAR;
  sampling.flags = GW_TEXTURE_NORMALIZED_COORDINATES;
  gw_texture texture;
  check(gw_texture_create(&sampling, &texture));
  check(gw_array_dispose(array));
  return texture;
}

void draw(gw_module module, const char* kernel, gw_texture volume, gw_handle picture) {
  const gw_argument arguments[] = {{GW_ARGUMENT_OBJECT, 0, volume},
                                   {GW_ARGUMENT_OBJECT, 0, picture},
                                   {GW_ARGUMENT_SIGNED, 4, picture_size}};
  run(module, kernel, (gw_launch_desc){.grid_x = picture_size / 16, picture_size / 16, 1, 16, 16, 1},
      arguments, 3);
}
