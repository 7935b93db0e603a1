#define _POSIX_C_SOURCE 200809L  // NOLINT(bugprone-reserved-identifier)
#include "volumes.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void die(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("demo: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\n", stderr);
  va_end(arguments);
  exit(1);
}

void* allocate(size_t bytes) {
  void* memory = calloc(bytes, 1);
  if (!memory) die("no memory for %zu bytes", bytes);
  return memory;
}

static volume parse_size(const char* size) {
  long extents[3];
  const char* at = size;
  for (int axis = 0; axis < 3; ++axis) {
    char* end = NULL;
    extents[axis] = strtol(at, &end, 10);
    if (extents[axis] < 1 || extents[axis] > 999999 ||
        tolower((unsigned char)*end) != (axis < 2 ? 'x' : '\0')) {
      die("the size %s is not WxHxD, as in 181x217x181", size);
    }
    at = end + 1;
  }
  return (volume){(int)extents[0], (int)extents[1], (int)extents[2],
                  (size_t)(extents[0] * extents[1] * extents[2]), NULL};
}

volume read_volume(const char* path, const char* size) {
  volume result = parse_size(size);
  struct stat info;
  FILE* file = fopen(path, "rb");
  if (!file || fstat(fileno(file), &info) != 0) die("cannot read %s: %s", path, strerror(errno));
  if (!S_ISREG(info.st_mode)) die("%s is not a file", path);
  if ((size_t)info.st_size != result.bytes) {
    die("%s has %zu bytes, but %s needs %zu%s", path, (size_t)info.st_size, size, result.bytes,
        (size_t)info.st_size == 2 * result.bytes ? ": it may be 16-bit" : "");
  }
  result.voxels = allocate(result.bytes);
  if (fread(result.voxels, 1, result.bytes, file) != result.bytes) die("cannot read all of %s", path);
  fclose(file);
  return result;
}

/* Nested ellipsoids: skull, brain and two bright spots. */
volume make_phantom(void) {
  volume result = parse_size("128x160x96");
  unsigned char* voxel = result.voxels = allocate(result.bytes);
  for (int k = 0; k < result.depth; ++k) {
    for (int j = 0; j < result.height; ++j) {
      for (int i = 0; i < result.width; ++i) {
        const double x = 2.0 * i / result.width - 1, y = 2.0 * j / result.height - 1,
                     z = 2.0 * k / result.depth - 1;
        const double head = sqrt(x * x + y * y + z * z);
        const double spot = sqrt(pow(fabs(x) - 0.25, 2) + y * y / 4 + z * z);
        *voxel++ = spot < 0.15 ? 250 : head < 0.8 ? 80 : head < 0.9 ? 150 : 0;
      }
    }
  }
  return result;
}

void make_folder(const char* folder) {
  char* path = strcpy(allocate(strlen(folder) + 2), folder);
  path[strlen(folder)] = '/';
  for (char* slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
      die("cannot make the folder %s: %s", path, strerror(errno));
    *slash = '/';
  }
  free(path);
}

void write_file(const char* folder, const char* name, const void* bytes, size_t count) {
  const size_t length = strlen(folder) + strlen(name) + 2;
  char* path = allocate(length);
  snprintf(path, length, "%s/%s", folder, name);
  FILE* file = fopen(path, "wb");
  if (!file || fwrite(bytes, 1, count, file) != count || fclose(file) != 0)
    die("cannot write %s: %s", path, strerror(errno));
  free(path);
}

void write_bmp(const char* folder, const char* name, const float* grey, int width, int height) {
  const size_t pixels = (size_t)width * (size_t)height;
  const uint32_t start = 54, size = (uint32_t)(start + 4 * pixels), one_plane_of_32_bits = 1U | 32U << 16;
  const uint32_t header[13] = {size, 0, start, 40, (uint32_t)width, (uint32_t)height, one_plane_of_32_bits};
  unsigned char* bmp = allocate(size);
  bmp[0] = 'B';
  bmp[1] = 'M';
  memcpy(bmp + 2, header, sizeof header);
  for (size_t pixel = 0; pixel < pixels; ++pixel) memset(bmp + start + 4 * pixel, (int)grey[pixel], 3);
  write_file(folder, name, bmp, size);
  free(bmp);
}
