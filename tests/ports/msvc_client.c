// Built with Microsoft's ABI and no C library. It exits with 0 if three numbers come back from the device.
#include <gangway/gangway.h>

__declspec(dllimport) void ExitProcess(unsigned status);

static int32_t values[3] = {1, 2, 3}, back[3];
static gw_buffer_desc desc = {.struct_size = sizeof desc, .count = 3, .element_size = sizeof(int32_t)};
static gw_endpoint device = {sizeof device, GW_ENDPOINT_OBJECT};
static gw_endpoint from = {sizeof from, GW_ENDPOINT_HOST, (uintptr_t)values, sizeof values};
static gw_endpoint to = {sizeof to, GW_ENDPOINT_HOST, (uintptr_t)back, sizeof back};
static gw_box all = {sizeof all, GW_EXTENT_SOURCE};

void start(void) {
  gw_buffer buffer = 0;
  if (gw_buffer_create(&desc, &buffer)) ExitProcess(1);
  device.value = buffer;
  ExitProcess(gw_copy(&device, &from, &all, 0) || gw_copy(&to, &device, &all, 0) || back[2] != 3);
}
