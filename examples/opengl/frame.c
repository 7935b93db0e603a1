/* Ray-marches a volume into an OpenGL texture, and saves what OpenGL then has:
 * frame KERNELS.cu PICTURE.bmp [FILE WxHxD]. The arguments are those of examples/render. */
#include <stdio.h>

#include "../render/scene.h"
#include "headless.h"

/* What a program with a window does for each frame, before it draws the texture. */
static void draw_frame(gw_graphics screen, gw_module module, gw_texture volume) {
  gw_array pixels;
  gw_surface surface;
  check(gw_graphics_map(screen, 0));
  check(gw_graphics_get_array(screen, 0, 0, &pixels));
  check(gw_surface_create(pixels, &surface));
  draw(module, "render_frame", volume, surface);
  check(gw_surface_dispose(surface));
  check(gw_array_dispose(pixels));
  check(gw_graphics_unmap(screen, 0));
}

int main(int argc, char** argv) {
  if (argc != 3 && argc != 5) die("usage: frame KERNELS.cu PICTURE.bmp [FILE WxHxD]");
  if (!open_headless_gl()) die("EGL gives no OpenGL context");
  gw_module module;
  check(gw_module_load_file(0, argv[1], &module));
  const gw_texture volume = load_volume(module, argv[3], argv[argc - 1]);

  unsigned texture;
  gl.GenTextures(1, &texture);
  gl.BindTexture(GL_TEXTURE_2D, texture);
  gl.TexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, picture_size, picture_size);
  gw_graphics screen;
  check(gw_graphics_register_texture(0, texture, GL_TEXTURE_2D,
                                     GW_GRAPHICS_WRITE_DISCARD | GW_GRAPHICS_SURFACE, &screen));
  gw_graphics_info info = GW_INIT(gw_graphics_info);
  check(gw_graphics_get_info(screen, &info));
  printf("OpenGL: %s, whose memory is %s\n", gl.GetString(GL_RENDERER), info.shared ? "shared" : "copied");

  draw_frame(screen, module, volume);

  static unsigned char pixels[picture_bytes];
  gl.GetTexImage(GL_TEXTURE_2D, 0, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
  write_picture(argv[2], pixels);

  check(gw_graphics_dispose(screen));
  check(gw_texture_dispose(volume));
  check(gw_module_dispose(module));
  return 0;
}
