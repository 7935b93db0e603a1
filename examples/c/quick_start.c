/* The shortest useful program: an ordinary array to the device and back. */
#include <gangway/gangway.h>
#include <stdio.h>

int main(void) {
  float values[3] = {1, 2, 3}, back[3];
  gw_buffer_desc desc = {.struct_size = sizeof desc, .count = 3, .element_size = sizeof(float)};
  gw_buffer buffer = 0;
  gw_status status = gw_buffer_create(&desc, &buffer);

  gw_endpoint device = {sizeof device, GW_ENDPOINT_OBJECT, buffer};
  gw_endpoint from = {sizeof from, GW_ENDPOINT_HOST, (uintptr_t)values, sizeof values};
  gw_endpoint to = {sizeof to, GW_ENDPOINT_HOST, (uintptr_t)back, sizeof back};
  gw_box all = {sizeof all, GW_EXTENT_SOURCE};
  if (status || gw_copy(&device, &from, &all, 0) || gw_copy(&to, &device, &all, 0)) {
    fprintf(stderr, "%s\n", gw_error_get_message());
    return 1;
  }
  gw_buffer_dispose(buffer);
  printf("%g %g %g\n", back[0], back[1], back[2]);
  return back[2] == values[2] ? 0 : 1;
}
