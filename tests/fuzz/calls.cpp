// No sequence of C calls crashes, fails internally or leaks, whatever its handles and numbers.
// Only addresses are honest: host memory is as long as it is said to be.
#include <fuzzer/FuzzedDataProvider.h>
#include <gangway/gangway.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

constexpr std::array memories{GW_MEMORY_DEVICE, GW_MEMORY_PINNED, GW_MEMORY_ARRAY};
constexpr uint64_t memory_limit = 1 << 20;

void require(bool condition, const char* what) {
  if (condition) return;
  std::fprintf(stderr, "%s. The last error: %s\n", what, gw_error_get_message());
  std::abort();
}

bool done(gw_status status) {
  require(status != GW_ERROR_INTERNAL && status != GW_ERROR_DEVICE_LOST, "A call failed internally");
  return status == GW_OK;
}

gw_kernel set_up() {
  gw_program program = 0;
  gw_module module = 0;
  gw_kernel kernel = 0;
  const char* source = R"(extern "C" __global__ void idle(void*, short) {})";
  require(done(gw_program_create(0, source, nullptr, &program)) &&
              done(gw_program_compile(program, nullptr, 0)) &&
              done(gw_module_load_program(program, &module)) &&
              done(gw_kernel_create(module, "idle", &kernel)),
          "The kernel did not load");
  gw_log_set_callback([](gw_log_level, const char*, void*) {}, nullptr);
  for (const gw_memory memory : memories) gw_memory_set_limit(0, memory, memory_limit);
  return kernel;
}

class Caller {
 public:
  Caller(const uint8_t* data, size_t size) : input_(data, size) {}

  void run(gw_kernel kernel) {
    while (input_.remaining_bytes() > 0) {
      gw_handle made = 0;
      const gw_status status = below(3) == 0 ? create(made) : use(kernel);
      require(done(status) || made == 0, "A refused call gave a handle");
      if (made != 0) handles_.push_back(made);
    }
    for (const gw_handle handle : handles_) done(gw_handle_abandon(handle, GW_ABANDON_FREE));
  }

 private:
  uint32_t below(uint32_t limit) { return input_.ConsumeIntegralInRange<uint32_t>(0, limit - 1); }

  /// Mostly small, and otherwise next to a power of two.
  uint64_t number() {
    const uint32_t byte = below(256);
    if (byte < 192) return byte % 17;
    return (uint64_t{2} << (byte - 192)) - below(3);
  }
  uint32_t small() { return static_cast<uint32_t>(number()); }

  template <class Enum>
  Enum choice(uint32_t count) {
    return static_cast<Enum>(below(count + 1));
  }
  gw_format format() { return static_cast<gw_format>(std::array{1, 2, 3, 8, 9, 10, 16, 32, 0}[below(9)]); }

  /// Any handle made so far, live or not, or zero.
  gw_handle handle() {
    const uint32_t index = below(handles_.size() + 1);
    return index == 0 ? 0 : handles_[handles_.size() - index];
  }

  /// An address inside a live buffer, or 0.
  uint64_t address(gw_side side) {
    const gw_buffer buffer = handle();
    gw_buffer_info info = GW_INIT(gw_buffer_info);
    uint64_t start = 0;
    if (!done(gw_buffer_get_info(buffer, &info)) || !done(gw_buffer_get_pointer(buffer, side, &start)))
      return 0;
    return info.bytes == 0 ? 0 : start + number() % info.bytes;
  }

  gw_endpoint endpoint() {
    gw_endpoint place = GW_INIT(gw_endpoint);
    place.kind = static_cast<gw_endpoint_kind>(below(4));
    if (place.kind == GW_ENDPOINT_OBJECT) place.value = handle();
    if (place.kind == GW_ENDPOINT_POINTER) place.value = address(GW_SIDE_DEVICE);
    if (place.kind == GW_ENDPOINT_RAW_ARRAY) done(gw_array_get_raw(handle(), &place.value));
    if (place.kind == GW_ENDPOINT_HOST) {
      place.length = number() % (host_.size() + 1);
      place.value = reinterpret_cast<uint64_t>(host_.data() + host_.size() - place.length);
    }
    for (uint64_t* field : {&place.x, &place.y, &place.z, &place.pitch, &place.rows, &place.element_size}) {
      if (below(4) == 3) *field = number();
    }
    return place;
  }

  gw_box box() {
    return {sizeof(gw_box), choice<gw_extent>(5), number(), number(), number(), below(8) == 7 ? number() : 0};
  }

  gw_buffer_desc buffer_desc() {
    return {
        sizeof(gw_buffer_desc), 0, choice<gw_memory>(2), below(2), number(), number(), number(), number()};
  }

  gw_status create(gw_handle& made) {
    const gw_handle source = handle();
    switch (below(9)) {
      case 0: {
        const gw_buffer_desc desc = buffer_desc();
        return gw_buffer_create(&desc, &made);
      }
      case 1: {
        const gw_buffer_desc desc = buffer_desc();
        const uint64_t start = address(desc.memory == GW_MEMORY_PINNED ? GW_SIDE_HOST : GW_SIDE_DEVICE);
        return gw_buffer_wrap(&desc, start, choice<gw_ownership>(2), &made);
      }
      case 2: {
        const gw_array_desc desc{sizeof desc, 0, number(), number(), number(), format(), below(5), below(17)};
        return gw_array_create(&desc, &made);
      }
      case 3: {
        const gw_resident_desc desc{sizeof desc, 0, number(), below(17), below(5)};
        return gw_resident_create(&desc, &made);
      }
      case 4: {
        const gw_texture_desc desc{
            sizeof desc,          source,  format(), below(5), choice<gw_address_mode>(4), {}, {},
            choice<gw_filter>(2), small(), small()};
        return gw_texture_create(&desc, &made);
      }
      case 5: {
        const gw_stream_desc desc{sizeof desc, 0, below(3), static_cast<int32_t>(number())};
        return gw_stream_create(&desc, &made);
      }
      case 6: return gw_surface_create(source, &made);
      case 7: return gw_event_create(0, below(5), &made);
      default: return gw_handle_duplicate(source, &made);
    }
  }

  gw_status use(gw_kernel kernel) {
    const gw_handle target = handle();
    const gw_stream stream = below(2) == 0 ? 0 : handle();
    const uint64_t first = number();
    const uint64_t count = number();
    const auto side = choice<gw_side>(2);
    uint64_t ignored = 0;
    switch (below(16)) {
      case 0:
      case 1: {
        const gw_endpoint destination = endpoint();
        const gw_endpoint source = endpoint();
        const gw_box extent = box();
        return gw_copy(&destination, &source, &extent, stream);
      }
      case 2: {
        const gw_endpoint destination = endpoint();
        const gw_box extent = box();
        return gw_fill(&destination, &extent, host_.data(), count % 64, stream);
      }
      case 3: {
        const gw_launch_desc launch{sizeof launch, below(3), 1, 1, small(), below(3), below(3), small()};
        const std::array arguments{gw_argument{static_cast<gw_argument_kind>(below(6)), small(), target},
                                   gw_argument{static_cast<gw_argument_kind>(below(6)), small(), first}};
        return gw_kernel_launch(kernel, &launch, arguments.data(), below(3), stream);
      }
      case 4: return gw_resident_refresh(target, side, stream);
      case 5: return gw_resident_refresh_range(target, side, first, count, stream);
      case 6: return gw_resident_fill(target, first, count, host_.data());
      case 7: return gw_resident_get(target, first, count % 64, host_.data());
      case 8: return gw_resident_set_status(target, choice<gw_resident_status>(3));
      case 9: return gw_resident_set_device_pointer(target, address(GW_SIDE_DEVICE));
      case 10: return gw_resident_access(target, first, count, below(9), &ignored);
      case 11: return gw_buffer_access(target, first, count, below(9), &ignored);
      case 12: return below(2) == 0 ? gw_event_record(target, stream) : gw_stream_follow(stream, target);
      case 13: return below(2) == 0 ? gw_memory_trim(0) : gw_resident_marshal(target, &ignored);
      case 14: return gw_handle_abandon(target, static_cast<gw_abandon_mode>(below(2)));
      default:
        return std::array{gw_buffer_dispose,  gw_array_dispose,  gw_resident_dispose, gw_surface_dispose,
                          gw_texture_dispose, gw_stream_dispose, gw_event_dispose}[below(7)](target);
    }
  }

  FuzzedDataProvider input_;
  std::vector<gw_handle> handles_;
  std::vector<uint8_t> host_ = std::vector<uint8_t>(4096);
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const gw_kernel kernel = set_up();
  gw_device device = 0;
  require(done(gw_device_get_current(&device)) && done(gw_device_retain(device)), "There is no device");
  Caller(data, size).run(kernel);
  require(done(gw_device_release(device)) && done(gw_device_wait(device)) && done(gw_memory_trim(0)),
          "The device no longer works");
  for (const gw_memory memory : memories) {
    gw_memory_stats stats = GW_INIT(gw_memory_stats);
    require(done(gw_memory_get_stats(0, memory, &stats)) && stats.reserved_bytes == 0, "Memory leaked");
  }
  return 0;
}
