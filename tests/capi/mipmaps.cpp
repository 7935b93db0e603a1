// Mipmaps and resource views, as objects. tests/kernels compares the values that their fetches give.
#include <numeric>

#include "common.hpp"

using namespace support;

namespace {

constexpr const char* level_source = R"(
extern "C" __global__ void at_level(float* out, cudaTextureObject_t t) {
  out[threadIdx.x] = tex2DLod<float>(t, .5f, .5f, threadIdx.x);
}
extern "C" __global__ void in_layer(float* out, cudaTextureObject_t t) {
  out[threadIdx.x] = tex2DLayered<float>(t, .5f, .5f, threadIdx.x);
}
extern "C" __global__ void on_cube(float* out, cudaTextureObject_t t) {
  out[threadIdx.x] = texCubemapLayered<float>(t, 1, 0, 0, threadIdx.x);
})";

Handle make_mipmap(gw_array_desc desc, uint32_t levels) {
  desc.struct_size = sizeof desc;
  desc.format = GW_FORMAT_FLOAT;
  desc.channels = 1;
  return make(gw_mipmap_create, &desc, levels);
}

/// 8 x 8, with 10 in the first level, 20 in the second, and so on.
Handle numbered_levels() {
  Handle mipmap = make_mipmap({.width = 8, .height = 8}, 4);
  for (uint32_t level = 0; level < 4; ++level) {
    ok(fill(object(make(gw_mipmap_get_level, mipmap, level)), whole(GW_EXTENT_DESTINATION),
            10.F * static_cast<float>(level + 1)));
  }
  return mipmap;
}

Floats fetched_by(const char* kernel, const Handle& texture, uint32_t count) {
  const Handle out = buffer_of(Floats(count));
  ok(launch(kernel_of(level_source, kernel), shape({1}, {count}), {arg(out), arg(texture)}));
  return download<float>(out);
}

std::vector<uint64_t> extents_of_level(gw_mipmap mipmap, uint32_t level) {
  const gw_array_info info = get(gw_array_get_info, make(gw_mipmap_get_level, mipmap, level));
  return {info.width, info.height, info.depth};
}

constexpr uint32_t normalized = GW_TEXTURE_NORMALIZED_COORDINATES;

}  // namespace

TEST_CASE("a mipmap's levels halve its extents and keep its layers") {
  using Extents = std::vector<uint64_t>;
  const Handle volume = make_mipmap({.width = 5, .height = 2, .depth = 9}, 99);
  CHECK(get(gw_mipmap_get_level_count, volume) == 4);
  CHECK(extents_of_level(volume, 1) == Extents{2, 1, 4});
  CHECK(get(gw_mipmap_get_info, volume).bytes == 4 * (90 + 8 + 2 + 1));
  const Handle layers = make_mipmap({.width = 4, .depth = 9, .flags = GW_ARRAY_LAYERED}, 99);
  CHECK(get(gw_mipmap_get_level_count, layers) == 3);
  CHECK(extents_of_level(layers, 2) == Extents{1, 0, 9});
  CHECK(get(gw_mipmap_get_level_count, make_mipmap({.width = 4}, 0)) == 1);
  gw_array level = 0;
  refused(gw_mipmap_get_level(volume, 4, &level), invalid_value, "has 4");

  for (const gw_mipmap mipmap : {gw_mipmap{volume}, gw_mipmap{layers}}) {
    const Handle second = make(gw_mipmap_get_level, mipmap, 1);
    const Bytes values = random_bytes(packed_size(second));
    upload(second, values);
    CHECK(download<uint8_t>(make(gw_mipmap_get_level, mipmap, 1)) == values);
  }
}

TEST_CASE("a level keeps its mipmap, whose memory is then pooled apart from arrays") {
  const uint64_t before = stats(GW_MEMORY_ARRAY).live_bytes;
  Handle level = make(gw_mipmap_get_level, make_mipmap({.width = 2, .height = 3, .depth = 4}, 2), 0);
  ok(launch(test_kernel("stamp_float"), shape({1}, {2, 3, 4}), {arg(make(gw_surface_create, level))}));
  CHECK(download<float>(level).back() == 321);
  CHECK(stats(GW_MEMORY_ARRAY).live_bytes == before + 4 * (24 + 2));
  level.reset();
  ok(gw_device_wait(current_device()));
  CHECK(stats(GW_MEMORY_ARRAY).live_bytes == before);

  const uint64_t allocations = stats(GW_MEMORY_ARRAY).driver_allocations;
  make_mipmap({.width = 2, .height = 3, .depth = 4}, 2);
  CHECK(stats(GW_MEMORY_ARRAY).driver_allocations == allocations);
  CHECK(get(gw_mipmap_get_level_count, make_mipmap({.width = 2, .height = 3, .depth = 4}, 3)) == 3);
}

TEST_CASE("a level's raw value lasts as long as its mipmap") {
  Handle mipmap = numbered_levels();
  const uint64_t raw = get(gw_array_get_raw, make(gw_mipmap_get_level, mipmap, 3));
  CHECK(download<float>(make(gw_array_wrap, 0, raw, GW_BORROW)) == Floats{40});
  gw_handle wrong = 0;
  refused(gw_mipmap_wrap(0, raw, GW_BORROW, &wrong), {GW_ERROR_INVALID_ARGUMENT, 400}, "a level");
  refused(gw_array_wrap(0, get(gw_mipmap_get_raw, mipmap), GW_BORROW, &wrong),
          {GW_ERROR_INVALID_ARGUMENT, 400}, "a mipmap");
  mipmap.reset();
  refused(gw_array_wrap(0, raw, GW_BORROW, &wrong), GW_ERROR_INVALID_HANDLE, "disposed");
}

TEST_CASE("a write to a level waits for a kernel that reads the mipmap", "[stalls]") {
  const Handle kernel = kernel_of(level_source, "at_level");
  const Handle mipmap = numbered_levels();
  const Handle texture = make_texture({.source = mipmap, .flags = normalized, .max_level = 3});
  const Handle out = buffer_of(Floats(4));
  const Handle stream = make_stream();
  Stall stall(stream);
  ok(launch(kernel, shape({1}, {4}), {arg(out), arg(texture)}, stream));
  const auto releaser = release_soon(stall);
  upload(make(gw_mipmap_get_level, mipmap, 3), Floats{0});
  CHECK(download<float>(out) == Floats{10, 20, 30, 40});
}

TEST_CASE("a texture's level fields and view choose the levels") {
  const Handle mipmap = numbered_levels();
  const auto read = [&](gw_texture_desc desc) {
    desc.source = mipmap;
    desc.flags = normalized;
    return fetched_by("at_level", make_texture(desc), 4);
  };
  CHECK(read({}) == Floats{10, 10, 10, 10});
  CHECK(read({.min_level = 1, .max_level = 2}) == Floats{20, 20, 30, 30});
  CHECK(read({.max_level = 9, .first_level = 1, .level_count = 2}) == Floats{20, 30, 30, 30});
  CHECK(read({.max_level = 9, .first_level = 2}) == Floats{30, 40, 40, 40});

  const Log log;
  const Handle texture =
      make_texture({.source = mipmap, .level_filter = GW_FILTER_LINEAR, .max_level = 2, .first_level = 1});
  CHECK(mentions(log.text, "normalised"));
  const gw_texture_desc told = get(gw_texture_get_desc, texture);
  CHECK(get(gw_mipmap_get_level_count, Handle(told.source)) == 4);
  CHECK((told.level_filter == GW_FILTER_LINEAR && told.max_level == 2 && told.first_level == 1));
}

TEST_CASE("a view chooses layers, and reads texels in another format") {
  const auto numbered_slices = [](uint64_t depth, uint32_t flags) {
    Handle array = make_array(
        {.width = 1, .height = 1, .depth = depth, .format = GW_FORMAT_FLOAT, .channels = 1, .flags = flags});
    Floats values(depth);
    std::iota(values.begin(), values.end(), 0.F);
    upload(array, values);
    return array;
  };
  const Handle layers = numbered_slices(5, GW_ARRAY_LAYERED);
  CHECK(fetched_by("in_layer",
                   make_texture({.source = layers, .flags = normalized, .first_layer = 2, .layer_count = 2}),
                   3) == Floats{2, 3, 3});
  const Handle cubes = numbered_slices(18, GW_ARRAY_LAYERED | GW_ARRAY_CUBEMAP);
  CHECK(fetched_by("on_cube", make_texture({.source = cubes, .flags = normalized, .first_layer = 1}), 2) ==
        Floats{6, 12});
  const Handle middle =
      make_texture({.source = cubes, .flags = normalized, .first_layer = 1, .layer_count = 1});
  CHECK(fetched_by("on_cube", middle, 2) == Floats{6, 6});

  const Handle bytes = make_array({.width = 1, .height = 1, .format = GW_FORMAT_UINT8, .channels = 4});
  upload(bytes, Floats{1.5F});
  CHECK(fetched_by("at_level",
                   make_texture({.source = bytes, .flags = normalized, .view_format = GW_VIEW_FLOAT_X1}),
                   1) == Floats{1.5F});

  gw_texture texture = 0;
  const auto create = [&](gw_texture_desc desc) {
    desc.struct_size = sizeof desc;
    return gw_texture_create(&desc, &texture);
  };
  refused(create({.source = bytes, .view_format = GW_VIEW_FLOAT_X2}), invalid_value, "8 bytes");
  refused(create({.source = bytes, .view_format = GW_VIEW_BC1}), invalid_value, "unsigned 32-bit");
  refused(create({.source = layers, .first_layer = 2, .layer_count = 4}), invalid_value, "has 5");
  refused(create({.source = layers, .first_level = 1}), invalid_value, "has 1");
}

TEST_CASE("only a GPU decodes a compressed view") {
  // One BC4 block whose sixteen texels all take its first colour.
  const Handle block = make_array({.width = 1, .height = 1, .format = GW_FORMAT_UINT32, .channels = 2});
  upload(block, Bytes{255, 0, 0, 0, 0, 0, 0, 0});
  const gw_texture_desc desc{
      .struct_size = sizeof desc, .source = block, .flags = normalized, .view_format = GW_VIEW_BC4};
  gw_texture texture = 0;
  if (!on_gpu())
    return refused(gw_texture_create(&desc, &texture), {GW_ERROR_NOT_SUPPORTED, 801}, "compressed");
  CHECK(fetched_by("at_level", make_texture(desc), 1) == Floats{1});
}
