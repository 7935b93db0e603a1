/* The demo's input and output. Nothing here uses the device, and a failure ends the program. */
#ifndef VOLUMES_H
#define VOLUMES_H

#include <stddef.h>

typedef struct volume {
  int width, height, depth;
  size_t bytes;
  unsigned char* voxels;
} volume;

/* Prints one line and exits. */
void die(const char* format, ...) __attribute__((noreturn, format(printf, 1, 2)));
void* allocate(size_t bytes);

volume read_volume(const char* path, const char* size);
volume make_phantom(void);

void make_folder(const char* folder);
void write_file(const char* folder, const char* name, const void* bytes, size_t count);
/* Writes grey levels from 0 to 255, with row 0 at the bottom. */
void write_bmp(const char* folder, const char* name, const float* grey, int width, int height);

#endif
