/* Prints what Gangway finds on this machine, and why it uses no GPU if so. */
#include <gangway/gangway.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The reason for falling back to the host device comes as a notice. */
static void print_log(gw_log_level level, const char* message, void* context) {
  (void)context;
  printf("%s: %s\n", level == GW_LOG_NOTICE ? "notice" : "warning", message);
}

static void check(gw_status status) {
  if (status == GW_OK) return;
  fprintf(stderr, "gangway-info: %s\n", gw_error_get_message());
  exit(EXIT_FAILURE);
}

static void print_device(gw_device device, int is_default) {
  gw_device_info info = GW_INIT(gw_device_info);
  const char* name = NULL;
  int32_t major = 0, minor = 0, compiler = 0;
  check(gw_device_get_info(device, &info));
  check(gw_device_get_name(device, &name));
  check(gw_device_get_attribute(device, GW_ATTRIBUTE_COMPUTE_MAJOR, &major));
  check(gw_device_get_attribute(device, GW_ATTRIBUTE_COMPUTE_MINOR, &minor));
  const int gpu = info.type == GW_DEVICE_CUDA;

  printf("device %d%s: %s\n", info.ordinal, is_default ? " (default)" : "", name);
  printf("  kind      %s compute capability %d.%d\n", gpu ? "GPU of" : "host device, imitating", major,
         minor);
  printf("  memory    %.1f GiB\n", (double)info.total_memory / (1 << 30));
  if (gpu) printf("  driver    CUDA %d.%d\n", info.driver_version / 1000, info.driver_version % 1000 / 10);
  if (gw_device_get_compiler_version(device, &compiler) != GW_OK) {
    printf("  compiler  none: %s\n", gw_error_get_message());
  } else if (gpu) {
    printf("  compiler  NVRTC %d.%d\n", compiler / 1000, compiler % 1000 / 10);
  } else {
    printf("  compiler  the system's C++ compiler\n");
  }
}

static void print_json_text(const char* text) {
  putchar('"');
  for (const unsigned char* at = (const unsigned char*)text; *at; ++at) {
    printf(*at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
  }
  putchar('"');
}

/* Each device has one line, which starts with its ordinal, so that a shell script can read it too. */
static void print_json(void) {
  int32_t count = 0;
  check(gw_device_get_count(&count));
  printf("{\"version\": \"%s\", \"devices\": [\n", gw_library_get_version());
  for (int32_t ordinal = 0; ordinal < count; ++ordinal) {
    gw_device device = 0;
    gw_device_info info = GW_INIT(gw_device_info);
    const char* name = NULL;
    check(gw_device_get(ordinal, &device));
    check(gw_device_get_info(device, &info));
    check(gw_device_get_name(device, &name));
    printf("  {\"ordinal\": %d, \"type\": \"%s\", \"memory\": %" PRIu64 ", \"name\": ", ordinal,
           info.type == GW_DEVICE_CUDA ? "cuda" : "host", info.total_memory);
    print_json_text(name);
    puts(ordinal + 1 < count ? "}," : "}");
  }
  puts("]}");
}

int main(int argc, char** argv) {
  if (argc == 2 && strcmp(argv[1], "--json") == 0) {
    print_json();
    return EXIT_SUCCESS;
  }
  if (argc > 1) {
    fprintf(stderr, "usage: [GANGWAY_DEVICE=cuda|cuda:N|host] %s [--json]\n", argv[0]);
    return 2;
  }
  const char* choice = getenv("GANGWAY_DEVICE");
  printf("Gangway %s\nGANGWAY_DEVICE: %s\n", gw_library_get_version(), choice ? choice : "not set");
  check(gw_log_set_callback(print_log, NULL));

  int32_t count = 0;
  gw_device current = 0;
  check(gw_device_get_count(&count));
  check(gw_device_get_current(&current));
  for (int32_t ordinal = 0; ordinal < count; ++ordinal) {
    gw_device device = 0;
    check(gw_device_get(ordinal, &device));
    print_device(device, device == current);
  }
  return EXIT_SUCCESS;
}
