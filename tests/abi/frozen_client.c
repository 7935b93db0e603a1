/*
 * A client that knows only the frozen headers, run against today's library. It uses every descriptor,
 * with garbage in its padding and after its end, as a released program may have.
 */
#include <gangway/gangway.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)
#define OK(call) expect((call) == GW_OK, #call)

/* A descriptor with these members set. */
#define NEW(type, ...) ((type*)place(&(type){.struct_size = sizeof(type), __VA_ARGS__}, sizeof(type)))
/* Fills the four bytes of padding that follow a member. */
#define SPOIL_AFTER(member) memset((char*)&(member) + sizeof(member), GARBAGE, 4)

enum { GARBAGE = 0xa5, SLOTS = 64, SLOT_BYTES = 256 };

static unsigned char* slots[SLOTS];
static size_t sizes[SLOTS];
static int used;

static void expect(int holds, const char* text) {
  if (holds) return;
  fprintf(stderr, "failed: %s\nlast error: %s\n", text, gw_error_get_message());
  exit(EXIT_FAILURE);
}

static void* place(const void* descriptor, size_t size) {
  EXPECT(used < SLOTS && (slots[used] = malloc(SLOT_BYTES)) != NULL);
  sizes[used] = size;
  return memcpy(memset(slots[used++], GARBAGE, SLOT_BYTES), descriptor, size);
}

static void expect_nothing_written_past_a_descriptor(void) {
  for (int slot = 0; slot < used; ++slot) {
    EXPECT(*(uint64_t*)slots[slot] == sizes[slot]);
    for (size_t i = sizes[slot]; i < SLOT_BYTES; ++i) EXPECT(slots[slot][i] == GARBAGE);
    free(slots[slot]);
  }
}

static gw_status copy_all(gw_handle destination, gw_endpoint_kind kind, uint64_t value, uint64_t length) {
  gw_endpoint* to = NEW(gw_endpoint, .value = destination);
  gw_endpoint* from = NEW(gw_endpoint, .kind = kind, .value = value, .length = length);
  gw_box* box = NEW(gw_box, .extent = GW_EXTENT_DESTINATION);
  SPOIL_AFTER(to->kind);
  SPOIL_AFTER(from->kind);
  SPOIL_AFTER(box->extent);
  return gw_copy(to, from, box, 0);
}

static void* acquire(void* context) { return context; }

static void release(void* context, void* address, int32_t written) { EXPECT(address == context && !written); }

static void describe_device(void) {
  gw_device device = 0;
  gw_device_info* info = NEW(gw_device_info, .ordinal = -1);
  gw_memory_stats* stats = NEW(gw_memory_stats, .live_bytes = 0);
  SPOIL_AFTER(info->driver_version);
  OK(gw_device_get_current(&device));
  OK(gw_device_get_info(device, info));
  OK(gw_memory_get_stats(device, GW_MEMORY_DEVICE, stats));
  EXPECT(info->ordinal >= 0 && info->driver_version >= 12000 && stats->live_bytes >= 24);
}

static void make_texture(gw_array array) {
  gw_texture texture = 0;
  gw_texture_desc* reported = NEW(gw_texture_desc, .source = 0);
  OK(gw_texture_create(NEW(gw_texture_desc, .source = array, .border_a = 2), &texture));
  OK(gw_texture_get_desc(texture, reported));
  EXPECT(reported->border_a == 2);
  OK(gw_array_dispose(reported->source));
  OK(gw_texture_dispose(texture));
}

/* Takes six floats from the host through an array to a new buffer. */
static gw_buffer upload_through_array(float* values) {
  gw_array_desc* shape =
      NEW(gw_array_desc, .width = 3, .height = 2, .format = GW_FORMAT_FLOAT, .channels = 1);
  gw_array_info* info = NEW(gw_array_info, .bytes = 0);
  const gw_movable* movable = NEW(gw_movable, .acquire = acquire, .release = release, .context = values);
  gw_array array = 0;
  SPOIL_AFTER(shape->flags);
  OK(gw_array_create(shape, &array));
  OK(gw_array_get_info(array, info));
  EXPECT(info->height == 2 && info->bytes == 24);
  EXPECT(copy_all(array, GW_ENDPOINT_HOST, (uintptr_t)values, 20) == GW_ERROR_OUT_OF_RANGE);
  OK(copy_all(array, GW_ENDPOINT_MOVABLE, (uintptr_t)movable, 24));
  make_texture(array);

  gw_buffer buffer = 0;
  gw_buffer_info* made = NEW(gw_buffer_info, .bytes = 0);
  OK(gw_buffer_create(NEW(gw_buffer_desc, .count = 6, .element_size = sizeof(float)), &buffer));
  OK(gw_buffer_get_info(buffer, made));
  EXPECT(made->bytes == 24);
  OK(gw_copy(NEW(gw_endpoint, .value = buffer), NEW(gw_endpoint, .value = array),
             NEW(gw_box, .extent = GW_EXTENT_SOURCE), 0));
  OK(gw_array_dispose(array));
  EXPECT(gw_array_get_info(array, info) == GW_ERROR_INVALID_HANDLE);
  return buffer;
}

static void export_tensor(gw_buffer buffer) {
  gw_dlpack_desc* desc = NEW(gw_dlpack_desc, .element = GW_ELEMENT_FLOAT32, .side = GW_SIDE_DEVICE);
  gw_dlpack_info* info = NEW(gw_dlpack_info, .count = 0);
  uint64_t tensor = 0;
  SPOIL_AFTER(desc->label_as_cpu);
  const gw_status status = gw_buffer_export_dlpack(buffer, desc, NULL, NULL, 0, &tensor);
  if (status == GW_ERROR_NOT_SUPPORTED) return; /* A build without DLPack. */
  OK(status);
  OK(gw_dlpack_get_info(tensor, info));
  EXPECT(info->count == 6 && info->contiguous == 1);
  OK(gw_dlpack_dispose(tensor));
}

static gw_kernel compile_scale(void) {
  const char* source =
      "extern \"C\" __global__ void scale(float* to, const float* from, int by, float plus) {\n"
      "  to[threadIdx.x] = by * from[threadIdx.x] + plus;\n"
      "}\n";
  gw_program program = 0;
  gw_module module = 0;
  gw_kernel kernel = 0;
  gw_kernel_info* info = NEW(gw_kernel_info, .max_threads_per_block = 0);
  OK(gw_program_create(0, source, NULL, &program));
  OK(gw_program_compile(program, NULL, 0));
  OK(gw_module_load_program(program, &module));
  OK(gw_kernel_create(module, "scale", &kernel));
  OK(gw_kernel_get_info(kernel, info));
  EXPECT(info->max_threads_per_block >= 6);
  OK(gw_module_dispose(module));
  OK(gw_program_dispose(program));
  return kernel;
}

int main(void) {
  float values[] = {1, 2, 3, 4, 5, 6};
  const gw_buffer input = upload_through_array(values);
  const gw_kernel kernel = compile_scale();
  describe_device();
  export_tensor(input);

  gw_resident_desc* resident_desc = NEW(gw_resident_desc, .count = 6, .element_size = sizeof(float));
  gw_resident output = 0;
  gw_stream stream = 0;
  SPOIL_AFTER(resident_desc->flags);
  OK(gw_resident_create(resident_desc, &output));
  OK(gw_stream_create(NEW(gw_stream_desc, .flags = GW_STREAM_NON_BLOCKING), &stream));

  gw_launch_desc* launch = NEW(gw_launch_desc, 1, 1, 1, 6, 1, 1, 0);
  const uint64_t bits_of_one_half = 0x3f000000;
  const gw_argument arguments[] = {{GW_ARGUMENT_OBJECT, 0, output},
                                   {GW_ARGUMENT_READ_ONLY_OBJECT, 0, input},
                                   {GW_ARGUMENT_SIGNED, 4, 10},
                                   {GW_ARGUMENT_BITS, 4, bits_of_one_half}};
  SPOIL_AFTER(launch->shared_bytes);
  OK(gw_kernel_launch(kernel, launch, arguments, 4, stream));

  float result[6];
  gw_resident_info* info = NEW(gw_resident_info, .count = 0);
  gw_view* view = NEW(gw_view, .count = 0);
  SPOIL_AFTER(view->dirty_shift);
  OK(gw_resident_get(output, 0, 6, result));
  OK(gw_resident_get_info(output, info));
  OK(gw_resident_get_view(output, view));
  for (int i = 0; i < 6; ++i) EXPECT(result[i] == 10 * values[i] + 0.5F);
  EXPECT(info->status == GW_RESIDENT_NO_ACTION && info->bytes_downloaded == sizeof result);
  EXPECT(view->count == 6 && ((const float*)view->data)[5] == result[5]);

  OK(gw_stream_dispose(stream));
  OK(gw_resident_dispose(output));
  OK(gw_kernel_dispose(kernel));
  OK(gw_buffer_dispose(input));
  expect_nothing_written_past_a_descriptor();
  return EXIT_SUCCESS;
}
