/* A client that knows only the frozen headers, run against today's library. */
#include <gangway/gangway.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect(condition, #condition)
#define OK(call) expect((call) == GW_OK, #call)

static void expect(int holds, const char* text) {
  if (holds) return;
  fprintf(stderr, "failed: %s\nlast error: %s\n", text, gw_error_get_message());
  exit(EXIT_FAILURE);
}

static gw_status copy_all(gw_handle destination, gw_endpoint_kind kind, uint64_t value, uint64_t length) {
  const gw_endpoint to = {.struct_size = sizeof to, .value = destination};
  const gw_endpoint from = {.struct_size = sizeof from, .kind = kind, .value = value, .length = length};
  const gw_box box = {.struct_size = sizeof box, .extent = GW_EXTENT_DESTINATION};
  return gw_copy(&to, &from, &box, 0);
}

/* Takes six floats from the host through an array to a new buffer. */
static gw_buffer upload_through_array(const float* values) {
  const gw_array_desc shape = {
      .struct_size = sizeof shape, .width = 3, .height = 2, .format = GW_FORMAT_FLOAT, .channels = 1};
  gw_array array = 0;
  gw_array_info info = GW_INIT(gw_array_info);
  OK(gw_array_create(&shape, &array));
  OK(gw_array_get_info(array, &info));
  EXPECT(info.height == 2 && info.bytes == 24);
  EXPECT(copy_all(array, GW_ENDPOINT_HOST, (uintptr_t)values, 20) == GW_ERROR_OUT_OF_RANGE);
  OK(copy_all(array, GW_ENDPOINT_HOST, (uintptr_t)values, 24));

  const gw_buffer_desc desc = {.struct_size = sizeof desc, .count = 6, .element_size = sizeof(float)};
  gw_buffer buffer = 0;
  const gw_endpoint from = {.struct_size = sizeof from, .value = array};
  const gw_box box = {.struct_size = sizeof box, .extent = GW_EXTENT_SOURCE};
  OK(gw_buffer_create(&desc, &buffer));
  const gw_endpoint to = {.struct_size = sizeof to, .value = buffer};
  OK(gw_copy(&to, &from, &box, 0));
  OK(gw_array_dispose(array));
  EXPECT(gw_array_get_info(array, &info) == GW_ERROR_INVALID_HANDLE);
  return buffer;
}

static gw_kernel compile_scale(void) {
  const char* source =
      "extern \"C\" __global__ void scale(float* to, const float* from, int by) {\n"
      "  to[threadIdx.x] = by * from[threadIdx.x];\n"
      "}\n";
  gw_program program = 0;
  gw_module module = 0;
  gw_kernel kernel = 0;
  OK(gw_program_create(0, source, NULL, &program));
  OK(gw_program_compile(program, NULL, 0));
  OK(gw_module_load_program(program, &module));
  OK(gw_kernel_create(module, "scale", &kernel));
  OK(gw_module_dispose(module));
  OK(gw_program_dispose(program));
  return kernel;
}

int main(void) {
  const float values[] = {1, 2, 3, 4, 5, 6};
  const gw_buffer input = upload_through_array(values);
  const gw_kernel kernel = compile_scale();

  const gw_resident_desc resident_desc = {
      .struct_size = sizeof resident_desc, .count = 6, .element_size = sizeof(float)};
  const gw_stream_desc stream_desc = {.struct_size = sizeof stream_desc, .flags = GW_STREAM_NON_BLOCKING};
  gw_resident output = 0;
  gw_stream stream = 0;
  OK(gw_resident_create(&resident_desc, &output));
  OK(gw_stream_create(&stream_desc, &stream));

  const gw_launch_desc launch = {sizeof launch, 1, 1, 1, 6, 1, 1, 0};
  const gw_argument arguments[] = {
      {GW_ARGUMENT_OBJECT, 0, output}, {GW_ARGUMENT_READ_ONLY_OBJECT, 0, input}, {GW_ARGUMENT_SIGNED, 4, 10}};
  OK(gw_kernel_launch(kernel, &launch, arguments, 3, stream));

  float result[6];
  gw_resident_info info = GW_INIT(gw_resident_info);
  OK(gw_resident_get(output, 0, 6, result));
  OK(gw_resident_get_info(output, &info));
  for (int i = 0; i < 6; ++i) EXPECT(result[i] == 10 * values[i]);
  EXPECT(info.status == GW_RESIDENT_NO_ACTION && info.bytes_downloaded == sizeof result);

  OK(gw_stream_dispose(stream));
  OK(gw_resident_dispose(output));
  OK(gw_kernel_dispose(kernel));
  OK(gw_buffer_dispose(input));
  return EXIT_SUCCESS;
}
