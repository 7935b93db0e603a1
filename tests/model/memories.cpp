#include "memories.hpp"

#include <format>

namespace model {
namespace {

using namespace support;

constexpr uint64_t kib = 1024;
/// Few, so that registered memory still shares its pages with other memory.
constexpr size_t guard_bytes = 64;
constexpr uint8_t guard_value = 0xa5;

/// Sizes reach past each threshold between routes, but are mostly small.
uint64_t random_size(Random& random) {
  return random.between(16,
                        random.one_of<uint64_t>({256, 8 * kib, 100 * kib, 100 * kib, 700 * kib, 3000 * kib}));
}

gw_array_desc random_array(Random& random, gw_device device) {
  gw_array_desc desc{.struct_size = sizeof desc,
                     .device = device,
                     .format = random.one_of({GW_FORMAT_UINT8, GW_FORMAT_HALF, GW_FORMAT_FLOAT}),
                     .channels = random.one_of({1U, 1U, 2U, 4U})};
  const uint64_t texel = desc.channels * (desc.format == GW_FORMAT_UINT8  ? 1
                                          : desc.format == GW_FORMAT_HALF ? 2
                                                                          : 4);
  uint64_t texels = std::max<uint64_t>(random_size(random) / texel, 1);
  const auto next_side = [&](uint64_t most) {
    const uint64_t side = random.size_up_to(std::min(most, texels));
    texels = std::max<uint64_t>(texels / side, 1);
    return side;
  };
  enum Rank { row, rows, flat, layers, volume, cube };
  const Rank rank = random.one_of({row, rows, flat, flat, layers, volume, volume, cube});
  if (rank == cube) {
    desc.width = desc.height = random.between(1, 40);
    desc.depth = 6;
    desc.flags = GW_ARRAY_CUBEMAP;
    return desc;
  }
  desc.width = next_side(random.one_of<uint64_t>({64, 600, 16384}));
  if (rank != row && rank != rows) desc.height = next_side(rank == flat ? 16384 : 300);
  if (rank != row && rank != flat) desc.depth = next_side(2048);
  desc.flags = rank == rows || rank == layers ? GW_ARRAY_LAYERED : 0;
  return desc;
}

uint64_t address_of(const void* pointer) { return reinterpret_cast<uint64_t>(pointer); }

}  // namespace

Memory::Memory(Random& random, gw_device device_handle)
    : kind(random.one_of({device, device, device, pinned, pinned, registered, ordinary, ordinary, movable,
                          array, array, array, array})),
      home(device_handle),
      size{random_size(random), 1, 1} {
  constexpr std::array kinds{"device", "pinned", "registered", "ordinary", "movable", "array"};
  name = std::format("{} {}", kinds.at(kind), size.x);
  if (kind == array) {
    const gw_array_desc desc = random_array(random, home);
    const bool level = desc.height > 0 && desc.flags == 0 && random.one_in(4);
    handle = level ? make(gw_mipmap_get_level, make(gw_mipmap_create, &desc, 1), 0) : make_array(desc);
    texel = get(gw_array_get_info, handle).texel_size;
    size = {desc.width * texel, std::max<uint64_t>(desc.height, 1), std::max<uint64_t>(desc.depth, 1)};
    name = std::format("array {}x{}x{} of {} bytes, flags {}", desc.width, desc.height, desc.depth, texel,
                       desc.flags);
  }
  if (kind == device && map_buffer_object && random.one_in(2)) {
    size.x -= size.x % 4;
    mapping = map_buffer_object(home, size.x / 4);
    handle = make(gw_graphics_get_buffer, mapping);
    name = std::format("buffer object {}", size.x);
  }
  expected = random_bytes(size.x * size.y * size.z, random.bits());

  if (handle == 0 && (kind == device || kind == pinned)) {
    const bool zeroed = random.one_in(4);
    handle = make_buffer({.device = home,
                          .memory = kind == device ? GW_MEMORY_DEVICE : GW_MEMORY_PINNED,
                          .flags = zeroed ? uint32_t{GW_BUFFER_ZEROED} : 0U,
                          .count = size.x});
    if (zeroed) std::ranges::fill(expected, 0);
    if (zeroed) return;
  }
  if (handle != 0) {
    upload(handle, expected);
    return;
  }
  guarded.assign(size.x + 2 * guard_bytes, guard_value);
  host = std::span(guarded).subspan(guard_bytes, size.x);
  std::ranges::copy(expected, host.begin());
  if (kind == registered) {
    const gw_buffer_desc desc{sizeof desc, home, GW_MEMORY_PINNED, GW_BUFFER_REGISTER, size.x};
    handle = make(gw_buffer_wrap, &desc, address_of(host.data()), GW_BORROW);
  }
  callbacks = {sizeof callbacks, [](void* data) { return data; }, [](void*, void*, int32_t) {}, host.data()};
}

gw_endpoint Memory::endpoint(Random& random) {
  if (kind == movable) return support::endpoint(GW_ENDPOINT_MOVABLE, address_of(&callbacks), size.x);
  if (kind == ordinary)
    return support::endpoint(random.one_of({GW_ENDPOINT_HOST, GW_ENDPOINT_SPAN}), address_of(host.data()),
                             size.x);
  if (!random.one_in(4)) return object(handle);
  if (kind == array) return support::endpoint(GW_ENDPOINT_RAW_ARRAY, get(gw_array_get_raw, handle));
  if (kind == device || random.one_in(3))
    return support::endpoint(GW_ENDPOINT_POINTER, get(gw_buffer_get_pointer, handle, GW_SIDE_DEVICE));
  const uint64_t address = random.one_in(2) ? get(gw_buffer_get_pointer, handle, GW_SIDE_HOST)
                                            : get(gw_buffer_get_view, handle).data;
  return support::endpoint(random.one_of({GW_ENDPOINT_HOST, GW_ENDPOINT_SPAN}), address, size.x);
}

Bytes Memory::content(Random& random) {
  if (handle == 0) return {host.begin(), host.end()};
  if (on_device() || random.one_in(2)) return download<uint8_t>(handle);
  const auto* start =
      reinterpret_cast<const uint8_t*>(get(gw_buffer_access, handle, 0, size.x, GW_ACCESS_READ));
  return {start, start + size.x};
}

void Memory::check_guards() const {
  if (guarded.empty()) return;
  static const Bytes intact(guard_bytes, guard_value);
  const std::span all(guarded);
  if (!std::ranges::equal(all.first(guard_bytes), intact) ||
      !std::ranges::equal(all.last(guard_bytes), intact))
    throw std::runtime_error(std::format("[{}] was written outside its bounds", name));
}

Placement::Placement(Random& random, Memory& memory, Triple& box)
    : memory(memory), pitch(memory.size.x), rows(memory.size.y) {
  const Triple& size = memory.size;
  const auto offset = [&](uint64_t room, uint64_t unit = 1) {
    return random.one_in(2) ? 0 : random.below(room / unit + 1) * unit;
  };
  if (memory.kind == Memory::array) {
    box = {std::min(box.x, size.x), std::min(box.y, size.y), std::min(box.z, size.z)};
    origin = {offset(size.x - box.x, random.one_of<uint64_t>({memory.texel, 16})), offset(size.y - box.y),
              offset(size.z - box.z)};
    return;
  }
  // The box keeps its width, which the caller has made to fit.
  pitch = box.x + random.one_of<uint64_t>({0, 0, 16, random.below(100)});
  box.y = std::min(box.y, (size.x - box.x) / pitch + 1);
  rows = box.y + offset(3);
  const uint64_t slice_end = (box.y - 1) * pitch + box.x;
  box.z = std::min(box.z, (size.x - slice_end) / (pitch * rows) + 1);
  const uint64_t room = size.x - slice_end - (box.z - 1) * pitch * rows;
  const uint64_t start = offset(room, random.one_of<uint64_t>({1, 2, 4, 16}));
  if (box.y == 1 && box.z == 1) {
    origin.x = start;
  } else if (memory.kind == Memory::device && random.one_in(2)) {
    skipped = start;
  } else {
    origin = {std::min(start % pitch, pitch - box.x), std::min(start / pitch % rows, rows - box.y),
              start / pitch / rows};
  }
}

gw_endpoint Placement::endpoint(Random& random) const {
  gw_endpoint end =
      skipped == 0 ? memory.endpoint(random)
                   : support::endpoint(GW_ENDPOINT_POINTER,
                                       get(gw_buffer_get_pointer, memory.handle, GW_SIDE_DEVICE) + skipped);
  if (memory.kind != Memory::array) end = pitched(end, pitch, rows);
  return at(end, origin.x, origin.y, origin.z);
}

uint8_t* Placement::expected_row(uint64_t y, uint64_t z) const {
  return &memory.expected.at(skipped + ((origin.z + z) * rows + origin.y + y) * pitch + origin.x);
}

std::string Placement::text() const {
  return std::format("[{}] + {} at {},{},{} pitch {} rows {}", memory.name, skipped, origin.x, origin.y,
                     origin.z, pitch, rows);
}

}  // namespace model
