/* What the renderers share: a volume as a texture, the kernel that draws it, and the picture's file. */
#ifndef SCENE_H
#define SCENE_H

#include <gangway/gangway.h>

#include "../c/volumes.h"

enum { picture_size = 256, picture_bytes = 4 * picture_size * picture_size };

/* Ends the program on a failure. */
void check(gw_status status);

/* `path` names raw 8-bit voxels, and `size` reads WxHxD. With no path, a kernel makes a phantom. */
gw_texture load_volume(gw_module module, const char* path, const char* size);

/* Runs a kernel of render.cu that draws the volume into a buffer or a surface. */
void draw(gw_module module, const char* kernel, gw_texture volume, gw_handle picture);

/* Writes a BMP file of blue, green, red and alpha bytes, with the bottom row first. */
void write_picture(const char* path, const void* pixels);

#endif
