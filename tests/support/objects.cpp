#include "support/objects.hpp"

#include <atomic>
#include <chrono>
#include <cstring>
#include <map>
#include <mutex>
#include <string>

namespace support {
namespace {

template <class Desc>
Handle create(gw_status (*call)(const Desc*, gw_handle*), Desc desc) {
  desc.struct_size = sizeof desc;
  return make(call, &desc);
}

constexpr const char* spin_source = R"(
extern "C" __global__ void spin(volatile int* flag) {
  while (*flag == 0) {}
})";

}  // namespace

gw_status dispose(gw_handle handle) {
  gw_kind kind{};
  if (const gw_status status = gw_handle_get_kind(handle, &kind); status != GW_OK) return status;
  switch (kind) {
    case GW_KIND_DEVICE: return GW_OK;
    case GW_KIND_BUFFER: return gw_buffer_dispose(handle);
    case GW_KIND_RESIDENT: return gw_resident_dispose(handle);
    case GW_KIND_ARRAY: return gw_array_dispose(handle);
    case GW_KIND_SURFACE: return gw_surface_dispose(handle);
    case GW_KIND_TEXTURE: return gw_texture_dispose(handle);
    case GW_KIND_STREAM: return gw_stream_dispose(handle);
    case GW_KIND_EVENT: return gw_event_dispose(handle);
    case GW_KIND_PROGRAM: return gw_program_dispose(handle);
    case GW_KIND_MODULE: return gw_module_dispose(handle);
    case GW_KIND_KERNEL: return gw_kernel_dispose(handle);
    case GW_KIND_GRAPH: return gw_graph_dispose(handle);
    case GW_KIND_LINKER: return gw_linker_dispose(handle);
    case GW_KIND_MIPMAP: return gw_mipmap_dispose(handle);
    case GW_KIND_GRAPHICS: return gw_graphics_dispose(handle);
  }
  return GW_ERROR_INTERNAL;
}

gw_device current_device() { return get(gw_device_get_current); }
gw_memory_stats stats(gw_memory memory, gw_device device) { return get(gw_memory_get_stats, device, memory); }
void hasten_reuse(gw_device device) { stats(GW_MEMORY_DEVICE, device); }

Handle make_buffer(gw_buffer_desc desc) { return create(gw_buffer_create, desc); }
Handle make_array(gw_array_desc desc) { return create(gw_array_create, desc); }
Handle make_resident(gw_resident_desc desc) { return create(gw_resident_create, desc); }
Handle make_texture(gw_texture_desc desc) { return create(gw_texture_create, desc); }
Handle make_stream(uint32_t flags) { return create(gw_stream_create, {.flags = flags}); }

Handle device_buffer(uint64_t bytes) { return make_buffer({.count = bytes}); }
Handle pinned_buffer(uint64_t bytes) { return make_buffer({.memory = GW_MEMORY_PINNED, .count = bytes}); }
Handle float_array(uint64_t width, uint64_t height, uint64_t depth) {
  return make_array(
      {.width = width, .height = height, .depth = depth, .format = GW_FORMAT_FLOAT, .channels = 1});
}

gw_endpoint endpoint(gw_endpoint_kind kind, uint64_t value, uint64_t length) {
  return {.struct_size = sizeof(gw_endpoint), .kind = kind, .value = value, .length = length};
}
gw_endpoint object(gw_handle handle) { return endpoint(GW_ENDPOINT_OBJECT, handle); }
gw_endpoint host(const void* data, uint64_t length) {
  return endpoint(GW_ENDPOINT_HOST, reinterpret_cast<uint64_t>(data), length);
}

gw_endpoint at(gw_endpoint endpoint, uint64_t x, uint64_t y, uint64_t z) {
  endpoint.x = x;
  endpoint.y = y;
  endpoint.z = z;
  return endpoint;
}

gw_endpoint pitched(gw_endpoint endpoint, uint64_t pitch, uint64_t rows) {
  endpoint.pitch = pitch;
  endpoint.rows = rows;
  return endpoint;
}

gw_box bytes(uint64_t width, uint64_t height, uint64_t depth) {
  return {sizeof(gw_box), GW_EXTENT_BYTES, width, height, depth};
}
gw_box texels(uint64_t width, uint64_t height, uint64_t depth) {
  return {sizeof(gw_box), GW_EXTENT_TEXELS, width, height, depth};
}
gw_box whole(gw_extent extent) { return {sizeof(gw_box), extent}; }

gw_status copy(const gw_endpoint& destination, const gw_endpoint& source, const gw_box& box,
               gw_stream stream) {
  return gw_copy(&destination, &source, &box, stream);
}

uint64_t packed_size(gw_handle memory) {
  if (get(gw_handle_get_kind, memory) == GW_KIND_ARRAY) return get(gw_array_get_info, memory).bytes;
  const gw_buffer_info info = get(gw_buffer_get_info, memory);
  return info.count * info.element_size * (info.rows == 0 ? 1 : info.rows);
}

Bytes random_bytes(uint64_t count, uint64_t seed) {
  Bytes values(count + sizeof seed);
  for (uint64_t offset = 0; offset < count; offset += sizeof seed) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    const uint64_t word = seed ^ (seed >> 32U);
    std::memcpy(&values[offset], &word, sizeof word);
  }
  values.resize(count);
  return values;
}

Handle kernel_of(const char* source, const char* name, gw_device device) {
  static std::mutex mutex;
  static std::map<std::pair<gw_device, std::string>, gw_module> modules;
  const std::scoped_lock lock(mutex);
  gw_module& module = modules[{device, source}];
  if (module == 0) {
    const Handle program = make(gw_program_create, device, source, "test.cu");
    ok(gw_program_compile(program, nullptr, 0));
    module = get(gw_module_load_program, program);
  }
  return make(gw_kernel_create, module, name);
}

gw_launch_desc shape(Dim3 grid, Dim3 block, uint32_t shared_bytes) {
  return {sizeof(gw_launch_desc), grid.x, grid.y, grid.z, block.x, block.y, block.z, shared_bytes};
}

gw_status launch(gw_kernel kernel, const gw_launch_desc& shape, std::initializer_list<gw_argument> arguments,
                 gw_stream stream) {
  return gw_kernel_launch(kernel, &shape, arguments.begin(), arguments.size(), stream);
}

Stall::Stall(gw_stream stream) {
  const gw_device device = stream == 0 ? current_device() : get(gw_stream_get_desc, stream).device;
  flag_ = make_buffer({.device = device, .memory = GW_MEMORY_PINNED, .flags = GW_BUFFER_ZEROED, .count = 4});
  const std::atomic_ref flag(*host_data<int>(flag_));
  ok(launch(kernel_of(spin_source, "spin", device), shape(), {arg(flag_)}, stream));
  timer_ = std::async(std::launch::async, [flag, released = released_.get_future()] {
    released.wait_for(std::chrono::seconds(10));
    flag = 1;
  });
}

Stall::~Stall() {
  release();
  uint64_t address = 0;
  gw_buffer_access(flag_, 0, 0, GW_ACCESS_WRITE, &address);  // Waits for the kernel.
}

void Stall::release() {
  if (!timer_.valid()) return;
  released_.set_value();
  timer_.get();
}

bool Stall::expired() const {
  return timer_.valid() && timer_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace support
