/* Renders a volume: render KERNELS.cu PICTURE.bmp [FILE WxHxD]. FILE holds raw 8-bit voxels; with none, a
 * kernel makes a phantom. */
#include "scene.h"

int main(int argc, char** argv) {
  if (argc != 3 && argc != 5) die("usage: render KERNELS.cu PICTURE.bmp [FILE WxHxD]");
  gw_module module;
  check(gw_module_load_file(0, argv[1], &module));
  const gw_texture volume = load_volume(module, argv[3], argv[argc - 1]);

  const gw_buffer_desc pinned = {sizeof pinned, .memory = GW_MEMORY_PINNED, .count = picture_bytes};
  gw_buffer picture;
  check(gw_buffer_create(&pinned, &picture));
  draw(module, "render", volume, picture);

  uint64_t pixels;
  check(gw_buffer_access(picture, 0, picture_bytes, GW_ACCESS_READ, &pixels));
  write_picture(argv[2], (const void*)(uintptr_t)pixels);

  check(gw_buffer_dispose(picture));
  check(gw_texture_dispose(volume));
  check(gw_module_dispose(module));
  return 0;
}
