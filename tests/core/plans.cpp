// The pure choices behind a copy, and the GPU's built-in kernels, run here on any device.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cstring>
#include <format>

#include "cuda/copy_plan.hpp"
#include "support/objects.hpp"
#include "transfer/route.hpp"
#include "transfer/store_choice.hpp"

using namespace gw;
using namespace support;

namespace {

Place linear(uint64_t address, uint64_t pitch, uint64_t rows) {
  return {Place::device, address, address, pitch, rows};
}
Place in_array(Offset origin = {}) { return {.kind = Place::array, .address = 1, .origin = origin}; }

template <class Job>
void run_kernel(const std::string& name, const LaunchShape& launch_shape, const Job& job) {
  static const Handle module = make(gw_module_load_file, 0, std::getenv("COPY_KERNELS"));
  const auto& grid = launch_shape.grid;
  const auto& block = launch_shape.block;
  ok(launch(make(gw_kernel_create, module, name.c_str()),
            support::shape({grid[0], grid[1], grid[2]}, {block[0], block[1], block[2]}),
            {{GW_ARGUMENT_BYTES, sizeof job, address_of(&job)}}));
}

void run_kernel(const std::optional<cuda::KernelCopy>& plan) {
  const auto [word_bytes, launch_shape, job] = plan.value_or(cuda::KernelCopy{});
  REQUIRE(word_bytes > 0);
  run_kernel(std::format("gangway_copy_{}", word_bytes), launch_shape, job);
}

uint64_t pointer_of(const Handle& buffer) { return get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE); }

}  // namespace

TEST_CASE("a copy's route follows from where its operands lie") {
  using enum Space;
  using enum Route;
  const Extent tiny{4};
  const Extent large{4 * mib};
  const std::vector<std::pair<CopyFacts, Route>> cases{
      {{device, pinned, large}, direct},
      {{device, device, large, true}, direct},
      {{pinned, pinned, large}, on_cpu},
      {{pinned, pinned, large, true}, direct},
      {{ordinary, pinned, tiny, true}, on_cpu},
      {{device, ordinary, {64 * kib - 1}}, direct},
      {{device, ordinary, {64 * kib}}, one_piece},
      {{device, ordinary, {128 * kib - 1}}, one_piece},
      {{device, ordinary, {128 * kib}}, direct},
      {{device, ordinary, {512 * kib - 1}}, direct},
      {{device, ordinary, {512 * kib}}, staged},
      {{ordinary, device, tiny}, one_piece},
      {{.to = ordinary, .from = device, .extent = {64 * kib - 1}, .no_bus = true}, direct},
      {{.to = ordinary, .from = device, .extent = {64 * kib}, .no_bus = true}, one_piece},
      {{.to = ordinary, .from = device, .extent = {64 * kib - 1}, .no_temporary = true}, direct},
      {{ordinary, device, {128 * kib}}, one_piece},
      {{ordinary, device, {128 * kib + 1}}, staged},
      {{device, ordinary, {64, 100}}, direct},
      {{device, ordinary, {68, 100}}, one_piece},
      {{.to = device, .from = ordinary, .extent = {68, 100}, .no_temporary = true}, staged},
      {{ordinary, device, {64, 100}}, one_piece},
      {{.to = ordinary, .from = device, .extent = {64, 100}, .no_bus = true}, one_piece},
      {{.to = ordinary, .from = device, .extent = {64, 100}, .no_temporary = true}, staged},
      {{device, lent_pinned, large}, direct},
      {{.to = cpu_only, .from = device, .extent = {16 * kib}, .no_temporary = true}, bounce},
      {{device, cpu_only, {16 * kib}}, bounce},
      {{device, cpu_only, {16 * kib + 1}}, one_piece},
      {{.to = device, .from = cpu_only, .extent = {32 * kib}, .on_stream = true, .source_awaited = true},
       one_piece},
      {{device, ordinary, tiny, true}, snapshot},
      {{device, ordinary, large, true}, staged},
      {{.to = device, .from = ordinary, .extent = large, .on_stream = true, .stream_busy = true}, snapshot},
      {{.to = device,
        .from = ordinary,
        .extent = large,
        .on_stream = true,
        .stream_busy = true,
        .no_temporary = true},
       staged},
      {{.to = device, .from = lent_pinned, .extent = tiny, .on_stream = true, .source_awaited = true},
       direct},
      {{.to = pinned, .from = lent_pinned, .extent = tiny, .on_stream = true, .captured = true}, direct},
      {{.to = device, .from = device, .extent = tiny, .overlapping = true}, through_device},
      {{.to = device, .from = device, .extent = tiny, .overlapping = true, .no_temporary = true},
       through_host},
      {{.to = ordinary, .from = ordinary, .extent = tiny, .overlapping = true}, through_host},
      {{.to = device, .from = device, .extent = tiny, .two_devices = true}, between_devices},
  };
  for (size_t index = 0; index < cases.size(); ++index) {
    CAPTURE(index);
    CHECK(choose_route(cases[index].first) == cases[index].second);
  }
}

TEST_CASE("a copy in one piece lies within its temporary on every turn") {
  for (const uint64_t bytes : {uint64_t{1}, 16 * kib, 16 * kib + 1, 100 * kib + 3, 128 * kib}) {
    for (const bool upload : {true, false}) {
      uint64_t outside = 0;
      for (uint64_t turn = 0; turn < 300; ++turn) {
        const PiecePlan plan = plan_piece(bytes, upload, turn);
        outside += plan.offset + bytes > plan.block_bytes ? 1 : 0;
      }
      CAPTURE(bytes, upload);
      CHECK(outside == 0);
    }
  }
}

TEST_CASE("a staged copy's plan fits whatever staging memory it got") {
  for (const Extent& extent :
       {Extent{1}, {1, mib}, {300 * kib}, {4004, 1100, 2}, {9 * mib + 5}, {64 * gib}}) {
    for (const unsigned threads : {1U, 3U, 16U}) {
      for (const uint64_t memory : {4 * mib, 12 * mib, 48 * mib}) {
        for (const auto [upload, cached] : {std::pair{false, false}, {true, false}, {true, true}}) {
          CAPTURE(extent.width, threads, memory, upload, cached);
          const StagingPlan plan = plan_staging({extent, upload, threads, cached}, memory);
          CHECK(std::has_single_bit(plan.piece_bytes));
          CHECK(plan.slots * plan.piece_bytes <= memory);
          CHECK(plan.lag < plan.slots);
          CHECK(plan.part_bytes > 0);
          CHECK((plan.threads >= 1 && plan.threads <= threads));
        }
      }
    }
  }
}

TEST_CASE("uploads settle on the faster kind of store, and notice when that changes") {
  StoreChoice choice;
  const auto cached_of_100 = [&](unsigned threads, double cached_rate) {
    int count = 0;
    for (int upload = 0; upload < 100; ++upload) {
      const bool cached = choice.next_is_cached(threads);
      choice.note_rate(cached, cached ? cached_rate : 37);
      count += cached ? 1 : 0;
    }
    return count;
  };
  CHECK(cached_of_100(12, 45) >= 90);
  CHECK(cached_of_100(12, 20) <= 10);
  CHECK(cached_of_100(12, 45) >= 75);
  CHECK(cached_of_100(4, 30) <= 10);
}

TEST_CASE("long rows of an array go to the driver in strips, unless both ends are aligned") {
  const Extent extent{64 * kib + 4, 2};
  CHECK(cuda::plan_array_copy(linear(4096 + 16, 80 * kib, 2), in_array(), extent).size() == 1);
  const auto strips = cuda::plan_array_copy(linear(4096 + 2, 80 * kib, 2), in_array(), extent);
  REQUIRE(strips.size() == 3);
  CHECK(strips[1].extent.width == 32 * kib);
  CHECK(strips[2].extent.width == 4);
  CHECK(strips[2].to.address == 4096 + 2 + 64 * kib);
  CHECK(strips[2].from.origin.x == 64 * kib);
}

TEST_CASE("a box that is one row high goes to the driver with one row a slice") {
  const auto joined = cuda::plan_array_copy(in_array(), linear(4096, 79, 4), {48, 1, 213});
  REQUIRE(joined.size() == 1);
  CHECK(joined[0].from.pitch == 4 * 79);
  CHECK(joined[0].from.rows == 1);

  const auto slices = cuda::plan_array_copy(in_array(), linear(4096, gib, 2), {48, 1, 3});
  REQUIRE(slices.size() == 3);
  CHECK(slices[2].from.address == 4096 + 4 * gib);
  CHECK(slices[2].to.origin.z == 2);
}

TEST_CASE("the built-in kernels move the right bytes for every layout and word") {
  const auto [height, depth, flags] =
      GENERATE(table<uint64_t, uint64_t, uint32_t>({{19, 0, 0}, {5, 7, 0}, {5, 7, GW_ARRAY_LAYERED}}));
  const auto [format, channels] =
      GENERATE(table<gw_format, uint32_t>({{GW_FORMAT_UINT8, 1}, {GW_FORMAT_FLOAT, 1}, {GW_FORMAT_HALF, 4}}));
  const uint64_t skew = GENERATE(1, 2, 4, 8, 16);
  CAPTURE(height, depth, flags, format, skew);
  constexpr uint64_t row_bytes = 592;
  const ArrayShape shape{
      row_bytes / (channel_size(format) * channels), height, depth, format, channels, flags};
  const Extent all = shape.extent();
  const Bytes values = random_bytes(all.bytes(), 1);
  const Bytes others = random_bytes(all.bytes(), 2);
  const std::array buffers{buffer_of(values), buffer_of(others)};
  std::array<Handle, 2> arrays;
  std::array<Handle, 2> surfaces;
  for (size_t index = 0; index < arrays.size(); ++index) {
    arrays[index] = make_array({.width = shape.width,
                                .height = height,
                                .depth = depth,
                                .format = format,
                                .channels = channels,
                                .flags = flags});
    upload(arrays[index], others);
    surfaces[index] = make(gw_surface_create, arrays[index]);
  }

  // The box goes from one buffer through both arrays to the same place in the other.
  const Offset origin{skew, 1, depth > 0 ? 2U : 0U};
  const Extent box{row_bytes - 2 * skew, all.height - 2, all.depth - origin.z};
  const auto in_buffer = [&](size_t index) {
    return linear(pointer_of(buffers.at(index)), row_bytes, height).moved(origin);
  };
  const auto surface = [&](size_t index) {
    return cuda::KernelSurface{get(gw_surface_get_raw, surfaces.at(index)), shape};
  };
  const std::array plans{cuda::plan_kernel_copy(in_array(origin), surface(0), in_buffer(0), {}, box),
                         cuda::plan_kernel_copy(in_array(), surface(1), in_array(origin), surface(0), box),
                         cuda::plan_kernel_copy(in_buffer(1), {}, in_array(), surface(1), box)};
  for (const auto& plan : plans) {
    REQUIRE(plan.has_value() == (skew >= shape.texel_size()));
    if (!plan) return;
    CHECK(plan->word_bytes == skew);
    run_kernel(plan);
  }

  Bytes expected = others;
  for (uint64_t row = 0; row < box.height * box.depth; ++row) {
    const uint64_t start =
        ((origin.z + row / box.height) * height + origin.y + row % box.height) * row_bytes + skew;
    std::memcpy(&expected[start], &values[start], box.width);
  }
  CHECK((download<uint8_t>(buffers[1]) == expected));
}

TEST_CASE("the built-in kernels move and fill rows of any width at any two alignments") {
  // Odd pitches that differ give the rows every pair of alignments.
  constexpr uint64_t to_pitch = 301;
  constexpr uint64_t from_pitch = 303;
  constexpr uint64_t rows = 5;
  const uint64_t width = GENERATE(1, 2, 3, 5, 6, 7, 9, 10, 11, 12, 13, 67, 257, 263);
  const uint64_t start = GENERATE(0, 1, 2, 3);
  CAPTURE(width, start);
  const Extent box{width, rows - 1, 2};
  const Bytes values = random_bytes(from_pitch * rows * 2, 1);
  Bytes copied = random_bytes(to_pitch * rows * 2, 2);
  Bytes filled = copied;
  const Handle source = buffer_of(values);
  const Handle destination = buffer_of(copied);
  for (uint64_t row = 0; row < 2 * rows; ++row) {
    if (row % rows == rows - 1) continue;
    std::memcpy(&copied[row * to_pitch + start], &values[row * from_pitch], width);
    std::memset(&filled[row * to_pitch + start], 7, width);
  }

  const Place to = linear(pointer_of(destination) + start, to_pitch, rows);
  run_kernel(cuda::plan_kernel_copy(to, {}, linear(pointer_of(source), from_pitch, rows), {}, box));
  CHECK((download<uint8_t>(destination) == copied));
  run_kernel(cuda::plan_kernel_fill(to, {}, box, std::array{std::byte{7}}));
  CHECK((download<uint8_t>(destination) == filled));
}

TEST_CASE("short aligned runs go to a kernel, and the others to the driver") {
  const Bytes values = random_bytes(2 * mib, 1);
  Bytes expected = random_bytes(2 * mib, 2);
  const Handle source = buffer_of(values);
  const Handle destination = buffer_of(expected);
  std::vector<Range> runs{{8, 16}, {32, 17}, {mib, mib}};
  for (uint64_t index = 1; index <= 130; ++index) {
    const Range run = runs.emplace_back(index * 6000, 16 + index * 32);
    std::memcpy(&expected[run.address], &values[run.address], run.length);
  }

  const auto plan =
      cuda::plan_runs(linear(pointer_of(destination), 0, 0), linear(pointer_of(source), 0, 0), runs);
  CHECK(std::ranges::equal(plan.for_driver, std::span(runs).first(3)));
  CHECK(plan.launches.size() == 2);
  for (const auto& [launch_shape, job] : plan.launches) run_kernel("gangway_copy_runs", launch_shape, job);
  CHECK((download<uint8_t>(destination) == expected));
}
