/* A profiler sees transfers and launches, under their objects' labels. */
#include <gangway/gangway.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern char heard[];

static void check(gw_status status) {
  if (status == GW_OK) return;
  puts(gw_error_get_message());
  exit(1);
}

int main(void) {
  const gw_buffer_desc bytes = {.struct_size = sizeof bytes, .count = 8};
  const gw_resident_desc elements = {.struct_size = sizeof elements, .count = 8};
  gw_handle input, output, image, program, module, kernel;
  check(gw_buffer_create(&bytes, &input));
  check(gw_buffer_create(&bytes, &output));
  check(gw_resident_create(&elements, &image));
  check(gw_program_create(0, "extern \"C\" __global__ void idle() {}", NULL, &program));
  check(gw_program_compile(program, NULL, 0));
  check(gw_module_load_program(program, &module));
  check(gw_kernel_create(module, "idle", &kernel));
  check(gw_handle_set_label(input, "input"));
  check(gw_handle_set_label(output, "output"));
  check(gw_handle_set_label(image, "image"));

  const gw_endpoint from = {sizeof from, GW_ENDPOINT_OBJECT, input};
  const gw_endpoint to = {sizeof to, GW_ENDPOINT_OBJECT, output};
  const gw_box all = {sizeof all, GW_EXTENT_DESTINATION};
  const gw_launch_desc launch = {sizeof launch, 1, 1, 1, 1, 1, 1};
  check(gw_fill(&from, &all, "x", 1, 0));
  check(gw_copy(&to, &from, &all, 0));
  check(gw_resident_refresh(image, GW_SIDE_DEVICE, 0));
  check(gw_kernel_run(kernel, &launch, NULL, 0, NULL));

  puts(heard);
  return strcmp(heard, "Gangway:[fill input][copy input > output][refresh device image][launch idle]") != 0;
}
