// Surfaces and textures give what they did on a GPU.
#include <utility>

#include "recorded.hpp"

using namespace support;

namespace {

/// In the order of images.cu's Shape.
const std::vector<gw_array_desc> shapes{
    {.width = 5},
    {.width = 5, .height = 3},
    {.width = 5, .height = 3, .depth = 4},
    {.width = 5, .depth = 4, .flags = GW_ARRAY_LAYERED},
    {.width = 5, .height = 3, .depth = 4, .flags = GW_ARRAY_LAYERED},
};

void fill_at_random(const Handle& array, gw_format format, unsigned seed = 0) {
  const size_t bytes = packed_size(array);
  std::vector<uint16_t> words(bytes / 2 + 1);
  std::ranges::generate(words, std::mt19937(format + seed));
  // Halves stay below 2.
  if (format == GW_FORMAT_HALF)
    std::ranges::for_each(words, [](uint16_t& word) { word = (word & 0x8fff) | 0x3000; });
  if (format == GW_FORMAT_FLOAT)
    upload(array, numbers<float>(bytes / 4, 1 + seed));
  else
    ok(copy(object(array), host(words.data(), bytes), whole(GW_EXTENT_DESTINATION)));
}

Handle filled_array(gw_array_desc desc, gw_format format, uint32_t channels) {
  desc.format = format;
  desc.channels = channels;
  Handle array = make_array(desc);
  fill_at_random(array, format);
  return array;
}

Handle texture_of(gw_texture_desc desc, gw_address_mode mode) {
  desc.address_x = desc.address_y = desc.address_z = mode;
  desc.border_r = 0.3F;
  desc.border_g = -0.7F;
  return make_texture(desc);
}

constexpr uint32_t point_count = 12;

/// Half of them lie in the unit cube, and the others up to a cube away; all are scaled to texels if asked.
Handle points(bool normalized, unsigned seed) {
  std::vector<float> values = numbers<float>(3 * point_count, seed);
  for (size_t i = 0; i < values.size(); ++i) {
    constexpr std::array<float, 3> extent{5, 3, 4};
    values[i] = (0.5F + values[i] * (i / 3 % 2 ? 1.5F : 0.5F)) * (normalized ? 1 : extent[i % 3]);
  }
  return buffer_of(values);
}

std::vector<float> sample(gw_module module, const Handle& texture, size_t kind, const Handle& where) {
  const Handle output = zeros(point_count * 2 * sizeof(float));
  ok(run(module, "sample_floats", shape({}, {point_count}),
         {arg(texture), arg(kind), arg(where), arg(output)}));
  return download<float>(output);
}

/// Samples with every filter, address mode and kind of coordinate.
void sample_every_way(gw_module module, const gw_texture_desc& source, size_t kind, std::vector<float>& all) {
  for (const bool normalized : {false, true})
    for (const gw_address_mode mode :
         {GW_ADDRESS_CLAMP, GW_ADDRESS_BORDER, GW_ADDRESS_WRAP, GW_ADDRESS_MIRROR})
      for (const gw_filter filter : {GW_FILTER_POINT, GW_FILTER_LINEAR}) {
        if (!normalized && (mode == GW_ADDRESS_WRAP || mode == GW_ADDRESS_MIRROR)) continue;
        gw_texture_desc desc = source;
        desc.filter = filter;
        desc.flags = normalized ? GW_TEXTURE_NORMALIZED_COORDINATES : 0;
        append(all, sample(module, texture_of(desc, mode), kind, points(normalized, all.size())));
      }
}

/// In the order of fetches.cu's Shape. Each has room for four levels.
const std::vector<gw_array_desc> mipmap_shapes{
    {.width = 13},
    {.width = 13, .height = 7},
    {.width = 13, .height = 7, .depth = 5},
    {.width = 13, .depth = 3, .flags = GW_ARRAY_LAYERED},
    {.width = 13, .height = 7, .depth = 3, .flags = GW_ARRAY_LAYERED},
    {.width = 9, .height = 9, .depth = 6, .flags = GW_ARRAY_CUBEMAP},
    {.width = 9, .height = 9, .depth = 12, .flags = GW_ARRAY_CUBEMAP | GW_ARRAY_LAYERED},
};

Handle filled_mipmap(size_t kind, gw_format format) {
  gw_array_desc desc = mipmap_shapes[kind];
  desc.struct_size = sizeof desc;
  desc.format = format;
  desc.channels = 2;
  Handle mipmap = make(gw_mipmap_create, &desc, 4);
  for (uint32_t level = 0; level < 4; ++level)
    fill_at_random(make(gw_mipmap_get_level, mipmap, level), format, level);
  return mipmap;
}

/// Collects what the kernels of fetches.cu read.
struct Fetches {
  void add(const char* kernel, size_t kind, gw_texture_desc desc, gw_address_mode mode = GW_ADDRESS_WRAP) {
    desc.flags |= GW_TEXTURE_NORMALIZED_COORDINATES;
    const Handle output = zeros(point_count * 2 * sizeof(float));
    ok(run(module, kernel, shape({}, {point_count}), {arg(texture_of(desc, mode)), arg(kind), arg(output)}));
    append(values, download<float>(output));
  }

  void check(const char* name, double tolerance) {
    check_recorded(name, std::exchange(values, {}), tolerance);
  }

  Handle module = load(cuda_file("fetches.cu"));
  std::vector<float> values;
};

gw_texture_desc trilinear(const Handle& mipmap) {
  return {.source = mipmap, .filter = GW_FILTER_LINEAR, .level_filter = GW_FILTER_LINEAR, .max_level = 9};
}

}  // namespace

TEST_CASE("Surfaces read and write as on the GPU") {
  const Handle module = load(cuda_file("images.cu"));
  std::vector<int> read, written;
  for (size_t kind = 0; kind < shapes.size(); ++kind) {
    const Handle array = filled_array(shapes[kind], GW_FORMAT_INT32, 1),
                 surface = make(gw_surface_create, array);
    const Dim3 block{7, shapes[kind].height ? 5U : 1U, shapes[kind].depth ? 6U : 1U};
    const Handle output = zeros(block.x * block.y * block.z * 8);
    ok(run(module, "read_around", shape({}, block), {arg(surface), arg(kind), arg(output)}));
    append(read, download<int>(output));
    ok(run(module, "write_around", shape(), {arg(surface), arg(kind)}));
    append(written, download<int>(array));
  }
  check_recorded("surface_reads", read);
  check_recorded("surface_writes", written);
}

TEST_CASE("Textures sample as on the GPU") {
  const Handle module = load(cuda_file("images.cu"));
  const auto sample_format = [&](gw_format format, std::initializer_list<size_t> kinds) {
    std::vector<float> all;
    for (const size_t kind : kinds)
      sample_every_way(module, {.source = filled_array(shapes[kind], format, 2)}, kind, all);
    return all;
  };
  check_recorded("texture_float", sample_format(GW_FORMAT_FLOAT, {0, 1, 2, 3, 4}), 2e-7);
  check_recorded("texture_half", sample_format(GW_FORMAT_HALF, {1, 2}), 0x1p-10);
  check_recorded("texture_uint8", sample_format(GW_FORMAT_UINT8, {0, 1, 2}));
  check_recorded("texture_int8", sample_format(GW_FORMAT_INT8, {1, 2}), 1.01 / 32767);
  check_recorded("texture_uint16", sample_format(GW_FORMAT_UINT16, {1, 2}));
  check_recorded("texture_int16", sample_format(GW_FORMAT_INT16, {1, 2}));

  const Handle rows = make_buffer({.count = 5, .element_size = 8, .rows = 3});
  upload(rows, numbers<float>(30));
  std::vector<float> pitched_samples;
  sample_every_way(module, {.source = rows, .format = GW_FORMAT_FLOAT, .channels = 2}, 1, pitched_samples);
  check_recorded("texture_pitched", pitched_samples, 2e-7);

  const Handle colours = filled_array(shapes[1], GW_FORMAT_UINT8, 4);
  const Handle srgb = texture_of({.source = colours, .flags = GW_TEXTURE_SRGB}, GW_ADDRESS_CLAMP);
  check_recorded("texture_srgb", sample(module, srgb, 1, points(false, 1)), 1.0 / 256);

  std::vector<int> integers;
  const Handle output = zeros(point_count * 16);
  for (const gw_format format :
       {GW_FORMAT_UINT8, GW_FORMAT_INT8, GW_FORMAT_UINT16, GW_FORMAT_INT16, GW_FORMAT_INT32})
    for (const uint32_t channels : {1, 2, 4}) {
      const Handle array = filled_array(shapes[1], format, channels);
      const Handle texture =
          texture_of({.source = array, .flags = GW_TEXTURE_READ_AS_INTEGER}, GW_ADDRESS_BORDER);
      ok(run(module, "sample_integers", shape({}, {point_count}),
             {arg(texture), arg(points(false, channels)), arg(output)}));
      append(integers, download<int>(output));
    }
  check_recorded("texture_integers", integers);

  const Handle linear = buffer_of(std::vector<int16_t>{7, -8, 9}), fetched = zeros(7 * 4);
  const Handle indexed = texture_of(
      {.source = linear, .format = GW_FORMAT_INT16, .channels = 1, .flags = GW_TEXTURE_READ_AS_INTEGER},
      GW_ADDRESS_CLAMP);
  ok(run(module, "fetch", shape({}, {7}), {arg(indexed), arg(fetched)}));
  CHECK(download<int>(fetched) == std::vector{0, 0, 7, -8, 9, 0, 0});
}

TEST_CASE("Mipmaps sample as on the GPU") {
  Fetches fetches;
  for (const gw_format format : {GW_FORMAT_FLOAT, GW_FORMAT_UINT8}) {
    for (size_t kind = 0; kind < mipmap_shapes.size(); ++kind) {
      const Handle mipmap = filled_mipmap(kind, format);
      gw_texture_desc desc = trilinear(mipmap);
      for (const gw_filter filter : {GW_FILTER_POINT, GW_FILTER_LINEAR})
        for (const gw_filter level_filter : {GW_FILTER_POINT, GW_FILTER_LINEAR}) {
          desc.filter = filter;
          desc.level_filter = level_filter;
          fetches.add("by_level", kind, desc);
        }
      if (mipmap_shapes[kind].flags & GW_ARRAY_CUBEMAP) desc.flags = GW_TEXTURE_SEAMLESS_CUBEMAP;
      desc.level_bias = -0.77F;
      desc.min_level = 0.3F;
      desc.max_level = 1.7F;
      for (const char* kernel : {"by_level", "plain"}) fetches.add(kernel, kind, desc, GW_ADDRESS_BORDER);
    }
    fetches.check(format == GW_FORMAT_FLOAT ? "mipmap_float" : "mipmap_uint8", 2e-7);
  }

  for (size_t kind = 0; kind < mipmap_shapes.size(); ++kind)
    fetches.add("by_gradient", kind, trilinear(filled_mipmap(kind, GW_FORMAT_UINT8)));
  fetches.check("mipmap_gradients", 2.0 / 256);

  const Handle layers = filled_mipmap(4, GW_FORMAT_UINT8);
  for (const uint32_t anisotropy : {1, 2, 4, 6, 16})
    for (const uint32_t flags : {0U, uint32_t{GW_TEXTURE_NO_TRILINEAR_OPTIMIZATION}}) {
      gw_texture_desc desc = trilinear(layers);
      desc.flags = flags;
      desc.max_anisotropy = anisotropy;
      fetches.add("by_level", 4, desc);
    }
  fetches.check("mipmap_anisotropy", 0);
}

TEST_CASE("Cubemaps and gathers read as on the GPU") {
  Fetches fetches;
  constexpr std::array modes{GW_ADDRESS_CLAMP, GW_ADDRESS_BORDER, GW_ADDRESS_WRAP, GW_ADDRESS_MIRROR};
  for (const size_t kind : {5, 6}) {
    const Handle cube = filled_array(mipmap_shapes[kind], GW_FORMAT_FLOAT, 2);
    for (const gw_filter filter : {GW_FILTER_POINT, GW_FILTER_LINEAR}) {
      for (const gw_address_mode mode : modes)
        fetches.add("plain", kind, {.source = cube, .filter = filter}, mode);
      fetches.add("plain", kind, {.source = cube, .filter = filter, .flags = GW_TEXTURE_SEAMLESS_CUBEMAP});
    }
  }
  fetches.check("cubemap", 2e-7);

  for (const gw_format format : {GW_FORMAT_FLOAT, GW_FORMAT_HALF, GW_FORMAT_UINT8, GW_FORMAT_INT8}) {
    const Handle array = filled_array({.width = 5, .height = 3, .flags = GW_ARRAY_GATHER}, format, 2);
    for (const gw_address_mode mode : modes) fetches.add("gather", 1, {.source = array}, mode);
  }
  fetches.check("gather", 0);
}

TEST_CASE("A volume is resampled as on the GPU") {
  const Handle module = load(cuda_file("algorithms.cu"));
  const Handle volume = filled_array(shapes[2], GW_FORMAT_FLOAT, 1), resampled = zeros(13 * 7 * 9 * 4);
  const Handle texture =
      texture_of({.source = volume, .filter = GW_FILTER_LINEAR, .flags = GW_TEXTURE_NORMALIZED_COORDINATES},
                 GW_ADDRESS_CLAMP);
  ok(run(module, "resample", shape({9}, {13, 7}), {arg(texture), arg(resampled)}));
  check_recorded("resample", download<float>(resampled), 1e-6);
}

TEST_CASE("The example's ray marcher draws the GPU's picture") {
  const Handle module = load(path_from("RENDER_KERNELS"));
  const Handle volume =
      make_array({.width = 48, .height = 48, .depth = 48, .format = GW_FORMAT_UINT8, .channels = 1});
  ok(run(module, "phantom", shape({1, 48, 48}, {48}), {arg(make(gw_surface_create, volume)), arg(48)}));
  const Handle texture = make_texture({.source = volume,
                                       .address_x = GW_ADDRESS_BORDER,
                                       .address_y = GW_ADDRESS_BORDER,
                                       .address_z = GW_ADDRESS_BORDER,
                                       .filter = GW_FILTER_LINEAR,
                                       .flags = GW_TEXTURE_NORMALIZED_COORDINATES});
  const Handle picture = zeros(32 * 32 * 4);
  ok(run(module, "render", shape({2, 2}, {16, 16}), {arg(texture), arg(picture), arg(32)}));

  const Bytes pixels = download<uint8_t>(picture);
  std::vector<float> levels(pixels.size());
  std::ranges::transform(pixels, levels.begin(),
                         [](uint8_t level) { return static_cast<float>(level) / 256; });
  check_recorded("render", levels, 2.0 / 256);
}
