// Kernels compute what they did on a GPU.
#include <numeric>

#include "recorded.hpp"

using namespace support;

namespace {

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
  check_recorded("dynamic_steps", output_of<int>(module, "dynamic_steps", shape({}, {8}), 8 * 48));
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
