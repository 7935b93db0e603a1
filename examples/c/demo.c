/* Smooths an 8-bit volume on the device, and projects it along z. */
#define _POSIX_C_SOURCE 200809L  // NOLINT(bugprone-reserved-identifier)
#include <gangway/gangway.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "volumes.h"

static void check(gw_status status) {
  if (status != GW_OK) die("%s", gw_error_get_message());
}

static volume read_npy(const char* path) {
  gw_npy_info info = GW_INIT(gw_npy_info);
  gw_array_desc shape = GW_INIT(gw_array_desc);
  check(gw_npy_get_info(path, &info));
  if (info.rank != 3) die("%s has %u axes, not 3", path, info.rank);
  check(gw_npy_get_array_desc(path, 0, GW_ALL, 1, &shape));
  const volume v = {(int)shape.width, (int)shape.height, (int)shape.depth, info.count, allocate(info.count)};

  gw_buffer voxels;
  check(gw_buffer_load_npy(0, GW_ELEMENT_UINT8, path, &voxels));
  const gw_endpoint host = {sizeof host, GW_ENDPOINT_HOST, (uintptr_t)v.voxels, v.bytes};
  const gw_endpoint loaded = {sizeof loaded, GW_ENDPOINT_OBJECT, voxels};
  const gw_box all = {sizeof all, GW_EXTENT_SOURCE};
  check(gw_copy(&host, &loaded, &all, 0));
  check(gw_buffer_dispose(voxels));
  return v;
}

/* Prints the time since the last call, under the name of the step that has ended. */
static void done(const char* step) {
  static struct timespec start;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  if (step)
    printf("%-9s %9.2f ms\n", step,
           1e3 * (double)(now.tv_sec - start.tv_sec) + 1e-6 * (double)(now.tv_nsec - start.tv_nsec));
  start = now;
}

/* Runs a kernel of the form name(first, second, width, height, depth) over width x height x layers. */
static void run(gw_module module, const char* name, gw_handle first, gw_handle second, volume v, int layers) {
  const gw_launch_desc launch = {sizeof launch, (v.width + 31) / 32, (v.height + 7) / 8, layers, 32, 8, 1};
  const gw_argument arguments[] = {{GW_ARGUMENT_READ_ONLY_OBJECT, 0, first},
                                   {GW_ARGUMENT_OBJECT, 0, second},
                                   {GW_ARGUMENT_SIGNED, sizeof(int), v.width},
                                   {GW_ARGUMENT_SIGNED, sizeof(int), v.height},
                                   {GW_ARGUMENT_SIGNED, sizeof(int), v.depth}};
  gw_kernel kernel;
  check(gw_kernel_create(module, name, &kernel));
  check(gw_kernel_run(kernel, &launch, arguments, 5, NULL));
  check(gw_kernel_dispose(kernel));
  done(name);
}

static void process(volume v, const char* kernel_file, const char* out) {
  gw_device device;
  const char* device_name;
  done(NULL);
  check(gw_device_get_current(&device));
  check(gw_device_get_name(device, &device_name));
  printf("device: %s\n", device_name);

  const gw_array_desc shape = {sizeof shape, device,          v.width, v.height,
                               v.depth,      GW_FORMAT_UINT8, 1,       GW_ARRAY_SURFACE};
  const gw_resident_desc pixels = {sizeof pixels, device, (uint64_t)v.width * v.height, sizeof(float),
                                   GW_RESIDENT_ZERO_COPY};
  gw_module module;
  gw_array arrays[2];
  gw_surface surfaces[2];
  gw_resident image;
  check(gw_module_load_file(device, kernel_file, &module));
  check(gw_resident_create(&pixels, &image));
  for (int i = 0; i < 2; ++i) {
    check(gw_array_create(&shape, &arrays[i]));
    check(gw_surface_create(arrays[i], &surfaces[i]));
  }
  done("set up");

  const gw_endpoint host = {sizeof host, GW_ENDPOINT_HOST, (uintptr_t)v.voxels, v.bytes};
  const gw_endpoint input = {sizeof input, GW_ENDPOINT_OBJECT, arrays[0]};
  const gw_endpoint output = {sizeof output, GW_ENDPOINT_OBJECT, arrays[1]};
  const gw_box box = {sizeof box, GW_EXTENT_TEXELS, v.width, v.height, v.depth};
  check(gw_copy(&input, &host, &box, 0));
  done("upload");
  run(module, "smooth", surfaces[0], surfaces[1], v, v.depth);
  run(module, "project", surfaces[1], image, v, 1);
  check(gw_copy(&host, &output, &box, 0));
  done("download");

  uint64_t grey;
  check(gw_resident_refresh(image, GW_SIDE_HOST, 0));
  check(gw_resident_access(image, 0, pixels.count, GW_ACCESS_READ, &grey));
  write_file(out, "smoothed.raw", v.voxels, v.bytes);
  write_bmp(out, "projection.bmp", (const float*)(uintptr_t)grey, v.width, v.height);
  printf("wrote smoothed.raw and projection.bmp in %s\n", out);

  for (int i = 0; i < 2; ++i) {
    check(gw_surface_dispose(surfaces[i]));
    check(gw_array_dispose(arrays[i]));
  }
  check(gw_resident_dispose(image));
  check(gw_module_dispose(module));
}

int main(int argc, char** argv) {
  const char* out = "out";
  int count = 0;
  for (int i = 1; i < argc; ++i) {
    if (strcmp(argv[i], "--out") == 0 && i + 1 < argc) {
      out = argv[++i];
    } else {
      argv[++count] = argv[i];
    }
  }
  const char* suffix = count == 1 ? strrchr(argv[1], '.') : NULL;
  const int npy = suffix && strcmp(suffix, ".npy") == 0;
  if (count != 0 && count != 2 && !npy) die("usage: demo [FILE.npy | FILE WxHxD] [--out DIR]");

  char kernel_file[4096];
  snprintf(kernel_file, sizeof kernel_file, "%s/volume.cu", dirname(argv[0]));
  const volume v = count == 0 ? make_phantom() : npy ? read_npy(argv[1]) : read_volume(argv[1], argv[2]);
  make_folder(out);
  process(v, kernel_file, out);
  free(v.voxels);
  return 0;
}
