// Kernels give what they gave on an H200. To record anew, run on a GPU with KERNEL_RECORD=1.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <fstream>
#include <iterator>
#include <numeric>
#include <random>

#include "harness.hpp"

using namespace support;

namespace {

/// Each value is within `tolerance` of the recorded one, or of that times its size if it is above 1.
template <class T>
void check_recorded(const std::string& name, const std::vector<T>& values, double tolerance = 0) {
  const auto path = path_from("KERNEL_RESULTS") / (name + ".bin");
  const auto bytes = static_cast<std::streamsize>(values.size() * sizeof(T));
  INFO(name);
  REQUIRE(std::ranges::any_of(values, [](T value) { return value != 0; }));
  if (std::getenv("KERNEL_RECORD")) {
    REQUIRE(on_gpu());
    std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(values.data()), bytes);
  }
  std::vector<T> recorded(values.size());
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(recorded.data()), bytes) || file.peek() != EOF) {
    FAIL_CHECK("there is no recording of " << values.size() << " values");
    return;
  }

  int reported = 0;
  for (size_t i = 0; i < values.size() && reported < 8; ++i) {
    const double value = values[i], wanted = recorded[i];
    // A double cannot tell all 64-bit integers apart.
    if (values[i] == recorded[i] ||
        (tolerance > 0 && std::abs(value - wanted) <= tolerance * std::max(1.0, std::abs(wanted))))
      continue;
    FAIL_CHECK("value " << i << " is " << +values[i] << ", off by " << value - wanted << " from "
                        << +recorded[i]);
    ++reported;
  }
}

/// Integers in [-1000, 1000], or floats in [-1, 1]. The engine's sequence is standard; a distribution's is
/// not.
template <class T>
std::vector<T> numbers(size_t count, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<T> values(count);
  for (T& value : values) {
    value = static_cast<T>(static_cast<int>(random() % 2001) - 1000);
    if constexpr (std::is_floating_point_v<T>) value /= 1000;
  }
  return values;
}

template <class T>
void append(std::vector<T>& all, const std::vector<T>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// What a kernel writes through its only parameter.
template <class T>
std::vector<T> output_of(gw_module module, const char* name, const gw_launch_desc& shape, size_t count) {
  const Handle output = zeros(count * sizeof(T));
  ok(run(module, name, shape, {arg(output)}));
  return download<T>(output);
}

/// The kernel `compact` keeps every third rank, in any order.
void check_compaction(gw_module module) {
  const Handle count = zeros(4), kept = zeros(100 * 4);
  ok(run(module, "compact", shape({3}, {100}), {arg(count), arg(kept)}));
  std::vector<int> ranks = download<int>(kept), wanted;
  std::ranges::sort(ranks);
  for (int rank = 0; rank < 300; rank += 3) wanted.push_back(rank);
  CHECK(ranks == wanted);
}

/// NVRTC has none of the toolkit's headers. The host device has its own.
Handle load_with_toolkit(const char* name) {
  const std::filesystem::path toolkit = std::getenv("CUDA_HOME") ? path_from("CUDA_HOME") : "/usr/local/cuda";
  if (on_gpu() && !exists(toolkit / "include/cuda_fp16.h")) SKIP("needs the CUDA toolkit's headers");
  return load(cuda_file(name));
}

/// In the order of images.cu's Shape.
const std::vector<gw_array_desc> shapes{
    {.width = 5},
    {.width = 5, .height = 3},
    {.width = 5, .height = 3, .depth = 4},
    {.width = 5, .depth = 4, .flags = GW_ARRAY_LAYERED},
    {.width = 5, .height = 3, .depth = 4, .flags = GW_ARRAY_LAYERED},
};

Handle filled_array(gw_array_desc desc, gw_format format, uint32_t channels) {
  desc.format = format;
  desc.channels = channels;
  Handle array = make_array(desc);
  const size_t bytes = packed_size(array);
  std::vector<uint16_t> words(bytes / 2 + 1);
  std::ranges::generate(words, std::mt19937(format));
  // Halves stay below 2.
  if (format == GW_FORMAT_HALF)
    std::ranges::for_each(words, [](uint16_t& word) { word = (word & 0x8fff) | 0x3000; });
  if (format == GW_FORMAT_FLOAT)
    upload(array, numbers<float>(bytes / 4));
  else
    ok(copy(object(array), host(words.data(), bytes), whole(GW_EXTENT_DESTINATION)));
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

}  // namespace

TEST_CASE("Classic kernels give the GPU's results") {
  const Handle module = load(cuda_file("algorithms.cu"));
  constexpr int count = 20'000;
  const std::vector<int> values = numbers<int>(count);
  const Handle integers = buffer_of(values), floats = buffer_of(numbers<float>(count));

  const Handle sums = zeros(7 * 4);
  ok(run(module, "_Z6reduceIiEvPKT_iPS0_", shape({7}, {256}, 1024), {arg(integers), arg(count), arg(sums)}));
  const std::vector<int> block_sums = download<int>(sums);
  CHECK(std::reduce(block_sums.begin(), block_sums.end()) == std::reduce(values.begin(), values.end()));
  check_recorded("reduce_int", block_sums);
  ok(run(module, "_Z6reduceIfEvPKT_iPS0_", shape({7}, {256}, 1024), {arg(floats), arg(count), arg(sums)}));
  check_recorded("reduce_float", download<float>(sums));

  const Handle scanned = zeros(1100 * 4);
  ok(run(module, "scan", shape({}, {1024}), {arg(integers), arg(1100), arg(scanned)}));
  check_recorded("scan", download<int>(scanned));

  const Handle transposed = zeros(37 * 19 * 4);
  ok(run(module, "transpose", shape({3, 2}, {16, 16}), {arg(integers), arg(37), arg(19), arg(transposed)}));
  check_recorded("transpose", download<int>(transposed));

  const Handle other = buffer_of(numbers<float>(35 * 35, 2)), product = zeros(35 * 35 * 4);
  ok(run(module, "multiply", shape({3, 3}, {16, 16}), {arg(floats), arg(other), arg(35), arg(product)}));
  check_recorded("multiply", download<float>(product), 1e-6);

  const Handle bins = zeros(256 * 4);
  ok(run(module, "histogram", shape({40}, {96}, 1024), {arg(integers), arg(count), arg(bins)}));
  check_recorded("histogram", download<unsigned>(bins));

  const Handle smoothed = zeros(11 * 9 * 7 * 4);
  ok(run(module, "stencil", shape({2, 3, 4}, {8, 4, 2}),
         {arg(floats), arg(11), arg(9), arg(7), arg(smoothed)}));
  check_recorded("stencil", download<float>(smoothed), 1e-6);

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

TEST_CASE("The language gives the GPU's results") {
  const Handle module = load(cuda_file("language.cu"));
  check_recorded("indices", output_of<int>(module, "indices", shape({2, 3, 2}, {3, 2, 2}), 144 * 5));
  check_recorded("layouts", output_of<int>(module, "layouts", shape(), 30));
  check_recorded("barriers", output_of<int>(module, "barriers", shape({2}, {8, 4, 3}), 192 * 6));
  check_recorded("warps", output_of<int>(module, "warps", shape({}, {12, 4}), 48 * 19));
  check_recorded("atomics", output_of<int>(module, "atomics", shape({64}, {100}), 19));
  check_recorded("integers", output_of<int>(module, "integers", shape({}, {16}), 16 * 50));
  check_recorded("double_math", output_of<double>(module, "double_math", shape({}, {16}), 16 * 60), 1e-14);
  check_recorded("float_math", output_of<float>(module, "float_math", shape({}, {16}), 16 * 60), 1e-6);
  check_recorded("fast_math", output_of<float>(module, "fast_math", shape({}, {16}), 16 * 16), 1e-5);

  CHECK(output_of<int>(module, "handshake", shape({}, {64}), 2) == std::vector{9, 1});
  check_compaction(module);
}

TEST_CASE("A warp reduces in one step") {
  if (get(gw_device_get_attribute, current_device(), GW_ATTRIBUTE_COMPUTE_MAJOR) < 8) SKIP("needs sm_80");
  constexpr const char* source = R"(extern "C" __global__ void k(int* out) {
    const int lane = threadIdx.x, mask = lane < 4 ? 0x0f : 0xf0;
    out[lane] = 100 * __reduce_add_sync(mask, lane) + __reduce_min_sync(mask, -lane);
  })";
  const Handle output = zeros(8 * 4);
  ok(launch(kernel_of(source, "k"), shape({}, {8}), {arg(output)}));
  CHECK(download<int>(output) == std::vector{597, 597, 597, 597, 2193, 2193, 2193, 2193});
}

TEST_CASE("Halves convert and compute as on the GPU") {
  const Handle module = load_with_toolkit("half.cu");
  std::vector<float> values{0.0F,  -0.0F, 1e-8F,    0x1p-25F, 3e-8F, -5e-6F, 6.1e-5F,  2049,      2051,
                            65504, 65519, 65520.0F, -1e9F,    2.5F,  -0.5F,  INFINITY, -INFINITY, NAN};
  append(values, numbers<float>(14));
  const Handle output = zeros(32 * 16 * 4);
  ok(run(module, "convert", shape({}, {32}), {arg(buffer_of(values)), arg(output)}));
  check_recorded("half", download<int>(output));
  check_recorded("half_arithmetic", output_of<unsigned>(module, "half_arithmetic", shape({}, {48}), 48 * 54));
  check_recorded("half_math", output_of<float>(module, "half_math", shape({}, {16}), 16 * 26), 0x1p-10);
}

TEST_CASE("The rest of the library gives the GPU's results") {
  const Handle module = load_with_toolkit("library.cu");
  check_recorded("directed", output_of<int64_t>(module, "directed", shape({}, {16}), 16 * 93));
  check_recorded("packed", output_of<int>(module, "packed", shape({}, {8}), 8 * 93));
  check_recorded("rare_double_math", output_of<double>(module, "rare_double_math", shape({}, {16}), 16 * 27),
                 1e-14);
  check_recorded("rare_float_math", output_of<float>(module, "rare_float_math", shape({}, {16}), 16 * 27),
                 1e-6);
  check_recorded("constants", output_of<int64_t>(module, "constants", shape(), 82));

  const Handle cells = buffer_of(std::vector{100, 200, 300, 400, 500, 600});
  const std::array<uint64_t, 4> pitched{get(gw_buffer_get_pointer, cells, GW_SIDE_DEVICE), 12, 2, 7};
  const std::array<uint64_t, 3> extent{2, 2, 1};
  const auto bytes = [](const auto& value) {
    return gw_argument{GW_ARGUMENT_BYTES, sizeof value, reinterpret_cast<uint64_t>(&value)};
  };
  ok(run(module, "fill_pitched", shape({}, {3, 3}), {bytes(pitched), bytes(extent)}));
  CHECK(download<int>(cells) == std::vector{127, 227, 300, 427, 527, 600});
}

TEST_CASE("Cooperative groups give the GPU's results") {
  const Handle module = load_with_toolkit("groups.cu");
  check_recorded("group_blocks", output_of<int>(module, "blocks", shape({2}, {16, 4, 2}), 256 * 5));
  check_recorded("group_tiles", output_of<int>(module, "tiles", shape({}, {16, 4, 2}), 128 * 20));
  check_recorded("group_partitions", output_of<int>(module, "partitions", shape({}, {64}), 64 * 21));
  check_compaction(module);
}

TEST_CASE("Warp operations need no mask before sm_70") {
  constexpr const char* source = R"(extern "C" __global__ void k(int* out) {
    const int lane = threadIdx.x;
    int value = __shfl_xor(lane, 1) + 10 * __any(lane == 2);
    if (lane < 2) value += 100 * __ballot(1);
    out[lane] = value;
  })";
  if (on_gpu()) SKIP("CUDA 13 compiles for no such GPU");
  const Handle output = zeros(4 * 4);
  ok(launch(kernel_of(source, "k"), shape({}, {4}), {arg(output)}));
  CHECK(download<int>(output) == std::vector{311, 310, 13, 12});
}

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
