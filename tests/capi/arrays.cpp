// Arrays, surfaces and textures.
#include <array>
#include <cmath>

#include "common.hpp"

using namespace support;

namespace {

struct Format {
  gw_format format;
  uint64_t size;
};

constexpr std::array<Format, 8> formats{{{GW_FORMAT_UINT8, 1},
                                         {GW_FORMAT_INT8, 1},
                                         {GW_FORMAT_UINT16, 2},
                                         {GW_FORMAT_INT16, 2},
                                         {GW_FORMAT_HALF, 2},
                                         {GW_FORMAT_UINT32, 4},
                                         {GW_FORMAT_INT32, 4},
                                         {GW_FORMAT_FLOAT, 4}}};

struct Shape {
  uint64_t width = 0;
  uint64_t height = 0;
  uint64_t depth = 0;
  uint32_t flags = 0;
};

gw_array_desc describe(const Shape& shape, gw_format format = GW_FORMAT_UINT8, uint32_t channels = 1) {
  return {sizeof(gw_array_desc), 0, shape.width, shape.height, shape.depth, format, channels, shape.flags};
}

gw_status try_array(const gw_array_desc& desc) {
  gw_array array = 0;
  const gw_status status = gw_array_create(&desc, &array);
  if (status == GW_OK) gw_array_dispose(array);
  return status;
}

gw_status try_texture(gw_texture_desc desc) {
  desc.struct_size = sizeof desc;
  gw_texture texture = 0;
  const gw_status status = gw_texture_create(&desc, &texture);
  if (status == GW_OK) gw_texture_dispose(texture);
  return status;
}

uint64_t limit(gw_attribute attribute) { return get(gw_device_get_attribute, current_device(), attribute); }

/// x + 10y + 100z for each cell of a 5 x 3 x 2 volume.
template <class T>
std::vector<T> cells(uint32_t channels = 1) {
  std::vector<T> values;
  for (int i = 0; i < 30; ++i) {
    const int cell = i % 5 + 10 * (i / 5 % 3) + 100 * (i / 15);
    values.insert(values.end(), channels, static_cast<T>(cell));
  }
  return values;
}

Floats read_cells(const std::string& kernel, const Handle& source) {
  const Handle out = device_buffer(30 * sizeof(float));
  ok(launch(test_kernel(kernel.c_str()), shape({}, {5, 3, 2}), {arg(out), arg(source)}));
  return download<float>(out);
}

template <class T>
void check_stamp(const std::string& type, gw_format format, uint32_t channels) {
  const Handle array = make_array(describe({5, 3, 2, GW_ARRAY_SURFACE}, format, channels));
  ok(launch(test_kernel(("stamp_" + type).c_str()), shape({}, {5, 3, 2}),
            {arg(make(gw_surface_create, array))}));
  CHECK(download<T>(array) == cells<T>(channels));
  const Handle texture = make_texture({.source = array, .flags = GW_TEXTURE_READ_AS_INTEGER});
  CHECK(read_cells("sample_" + type, texture) == cells<float>());
}

float sample(const gw_texture_desc& desc, float x, float y) {
  const Handle out = device_buffer(4);
  ok(launch(test_kernel("sample_at"), shape(), {arg(out), arg(make_texture(desc)), arg(x), arg(y)}));
  return download<float>(out).front();
}

}  // namespace

TEST_CASE("every format, channel count and shape copies in every direction") {
  const std::vector<Shape> shapes{{7},
                                  {7, 3},
                                  {7, 3, 2},
                                  {1, 1, 1},
                                  {7, 3, 2, GW_ARRAY_SURFACE},
                                  {7, 3, 0, GW_ARRAY_GATHER},
                                  {7, 0, 3, GW_ARRAY_LAYERED},
                                  {7, 3, 2, GW_ARRAY_LAYERED},
                                  {3, 3, 6, GW_ARRAY_CUBEMAP},
                                  {3, 3, 12, GW_ARRAY_CUBEMAP | GW_ARRAY_LAYERED}};
  uint64_t seed = 0;
  for (const auto [format, channel_size] : formats) {
    for (const uint32_t channels : {1, 2, 4}) {
      for (const Shape& shape : shapes) {
        CAPTURE(format, channels, shape.width, shape.height, shape.depth, shape.flags);
        const Handle first = make_array(describe(shape, format, channels));
        const Handle second = make_array(describe(shape, format, channels));
        const uint64_t size = shape.width * std::max<uint64_t>(shape.height, 1) *
                              std::max<uint64_t>(shape.depth, 1) * channel_size * channels;
        const gw_array_info info = get(gw_array_get_info, first);
        CHECK(std::vector<uint64_t>{info.width, info.height, info.depth, info.flags, info.texel_size,
                                    info.bytes} == std::vector<uint64_t>{shape.width, shape.height,
                                                                         shape.depth, shape.flags,
                                                                         channel_size * channels, size});

        const Bytes values = random_bytes(size, ++seed);
        const Handle device = device_buffer(size);
        const Handle pinned = pinned_buffer(size);
        upload(first, values);
        ok(copy(object(device), object(first), whole(GW_EXTENT_SOURCE)));
        ok(copy(object(second), object(device), whole(GW_EXTENT_DESTINATION)));
        ok(fill(object(first), whole(GW_EXTENT_DESTINATION), uint8_t{0}));
        ok(copy(object(pinned), object(second), whole(GW_EXTENT_SOURCE)));
        ok(copy(object(first), object(pinned), whole(GW_EXTENT_DESTINATION)));
        ok(fill(object(second), whole(GW_EXTENT_DESTINATION), uint8_t{0}));
        ok(copy(object(second), object(first), whole(GW_EXTENT_SOURCE)));
        CHECK(download<uint8_t>(second) == values);
      }
    }
  }
}

TEST_CASE("shapes that a GPU refuses are refused") {
  constexpr uint32_t cubemaps = GW_ARRAY_CUBEMAP | GW_ARRAY_LAYERED;
  const std::vector<Shape> shapes{{0},
                                  {0, 4, 4},
                                  {4, 0, 4},
                                  {4, 4, 0, GW_ARRAY_LAYERED},
                                  {4, 5, 6, GW_ARRAY_CUBEMAP},
                                  {4, 4, 5, GW_ARRAY_CUBEMAP},
                                  {4, 4, 12, GW_ARRAY_CUBEMAP},
                                  {4, 4, 8, cubemaps},
                                  {4, 4, 0, cubemaps},
                                  {4, 0, 0, GW_ARRAY_GATHER},
                                  {4, 4, 4, GW_ARRAY_GATHER},
                                  {4, 4, 4, GW_ARRAY_GATHER | GW_ARRAY_LAYERED},
                                  {uint64_t{1} << 32U, uint64_t{1} << 32U, 1}};
  for (const Shape& shape : shapes) {
    CAPTURE(shape.width, shape.height, shape.depth, shape.flags);
    refused(try_array(describe(shape)), invalid_value);
  }
  refused(try_array(describe({4, 4, 4}, GW_FORMAT_FLOAT, 3)), invalid_value, "channels");
  CHECK(mentions(gw_error_get_message(), "pad"));
}

TEST_CASE("each extent reaches its device limit and no further") {
  struct Edge {
    Shape shape;
    uint64_t Shape::* extent;
    uint64_t limit;
  };
  const std::vector<Edge> edges{
      {{1}, &Shape::width, limit(GW_ATTRIBUTE_TEXTURE_1D_WIDTH)},
      {{1, 1}, &Shape::width, limit(GW_ATTRIBUTE_TEXTURE_2D_WIDTH)},
      {{1, 1}, &Shape::height, limit(GW_ATTRIBUTE_TEXTURE_2D_HEIGHT)},
      {{1, 1, 1}, &Shape::width, limit(GW_ATTRIBUTE_TEXTURE_3D_WIDTH)},
      {{1, 1, 1},
       &Shape::depth,
       std::max(limit(GW_ATTRIBUTE_TEXTURE_3D_DEPTH), limit(GW_ATTRIBUTE_TEXTURE_3D_DEPTH_ALTERNATE))},
      {{1, 1, 1, GW_ARRAY_LAYERED}, &Shape::depth, limit(GW_ATTRIBUTE_TEXTURE_2D_LAYERED_LAYERS)},
      {{1, 0, 1, GW_ARRAY_LAYERED}, &Shape::width, limit(GW_ATTRIBUTE_TEXTURE_1D_LAYERED_WIDTH)},
      {{1, 1, 0, GW_ARRAY_GATHER}, &Shape::width, limit(GW_ATTRIBUTE_TEXTURE_GATHER_WIDTH)},
      {{1, 0, 0, GW_ARRAY_SURFACE}, &Shape::width, limit(GW_ATTRIBUTE_SURFACE_1D_WIDTH)},
      {{1, 1, 1, GW_ARRAY_SURFACE}, &Shape::depth, limit(GW_ATTRIBUTE_SURFACE_3D_DEPTH)}};
  for (auto [shape, extent, most] : edges) {
    shape.*extent = most;
    CAPTURE(shape.width, shape.height, shape.depth, shape.flags);
    CHECK(try_array(describe(shape)) == GW_OK);
    shape.*extent = most + 1;
    refused(try_array(describe(shape)), invalid_value, std::to_string(most + 1));
  }
}

TEST_CASE("a box of a volume lands between untouched padding") {
  const Handle array = float_array(5, 3, 2);
  upload(array, cells<float>());
  CHECK(download<float>(array).back() == 124);

  Floats tight(4, -1);
  ok(copy(host(tight), at(object(array), 1, 1, 1), texels(2, 2, 1)));
  CHECK(tight == Floats{111, 112, 121, 122});

  Floats padded(18, -1);
  ok(copy(pitched(host(padded), 12, 3), at(object(array), 4, 1, 0), bytes(8, 2, 2)));
  CHECK(padded == Floats{11, 12, -1, 21, 22, -1, -1, -1, -1, 111, 112, -1, 121, 122, -1, -1, -1, -1});
}

TEST_CASE("a copy with an array checks what the caller says of its elements") {
  const Handle array = make_array(describe({2, 2}, GW_FORMAT_FLOAT, 4));
  const Floats values(16, 1);
  const Floats too_few(15, 2);
  gw_endpoint typed = host(values);
  typed.element_size = 4;
  ok(copy(object(array), typed, whole(GW_EXTENT_DESTINATION)));

  typed.element_size = 12;
  refused(copy(object(array), typed, whole(GW_EXTENT_DESTINATION)), GW_ERROR_INVALID_ARGUMENT, "12");
  gw_box box = texels(2, 2);
  box.texel_size = 4;
  refused(copy(object(array), host(values), box), GW_ERROR_INVALID_ARGUMENT, "16");
  refused(copy(object(array), host(too_few), whole(GW_EXTENT_DESTINATION)), outside_host_memory, "60");
  refused(copy(object(array), object(float_array(8, 2)), texels(2, 2)), invalid_value, "texels");
  refused(copy(at(object(array), 0, 2), host(too_few), bytes(16)), outside_device_memory);
  refused(copy(at(object(array), 0, 0, 1), host(too_few), bytes(16)), outside_device_memory);
  CHECK(download<float>(array) == values);
}

TEST_CASE("a raw array is checked, and wrapping it shares the array") {
  Handle array = float_array(5, 3, 2);
  const uint64_t raw = get(gw_array_get_raw, array);
  const Floats values = cells<float>();
  ok(copy(endpoint(GW_ENDPOINT_RAW_ARRAY, raw), host(values), whole(GW_EXTENT_DESTINATION)));
  refused(copy(endpoint(GW_ENDPOINT_RAW_ARRAY, raw), host(values), texels(6)), outside_device_memory);

  for (const gw_ownership ownership : {GW_BORROW, GW_OWN}) {
    array = make(gw_array_wrap, 0, raw, ownership);
    CHECK(get(gw_array_get_info, array).depth == 2);
    CHECK(download<float>(array) == values);
  }
}

TEST_CASE("what a kernel writes to a surface, a download and a texture both read") {
  check_stamp<uint8_t>("uint8", GW_FORMAT_UINT8, 1);
  check_stamp<float>("float", GW_FORMAT_FLOAT, 1);
  check_stamp<float>("float4", GW_FORMAT_FLOAT, 4);
}

TEST_CASE("surfaces and textures keep their array, which needs no flag") {
  Handle array = float_array(5, 3, 2);
  upload(array, cells<float>());
  Handle surface = make(gw_surface_create, array);
  const Handle texture = make_texture({.source = array});
  array.reset();
  upload(float_array(5, 3, 2), Floats(30, 9));
  CHECK(read_cells("read_surface", surface) == cells<float>());
  CHECK(get(gw_array_get_info, make(gw_surface_get_array, surface)).flags == 0);
  surface.reset();
  upload(float_array(5, 3, 2), Floats(30, 9));
  CHECK(read_cells("sample_float", texture) == cells<float>());
}

TEST_CASE("raw surfaces and textures pass to kernels") {
  const Handle array = float_array(5, 3, 2);
  const Handle surface = make(gw_surface_create, array);
  const Handle texture = make_texture({.source = array});
  const Handle out = device_buffer(30 * sizeof(float));
  ok(launch(test_kernel("stamp_float"), shape({}, {5, 3, 2}),
            {{GW_ARGUMENT_BITS, 8, get(gw_surface_get_raw, surface)}}));
  ok(launch(test_kernel("sample_float"), shape({}, {5, 3, 2}),
            {arg(out), {GW_ARGUMENT_BITS, 8, get(gw_texture_get_raw, texture)}}));
  CHECK(download<float>(out) == cells<float>());
}

TEST_CASE("a default texture can be made a thousand times") {
  const Handle array = float_array(4, 4, 4);
  std::vector<Handle> textures(1000);
  for (Handle& texture : textures) texture = make_texture({.source = array});
  CHECK(get(gw_texture_get_raw, textures.front()) != get(gw_texture_get_raw, textures.back()));
}

TEST_CASE("a texture applies its sampler and reports it") {
  const Handle array = float_array(3, 2);
  upload(array, Floats{1, 2, 3, 4, 5, 6});
  constexpr uint32_t normalized = GW_TEXTURE_NORMALIZED_COORDINATES;
  CHECK(sample({.source = array}, 2.5F, 0.5F) == 3);
  CHECK(sample({.source = array, .filter = GW_FILTER_LINEAR}, 1, 1) == 3);
  CHECK(sample({.source = array, .flags = normalized}, 1.1F, 0.25F) == 1);
  CHECK(sample({.source = array, .address_x = GW_ADDRESS_MIRROR, .flags = normalized}, 1.1F, 0.25F) == 3);
  const gw_texture_desc bordered{.source = array, .address_x = GW_ADDRESS_BORDER, .border_r = 7};
  CHECK(sample(bordered, -1, 0.5F) == 7);

  const gw_texture_desc reported = get(gw_texture_get_desc, make_texture(bordered));
  const Handle source(reported.source);
  CHECK(get(gw_array_get_raw, source) == get(gw_array_get_raw, array));
  CHECK(reported.address_x == GW_ADDRESS_BORDER);
  CHECK(reported.border_r == 7);
}

TEST_CASE("mirroring without normalised coordinates clamps, with a warning") {
  const Handle array = float_array(3, 1);
  upload(array, Floats{1, 2, 3});
  const Log log;
  CHECK(sample({.source = array, .address_x = GW_ADDRESS_MIRROR}, 4.5F, 0.5F) == 3);
  CHECK(mentions(log.text, "clamp"));
}

TEST_CASE("textures read linear and pitched buffers") {
  const Floats values{1, 2, 3, 4, 5, 6};
  const Handle out = device_buffer(sizeof(float) * 6);
  const Handle linear = make_texture({.source = buffer_of(values), .format = GW_FORMAT_FLOAT, .channels = 1});
  ok(launch(test_kernel("fetch"), shape({}, {6}), {arg(out), arg(linear)}));
  CHECK(download<float>(out) == values);

  const Handle rows = make_buffer({.count = 3, .element_size = 4, .rows = 2});
  upload(rows, values);
  CHECK(sample({.source = rows, .format = GW_FORMAT_FLOAT, .channels = 1}, 1.5F, 1.5F) == 5);
}

TEST_CASE("textures that a GPU refuses are refused") {
  const Handle buffer = device_buffer(1024);
  const gw_buffer_desc rest{.struct_size = sizeof rest, .count = GW_ALL};
  const Handle misaligned =
      make(gw_buffer_wrap, &rest, get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE) + 4, GW_BORROW);
  const Handle odd_pitch = make_buffer({.count = 3, .element_size = 4, .rows = 2, .pitch = 20});
  refused(try_texture({.source = buffer, .format = GW_FORMAT_FLOAT, .channels = 3}), invalid_value, "pad");
  refused(try_texture({.source = buffer, .channels = 1}), invalid_value, "format");
  refused(try_texture({.source = misaligned, .format = GW_FORMAT_FLOAT, .channels = 1}), invalid_value);
  refused(try_texture({.source = odd_pitch, .format = GW_FORMAT_FLOAT, .channels = 1}), invalid_value,
          "pitch");
}
