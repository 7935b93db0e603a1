// Every fast route, forced by size and setting, gives the bytes of a plain loop and keeps the order.
#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_adapters.hpp>
#include <cstring>

#include "support/objects.hpp"

using namespace support;

namespace {

class Setting {
 public:
  Setting(gw_setting setting, uint64_t value) : setting_(setting), before_(get(gw_setting_get, setting)) {
    ok(gw_setting_set(setting, value));
  }
  Setting(const Setting&) = delete;
  ~Setting() { gw_setting_set(setting_, before_); }

 private:
  gw_setting setting_;
  uint64_t before_;
};

/// Random bytes with signalling and quiet NaNs among them, as floats and as halves.
Bytes payloads(uint64_t count, uint64_t seed) {
  Bytes data = random_bytes(count, seed);
  for (uint64_t at = 0; at + 4 <= count; at += 404) {
    data[at + 1] |= 0x7c;
    data[at + 2] |= 0x80;
    data[at + 3] |= 0x7f;
  }
  return data;
}

struct Triple {
  uint64_t x = 0;
  uint64_t y = 0;
  uint64_t z = 0;
};

/// Memory of Gangway's, beside what it should hold.
struct Mirror {
  Mirror(Handle handle, uint64_t pitch, uint64_t rows, uint64_t seed)
      : memory(std::move(handle)), pitch(pitch), rows(rows), expected(payloads(packed_size(memory), seed)) {
    upload(memory, expected);
  }

  gw_endpoint side(Triple origin) const {
    const bool linear = get(gw_handle_get_kind, memory) == GW_KIND_BUFFER;
    return at(linear ? pitched(object(memory), pitch, rows) : object(memory), origin.x, origin.y, origin.z);
  }

  uint8_t* row(Triple origin, uint64_t y, uint64_t z) {
    return &expected.at(((origin.z + z) * rows + origin.y + y) * pitch + origin.x);
  }

  bool intact() const { return download<uint8_t>(memory) == expected; }

  Handle memory;
  uint64_t pitch;
  uint64_t rows;
  Bytes expected;
};

bool copies(Mirror& to, Triple to_origin, Mirror& from, Triple from_origin, Triple size) {
  ok(copy(to.side(to_origin), from.side(from_origin), bytes(size.x, size.y, size.z)));
  for (uint64_t z = 0; z < size.z; ++z) {
    for (uint64_t y = 0; y < size.y; ++y)
      std::memcpy(to.row(to_origin, y, z), from.row(from_origin, y, z), size.x);
  }
  return to.intact();
}

struct Texel {
  gw_format format;
  uint32_t channels;
  uint64_t size;
};

struct Rank {
  uint64_t height;
  uint64_t depth;
  uint32_t flags;
};

constexpr uint64_t row_bytes = 2096;

Mirror mirrored_array(Texel texel, Rank rank, uint64_t seed) {
  const gw_array_desc desc{.width = row_bytes / texel.size,
                           .height = rank.height,
                           .depth = rank.depth,
                           .format = texel.format,
                           .channels = texel.channels,
                           .flags = rank.flags};
  return {make_array(desc), row_bytes, rank.height, seed};
}

constexpr Texel one_float{GW_FORMAT_FLOAT, 1, 4};

}  // namespace

TEST_CASE("copies within a device agree for every texel, rank and alignment") {
  const Setting kernels(GW_SETTING_COPY_KERNELS,
                        GENERATE(filter([](int on) { return on || on_gpu(); }, values({1, 0}))));
  const Texel texel =
      GENERATE(Texel{GW_FORMAT_UINT8, 1, 1}, Texel{GW_FORMAT_HALF, 1, 2}, one_float,
               Texel{GW_FORMAT_INT8, 4, 4}, Texel{GW_FORMAT_HALF, 4, 8}, Texel{GW_FORMAT_FLOAT, 4, 16});
  const Rank rank = GENERATE(Rank{301, 0, 0}, Rank{37, 11, GW_ARRAY_SURFACE}, Rank{37, 11, GW_ARRAY_LAYERED},
                             Rank{301, 1, 0}, Rank{1, 301, 0});
  Mirror first = mirrored_array(texel, rank, 1);
  Mirror second = mirrored_array(texel, rank, 2);
  const uint64_t depth = std::max<uint64_t>(rank.depth, 1);
  // Each skew leaves the linear side aligned to one word size, and the array to that or its texel.
  for (const uint64_t skew : {0, 1, 2, 4, 8, 16}) {
    CAPTURE(get(gw_setting_get, GW_SETTING_COPY_KERNELS), texel.size, rank.height, rank.depth, rank.flags,
            skew);
    const uint64_t inset = skew == 0 ? 0 : std::max(skew, texel.size);
    const Triple origin{inset, inset > 0 && rank.height > 1 ? 2U : 0U, inset > 0 && depth > 1 ? 1U : 0U};
    const Triple size{row_bytes - 3 * inset, rank.height - origin.y, depth - origin.z};
    const uint64_t pitch = row_bytes + skew;
    Mirror linear(device_buffer(pitch * (rank.height + 1) * depth), pitch, rank.height + 1, 3 + skew);
    CHECK(copies(first, origin, linear, {skew, 1}, size));
    CHECK(copies(second, {2 * inset}, first, origin, size));
    CHECK(copies(linear, {}, second, origin, size));
  }
}

TEST_CASE("copies between arrays of different formats agree, and may split texels") {
  constexpr Texel one_byte{GW_FORMAT_UINT8, 1, 1};
  constexpr Texel four_floats{GW_FORMAT_FLOAT, 4, 16};
  const auto [to, from] = GENERATE_COPY(std::pair{one_byte, four_floats}, std::pair{four_floats, one_float});
  Mirror first = mirrored_array(from, {37, 11, 0}, 1);
  Mirror second = mirrored_array(to, {37, 11, 0}, 2);
  Mirror linear(device_buffer(row_bytes * 37 * 11), row_bytes, 37, 3);
  for (const uint64_t inset : {0, 1, 4, 16}) {
    CAPTURE(to.size, from.size, inset);
    const Triple size{row_bytes - 3 * inset, 36, 11};
    CHECK(copies(first, {inset, 1}, linear, {}, size));
    CHECK(copies(second, {2 * inset}, first, {inset, 1}, size));
    CHECK(copies(linear, {}, second, {inset}, size));
  }
}

TEST_CASE("fills of a box agree for every texel, rank and alignment") {
  const Setting kernels(GW_SETTING_COPY_KERNELS,
                        GENERATE(filter([](int on) { return on || on_gpu(); }, values({1, 0}))));
  const Texel texel = GENERATE(Texel{GW_FORMAT_UINT8, 1, 1}, Texel{GW_FORMAT_HALF, 1, 2}, one_float,
                               Texel{GW_FORMAT_FLOAT, 4, 16});
  const Rank rank = GENERATE(Rank{301, 0, 0}, Rank{37, 11, 0}, Rank{37, 11, GW_ARRAY_LAYERED});
  const uint64_t depth = std::max<uint64_t>(rank.depth, 1);
  std::array memories{mirrored_array(texel, rank, 1),
                      Mirror(device_buffer(row_bytes * rank.height * depth), row_bytes, rank.height, 2)};
  for (const uint64_t inset : {0 * texel.size, texel.size, 3 * texel.size}) {
    CAPTURE(texel.size, rank.height, rank.flags, inset);
    const Bytes pattern = random_bytes(texel.size, inset);
    const Triple origin{inset, 1, depth / 2};
    const gw_box box = bytes(row_bytes - 2 * inset, rank.height - 2, depth - origin.z);
    for (Mirror& memory : memories) {
      const gw_endpoint place = memory.side(origin);
      ok(gw_fill(&place, &box, pattern.data(), pattern.size(), 0));
      for (uint64_t row = 0; row < box.height * box.depth; ++row) {
        uint8_t* start = memory.row(origin, row % box.height, row / box.height);
        for (uint64_t x = 0; x < box.width; ++x) start[x] = pattern[x % texel.size];
      }
      CHECK(memory.intact());
    }
  }
}

TEST_CASE("thin rows cross the bus both ways") {
  const uint64_t width = GENERATE(1, 2, 4, 7, 16, 100);
  Mirror pinned(pinned_buffer((width + 1) * 301 * 15), width + 1, 301, 1);
  Mirror linear(device_buffer(128 * 301 * 15), 128, 301, 2);
  Mirror array = mirrored_array({GW_FORMAT_UINT8, 1, 1}, {301, 15, 0}, 3);
  const Triple size{width, 300, 15};
  CHECK(copies(linear, {4}, pinned, {}, size));
  CHECK(copies(array, {3, 1}, pinned, {1}, size));
  CHECK(copies(pinned, {0, 1}, linear, {16}, size));
  CHECK(copies(pinned, {1}, array, {32}, size));
}

TEST_CASE("a copy joins arrays of different ranks") {
  Mirror flat = mirrored_array(one_float, {301, 0, 0}, 1);
  Mirror volume = mirrored_array(one_float, {301, 3, 0}, 2);
  Mirror layered = mirrored_array(one_float, {301, 3, GW_ARRAY_LAYERED}, 3);
  CHECK(copies(volume, {0, 0, 2}, flat, {}, {row_bytes, 301, 1}));
  CHECK(copies(layered, {}, volume, {0, 0, 1}, {row_bytes, 301, 2}));
  CHECK(copies(flat, {}, layered, {0, 0, 2}, {row_bytes, 301, 1}));
}

TEST_CASE("an array that takes the raw value of a destroyed one is copied as itself") {
  Mirror linear(device_buffer(row_bytes * 301), row_bytes, 301, 1);
  const std::array<Rank, 3> ranks{{{301, 0, 0}, {301, 1, 0}, {301, 1, GW_ARRAY_LAYERED}}};
  for (uint32_t round = 0; round < 6; ++round) {
    ok(gw_memory_trim(current_device()));
    Mirror array = mirrored_array(one_float, ranks.at(round % ranks.size()), 2 + round);
    CHECK(copies(array, {}, linear, {}, {row_bytes, 301, 1}));
  }
}

TEST_CASE("copies within a device wait for their own stream and no other", "[stalls]") {
  const Setting kernels(GW_SETTING_COPY_KERNELS, GENERATE(1, 0));
  const Bytes data = payloads(row_bytes * 301, 1);
  const gw_box box = bytes(row_bytes, 301);
  const Handle source = buffer_of(data);
  const Handle middle = device_buffer(data.size());
  const Handle result = buffer_of(Bytes(data.size()));
  Mirror queued = mirrored_array(one_float, {301, 0, 0}, 2);
  const Handle stream = make_stream();

  Stall stall(stream);
  ok(copy(object(middle), object(source), box, stream));
  ok(copy(object(queued.memory), object(middle), box, stream));
  ok(copy(object(result), object(queued.memory), box, stream));
  Mirror first = mirrored_array(one_float, {301, 0, 0}, 3);
  Mirror second = mirrored_array(one_float, {301, 0, 0}, 4);
  CHECK(copies(second, {}, first, {}, {row_bytes, 301, 1}));
  CHECK_FALSE(stall.expired());
  stall.release();
  CHECK((download<uint8_t>(result) == data));
}

TEST_CASE("staged copies agree with copies from pinned memory on any number of threads") {
  const Setting threads(GW_SETTING_COPY_THREADS, GENERATE(1, 2, 16));
  const Handle remote = GENERATE(true, false) ? float_array(301, 203, 37) : device_buffer(4 * 301 * 203 * 37);
  const uint64_t size = packed_size(remote);
  const Handle pinned = pinned_buffer(size);
  const Bytes data = payloads(size + 1, 1);

  // The odd address leaves no chunk aligned.
  ok(copy(object(remote), host(&data[1], size), whole(GW_EXTENT_DESTINATION)));
  ok(copy(object(pinned), object(remote), whole(GW_EXTENT_SOURCE)));
  CHECK(std::memcmp(host_data<uint8_t>(pinned), &data[1], size) == 0);

  std::memcpy(host_data<uint8_t>(pinned), data.data(), size);
  ok(copy(object(remote), object(pinned), whole(GW_EXTENT_DESTINATION)));
  Bytes back(size + 2, 0xa5);
  ok(copy(host(&back[1], size), object(remote), whole(GW_EXTENT_SOURCE)));
  CHECK(std::memcmp(&back[1], data.data(), size) == 0);
  CHECK((back.front() == 0xa5 && back.back() == 0xa5));
}
