// Work in which kernels take the time.
#include <atomic>
#include <thread>

#include "works.hpp"

namespace bench {
namespace {

void smooth_slice(const uint8_t* input, uint8_t* output, int width, int height, int depth, int z) {
  const auto at = [&](int x, int y, int slice) {
    return input[(std::clamp(slice, 0, depth - 1) * height + std::clamp(y, 0, height - 1)) * width +
                 std::clamp(x, 0, width - 1)];
  };
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      int sum = 0;
      for (int dz = -1; dz <= 1; ++dz)
        for (int dy = -1; dy <= 1; ++dy)
          for (int dx = -1; dx <= 1; ++dx) sum += at(x + dx, y + dy, z + dz);
      output[(z * height + y) * width + x] = static_cast<uint8_t>((sum + 13) / 27);
    }
  }
}

/// The demo's kernel, against the same arithmetic in a loop on every CPU.
void smooth(const Work& work, Contender& who) {
  const Box box = texel_box(work, 1);
  const HostData data(box.bytes());
  const std::array arrays{who.allocate_array(box, 1), who.allocate_array(box, 1)};
  who.copy(arrays[0], Memory::of(data.source.data()), box);
  std::array<gw_surface, 2> surfaces{};
  for (size_t i = 0; i < surfaces.size(); ++i) ok(gw_surface_create(arrays[i].value, &surfaces[i]));
  const std::array<gw_argument, 5> arguments{{{GW_ARGUMENT_OBJECT, 0, surfaces[0]},
                                              {GW_ARGUMENT_OBJECT, 0, surfaces[1]},
                                              {GW_ARGUMENT_UNSIGNED, 8, box.width},
                                              {GW_ARGUMENT_UNSIGNED, 8, box.height},
                                              {GW_ARGUMENT_UNSIGNED, 8, box.depth}}};
  const auto count = [](uint64_t length, uint64_t each) {
    return static_cast<uint32_t>((length + each - 1) / each);
  };
  const gw_launch_desc shape{
      sizeof shape, count(box.width, 32), count(box.height, 4), count(box.depth, 2), 32, 4, 2};
  gw_kernel kernel = load_kernel(work.kernels / "volume.cu", "smooth");
  measure(work, "run", who.name,
          [&] { ok(gw_kernel_run(kernel, &shape, arguments.data(), arguments.size(), nullptr)); });
  for (const gw_surface surface : surfaces) ok(gw_surface_dispose(surface));
  who.copy(Memory::of(data.result.data()), arrays[1], box);

  std::vector<uint8_t> expected(box.bytes());
  const auto depth = static_cast<int>(box.depth);
  measure(work, "run", "loop", [&] {
    std::atomic<int> next = 0;
    std::vector<std::jthread> team(std::thread::hardware_concurrency());
    for (auto& thread : team) {
      thread = std::jthread([&] {
        for (int z = 0; (z = next++) < depth;) {
          smooth_slice(data.source.data(), expected.data(), static_cast<int>(box.width),
                       static_cast<int>(box.height), depth, z);
        }
      });
    }
  });
  verify(std::ranges::equal(expected, data.result), work, who.name);
}

/// The host fills one pinned buffer while a kernel works on the other's upload. Both stages take equally
/// long, so a frame should take as long as one of them.
void pipeline(const Work& work, Contender& who) {
  constexpr int frames = 10;
  gw_kernel kernel = load_kernel(work.kernels / "kernels.cu", "dwell");
  const std::array inputs{who.allocate(Memory::pinned, mib), who.allocate(Memory::pinned, mib)};
  const Memory remote = who.allocate(Memory::device, mib);
  const Memory total = who.allocate(Memory::device, 4);
  const Memory queue = make_stream();
  const gw_stream stream = queue.value;
  uint32_t expected = 0;
  who.copy(total, Memory::of(&expected), {4});

  uint32_t frame = 0;
  const auto run_frame = [&](double host_seconds) {
    const gw_buffer input = inputs[++frame % 2].value;
    uint64_t address = 0;
    ok(gw_buffer_access(input, 0, 4, GW_ACCESS_WRITE, &address));
    const auto end = Clock::now() + std::chrono::duration<double>(host_seconds);
    while (Clock::now() < end) std::this_thread::yield();
    expected += *reinterpret_cast<uint32_t*>(address) = frame;

    const gw_endpoint to{sizeof to, GW_ENDPOINT_OBJECT, remote.value};
    const gw_endpoint from{sizeof from, GW_ENDPOINT_OBJECT, input};
    const gw_box all{sizeof all, GW_EXTENT_SOURCE};
    const gw_launch_desc shape{sizeof shape, 1, 1, 1, 1, 1, 1};
    const std::array<gw_argument, 3> arguments{{{GW_ARGUMENT_OBJECT, 0, total.value},
                                                {GW_ARGUMENT_OBJECT, 0, remote.value},
                                                {GW_ARGUMENT_UNSIGNED, 8, work.numbers.at(0)}}};
    ok(gw_copy(&to, &from, &all, stream));
    ok(gw_kernel_launch(kernel, &shape, arguments.data(), arguments.size(), stream));
  };
  const double stage = measure(work, "frame", "one stage", [&] {
    run_frame(0);
    ok(gw_stream_wait(stream));
  });
  const auto run_frames = [&] {
    for (int index = 0; index < frames; ++index) run_frame(stage);
  };
  measure(work, "frame", who.name, frames, run_frames, [] {});
  uint32_t counted = 0;
  who.copy(Memory::of(&counted), total, {4});
  verify(counted == expected, work, who.name);
}

}  // namespace

Kinds compute_kinds() { return {{"pipeline", {pipeline, false}}, {"smooth", {smooth, false}}}; }

}  // namespace bench
