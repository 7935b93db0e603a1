// Copies and fills, against a plain loop.
#include <rapidcheck.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "common.hpp"

using namespace support;

namespace {

enum class Kind { host, pinned, device, array };

uint64_t between(uint64_t least, uint64_t most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

bool rarely() { return between(0, 11) == 11; }

/// Some memory, what it should hold, and a place in it. Sizes are in bytes.
struct Side {
  Kind kind{};
  uint64_t texel = 1;
  uint64_t pitch = 0;
  uint64_t rows = 0;
  uint64_t x = 0;
  uint64_t y = 0;
  uint64_t z = 0;
  Bytes expected;
  Bytes ordinary;
  Handle handle;

  uint64_t index(uint64_t column, uint64_t row, uint64_t slice) const {
    return ((z + slice) * rows + y + row) * pitch + x + column;
  }

  /// Only an array has rows where the box is a single run, and slices where it is a single plane.
  bool holds(const gw_box& box) const {
    return x + box.width <= pitch && y + box.height <= rows &&
           index(box.width, box.height - 1, box.depth - 1) <= expected.size();
  }

  gw_endpoint place() const {
    const gw_endpoint start = at(kind == Kind::host ? host(ordinary) : object(handle), x, y, z);
    return kind == Kind::array ? start : pitched(start, pitch, rows);
  }

  Bytes content() const { return kind == Kind::host ? ordinary : download<uint8_t>(handle); }
};

/// Mostly a place where the box fits, and otherwise one that misses by little.
void choose_place(Side& side, const gw_box& box) {
  const bool array = side.kind == Kind::array;
  const uint64_t step = array ? side.texel : 1;
  const uint64_t slices = (side.expected.size() + side.pitch * side.rows - 1) / (side.pitch * side.rows);
  const auto room = [](uint64_t size, uint64_t used) { return size > used ? size - used : 0; };
  side.x = between(0, room(side.pitch, box.width) / step) * step;
  side.y = between(0, room(side.rows, box.height));
  side.z = between(0, room(slices, box.depth));
  if ((array || box.height > 1) && rarely()) side.x += between(1, 2 * side.texel);
  if ((array || box.depth > 1) && rarely()) ++side.y;
  if (rarely()) ++side.z;
}

Side any_side(const gw_box& box, const gw_array_desc& texel_type, uint64_t texel) {
  Side side{.kind = static_cast<Kind>(between(0, 3)), .texel = texel};
  const bool array = side.kind == Kind::array;
  side.pitch = array ? (box.width / texel + between(1, 9)) * texel : box.width + between(0, 40);
  side.rows = box.height + between(0, 3);
  const uint64_t slices = box.depth + between(0, 2);
  const uint64_t size = side.pitch * side.rows * slices;
  side.expected = random_bytes(!array && rarely() ? between(1, size) : size, between(1, 1000));
  choose_place(side, box);

  gw_array_desc desc = texel_type;
  desc.width = side.pitch / texel;
  desc.height = side.rows == 1 && slices == 1 ? between(0, 1) : side.rows;
  desc.depth = slices == 1 && (desc.height == 0 || rarely()) ? 0 : slices;
  desc.flags = desc.depth != 0 && rarely() ? GW_ARRAY_LAYERED : 0;
  switch (side.kind) {
    case Kind::host: side.ordinary = side.expected; return side;
    case Kind::pinned: side.handle = pinned_buffer(side.expected.size()); break;
    case Kind::device: side.handle = device_buffer(side.expected.size()); break;
    case Kind::array: side.handle = make_array(desc); break;
  }
  upload(side.handle, side.expected);
  return side;
}

struct Case {
  gw_array_desc texel_type{};
  uint64_t texel = 0;
  gw_box box{};

  Case() {
    const uint64_t format = between(0, 2);
    texel_type.format = std::array{GW_FORMAT_UINT8, GW_FORMAT_HALF, GW_FORMAT_FLOAT}[format];
    texel_type.channels = 1U << between(0, 2);
    texel = texel_type.channels << format;
    box = bytes(between(1, 20) * texel + (rarely() ? 1 : 0), between(1, 5), between(1, 4));
    RC_LOG() << "box " << box.width << " x " << box.height << " x " << box.depth << ", texel " << texel
             << '\n';
  }

  Side side() const {
    Side side = any_side(box, texel_type, texel);
    RC_LOG() << "kind " << static_cast<int>(side.kind) << ", " << side.expected.size() << " bytes, pitch "
             << side.pitch << ", rows " << side.rows << ", at " << side.x << ' ' << side.y << ' ' << side.z
             << '\n';
    return side;
  }

  template <class Value>
  void write(Side& side, Value value) const {
    for (uint64_t z = 0; z < box.depth; ++z)
      for (uint64_t y = 0; y < box.height; ++y)
        for (uint64_t x = 0; x < box.width; ++x) side.expected[side.index(x, y, z)] = value(x, y, z);
  }

  /// Requires a refusal if and only if the box does not fit, and the expected bytes either way.
  static void verify(gw_status status, bool fits, const Side& destination) {
    RC_LOG() << (status == GW_OK ? "done" : gw_error_get_message()) << '\n';
    RC_TAG(fits);
    RC_ASSERT((status == GW_OK) == fits);
    RC_ASSERT(fits || status == GW_ERROR_OUT_OF_RANGE || status == GW_ERROR_INVALID_ARGUMENT);
    RC_ASSERT(same(destination.content(), destination.expected));
  }
};

}  // namespace

TEST_CASE("any box between any two kinds of memory agrees with a plain loop") {
  const Handle stream = make_stream();
  CHECK(rc::check([&] {
    const Case test;
    const Side source = test.side();
    Side destination = test.side();
    const bool fits = source.holds(test.box) && destination.holds(test.box);
    if (fits) test.write(destination, [&](auto... cell) { return source.expected[source.index(cell...)]; });
    const gw_stream queue = between(0, 1) == 0 ? 0 : gw_stream{stream};
    Case::verify(copy(destination.place(), source.place(), test.box, queue), fits, destination);
  }));
}

TEST_CASE("a copy within one object gives the result of reading first") {
  CHECK(rc::check([] {
    const Case test;
    Side side = test.side();
    const Side source{side.kind, side.texel, side.pitch, side.rows, side.x, side.y, side.z, side.expected};
    const gw_endpoint from = side.place();
    choose_place(side, test.box);
    RC_LOG() << "to " << side.x << ' ' << side.y << ' ' << side.z << '\n';
    const bool fits = source.holds(test.box) && side.holds(test.box);
    if (fits) test.write(side, [&](auto... cell) { return source.expected[source.index(cell...)]; });
    Case::verify(copy(side.place(), from, test.box), fits, side);
  }));
}

TEST_CASE("a copy between two layers of one array arrives") {
  const Handle array = make_array({.width = 2,
                                   .height = 1,
                                   .depth = 3,
                                   .format = GW_FORMAT_UINT8,
                                   .channels = 1,
                                   .flags = GW_ARRAY_LAYERED});
  upload(array, Bytes{1, 2, 3, 4, 5, 6});
  ok(copy(at(object(array), 1, 0, 1), object(array), bytes(1)));
  CHECK(download<uint8_t>(array) == Bytes{1, 2, 3, 1, 5, 6});
}

TEST_CASE("an upload on the default stream reads what a blocking stream wrote to pinned memory") {
  const Handle blocking = make_stream(0);
  const Handle default_stream = make(gw_stream_wrap, current_device(), 0, GW_BORROW);
  const Handle pinned = pinned_buffer(8);
  const Handle device = device_buffer(8);
  const Handle resident = make_resident({.count = 8, .element_size = 1});
  const gw_endpoint host_side =
      endpoint(GW_ENDPOINT_POINTER, get(gw_resident_get_pointer, resident, GW_SIDE_HOST));
  const gw_endpoint device_side =
      endpoint(GW_ENDPOINT_POINTER, get(gw_resident_get_pointer, resident, GW_SIDE_DEVICE));
  uint8_t value = 0;
  for (const gw_stream stream : {gw_stream{0}, gw_stream{default_stream}}) {
    CAPTURE(stream);
    ok(fill(object(pinned), bytes(8), ++value, blocking));
    ok(copy(object(device), object(pinned), bytes(8), stream));
    CHECK(download<uint8_t>(device) == Bytes(8, value));

    ok(fill(object(pinned), bytes(8), ++value, blocking));
    ok(copy(at(object(pinned), 1), object(pinned), bytes(7), stream));
    CHECK(download<uint8_t>(pinned) == Bytes(8, value));

    ok(fill(host_side, bytes(8), ++value, blocking));
    ok(gw_resident_refresh(resident, GW_SIDE_DEVICE, stream));
    ok(copy(object(device), device_side, bytes(8)));
    CHECK(download<uint8_t>(device) == Bytes(8, value));
  }
}

TEST_CASE("any fill agrees with a plain loop") {
  const Handle stream = make_stream();
  CHECK(rc::check([&] {
    const Case test;
    Side side = test.side();
    RC_PRE(side.kind != Kind::host);
    const Bytes pattern = random_bytes(between(0, 1) == 0 ? test.texel : between(1, 6), between(1, 1000));
    RC_LOG() << "pattern of " << pattern.size() << '\n';
    const bool whole_texels =
        side.x % test.texel == 0 && test.box.width % test.texel == 0 && test.texel % pattern.size() == 0;
    const bool fits = side.holds(test.box) && test.box.width % pattern.size() == 0 &&
                      (side.kind != Kind::array || whole_texels);
    if (fits) test.write(side, [&](uint64_t x, uint64_t, uint64_t) { return pattern[x % pattern.size()]; });
    const gw_endpoint place = side.place();
    const gw_stream queue = between(0, 1) == 0 ? 0 : gw_stream{stream};
    Case::verify(gw_fill(&place, &test.box, pattern.data(), pattern.size(), queue), fits, side);
  }));
}

TEST_CASE("an extent can be either side's, or the shorter") {
  const Handle buffer = buffer_of(Ints{1, 2, 3});
  const Ints two{7, 8};
  Ints four(4, -1);
  refused(copy(object(buffer), host(two), whole(GW_EXTENT_DESTINATION)), outside_host_memory);
  refused(copy(object(buffer), host(four), whole(GW_EXTENT_SOURCE)), outside_device_memory);
  ok(copy(object(buffer), host(two), whole(GW_EXTENT_SHORTER)));
  ok(copy(host(four), object(buffer), whole(GW_EXTENT_SHORTER)));
  CHECK(four == Ints{7, 8, 3, -1});

  ok(copy(host(four.data(), GW_ALL), at(object(buffer), 8), bytes(4)));
  CHECK(four.front() == 3);
  refused(copy(object(buffer), host(two.data(), GW_ALL), whole(GW_EXTENT_SOURCE)), GW_ERROR_INVALID_ARGUMENT);
  refused(copy(object(buffer), host(two), texels(1)), GW_ERROR_INVALID_ARGUMENT, "array");
}

TEST_CASE("an empty box copies nothing") {
  const Handle buffer = buffer_of(Ints{1});
  const Ints two{2};
  for (const gw_box& box : {bytes(0), bytes(4, 0), bytes(4, 1, 0)}) {
    ok(copy(object(buffer), host(two), box));
    ok(copy(object(buffer), host(nullptr, 0), box));
    ok(fill(object(buffer), box, 3));
  }
  CHECK(download<int32_t>(buffer) == Ints{1});
}

TEST_CASE("no offset, pitch or extent wraps around") {
  const Bytes values(64, 1);
  const Bytes others(64, 2);
  const Handle buffer = buffer_of(values);
  const Handle array = float_array(4, 2, 2);
  upload(array, values);
  for (const uint64_t huge :
       {GW_ALL, GW_ALL - 3, uint64_t{1} << 63U, uint64_t{1} << 62U, uint64_t{1} << 32U}) {
    for (const gw_endpoint& side : {object(buffer), object(array), host(values)}) {
      CAPTURE(huge, side.kind, side.value);
      std::vector<std::pair<gw_endpoint, gw_box>> cases{
          {at(side, huge), bytes(4)},  {at(side, 0, huge), bytes(4)}, {at(side, 0, 0, huge), bytes(4)},
          {at(side, huge), texels(1)}, {side, bytes(huge)},           {side, texels(huge)},
          {side, bytes(4, huge)},      {side, bytes(4, 1, huge)},     {side, bytes(4, huge, huge)}};
      if (side.value != array) {
        cases.emplace_back(pitched(side, huge), bytes(4, 5));
        cases.emplace_back(pitched(side, 4, huge), bytes(4, 1, 2));
      }
      for (const auto& [place, box] : cases) {
        CHECK(copy(place, host(others), box) != GW_OK);
        CHECK(copy(host(others), place, box) != GW_OK);
        CHECK(fill(place, box, 0) != GW_OK);
      }
    }
  }
  CHECK(values == Bytes(64, 1));
  CHECK(others == Bytes(64, 2));
  CHECK(download<uint8_t>(buffer) == values);
  CHECK(download<uint8_t>(array) == values);
}

TEST_CASE("overlap is found across handles, pointers and host addresses") {
  constexpr uint64_t size = 5 * MiB;
  for (const gw_memory memory : {GW_MEMORY_DEVICE, GW_MEMORY_PINNED}) {
    Bytes expected = random_bytes(size);
    const Handle buffer = make_buffer({.memory = memory, .count = size});
    upload(buffer, expected);
    const uint64_t address = get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE);
    ok(copy(endpoint(GW_ENDPOINT_POINTER, address + 3), object(buffer), bytes(size - 3)));
    std::memmove(&expected[3], expected.data(), size - 3);
    if (memory == GW_MEMORY_PINNED) {
      ok(copy(object(buffer), host(host_data<uint8_t>(buffer) + 7, size - 7), bytes(size - 7)));
      std::memmove(expected.data(), &expected[7], size - 7);
    }
    CHECK(same(download<uint8_t>(buffer), expected));
  }
}

TEST_CASE("large boxes within a device give the same bytes by each route") {
  const gw_array_desc desc{
      .width = 261, .height = 130, .depth = 67, .format = GW_FORMAT_FLOAT, .channels = 1};
  const Bytes values = random_bytes(desc.width * desc.height * desc.depth * 4);
  const Handle source = buffer_of(values);
  for (const uint64_t use_kernels : {0, 1}) {
    const ScopedSetting route(GW_SETTING_COPY_KERNELS, use_kernels);
    const Handle first = make_array(desc);
    const Handle second = make_array(desc);
    const Handle result = make_buffer({.flags = GW_BUFFER_ZEROED, .count = values.size()});
    ok(fill(object(first), whole(GW_EXTENT_DESTINATION), 0));
    ok(fill(object(second), whole(GW_EXTENT_DESTINATION), 0));
    ok(copy(object(first), object(source), whole(GW_EXTENT_DESTINATION)));
    ok(copy(object(second), object(first), whole(GW_EXTENT_SOURCE)));
    ok(copy(object(result), object(second), whole(GW_EXTENT_SOURCE)));
    CHECK(same(download<uint8_t>(result), values));
  }
}
