// What a single call costs.
#include <utility>

#include "works.hpp"

namespace bench {
namespace {

gw_kernel tally_kernel(const Work& work) {
  static const gw_kernel kernel = load_kernel(work.kernels / "kernels.cu", "tally");
  return kernel;
}

void create(const Work& work, Contender& who) {
  gw_kernel kernel = tally_kernel(work);
  measure_calls(work, "device", who, 20, [&] { who.allocate(Memory::device, 4 * mib); });
  measure_calls(work, "pinned", who, 20, [&] { who.allocate(Memory::pinned, 4 * mib); });
  measure_calls(work, "array", who, 20, [&] { who.allocate_array({4 * 128, 128, 128}, 4); });
  measure_calls(work, "with a launch", who, 100,
                [&] { who.tally(kernel, who.pointer(who.allocate(Memory::device, 4 * mib)), 0); });
  if (who.name == "C") {
    measure_calls(work, "3-float resident array", who, 20, [] { make_resident(3 * sizeof(float), 0); });
  } else {
    measure(
        work, "device", "driver's pool", 20,
        [] {
          for (int i = 0; i < 20; ++i) cycle_driver_pool(4 * mib);
        },
        [] { ok(gw_device_wait(current_device())); });
  }
}

void launch(const Work& work, Contender& who) {
  gw_kernel kernel = tally_kernel(work);
  const Memory total = who.allocate(Memory::device, 4);
  const uint64_t address = who.pointer(total);
  float counted = 0;
  float launches = 0;
  who.copy(total, Memory::of(&counted), {4});
  const bool foreign = work.kind == "foreign-launch";
  const Memory stream = foreign ? foreign_stream() : Memory{};
  measure_calls(work, "queue", who, 100, [&] {
    who.tally(kernel, address, stream.value);
    ++launches;
  });
  who.copy(Memory::of(&counted), total, {4});
  verify(counted == launches, work, who.name);
}

/// A hundred kernels until they are done, one by one and as a graph. All are empty but the last, which
/// counts.
void graph(const Work& work, Contender& who) {
  constexpr int kernels = 100;
  gw_kernel nothing = load_kernel(work.kernels / "kernels.cu", "nothing");
  gw_kernel tally = tally_kernel(work);
  const Memory total = who.allocate(Memory::device, 4);
  const Memory stream = make_stream();
  uint64_t raw_stream = 0;
  ok(gw_stream_get_raw(stream.value, &raw_stream));
  float counted = 0;
  float rounds = 0;
  who.copy(total, Memory::of(&counted), {4});
  const auto queue_all = [&] {
    const gw_launch_desc shape{sizeof shape, 1, 1, 1, 1, 1, 1};
    for (int i = 1; i < kernels; ++i) ok(gw_kernel_launch(nothing, &shape, nullptr, 0, stream.value));
    who.tally(tally, who.pointer(total), raw_stream);
  };
  const auto one_by_one = [&] {
    queue_all();
    ok(gw_stream_wait(stream.value));
  };
  if (who.name == "C") measure(work, "one by one", who.name, kernels, one_by_one, [&] { ++rounds; });
  measure(work, "replay", who.name, kernels, who.capture(stream.value, queue_all), [&] { ++rounds; });
  who.copy(Memory::of(&counted), total, {4});
  verify(counted == rounds, work, who.name);
}

/// Replaces a random one of many live blocks. A raw value that was read enters the address map.
void blocks(const Work& work, Contender& who) {
  std::minstd_rand random(std::random_device{}());
  bool read_raw = false;
  const auto make = [&] {
    const gw_buffer_desc desc{.struct_size = sizeof desc, .count = 512 * (1 + random() % 8)};
    gw_buffer block = 0;
    uint64_t address = 0;
    ok(gw_buffer_create(&desc, &block));
    if (read_raw) ok(gw_buffer_get_pointer(block, GW_SIDE_DEVICE, &address));
    return block;
  };
  std::vector<gw_buffer> live(work.numbers.at(0));
  for (const char* part : {"replace", "replace, raw value read"}) {
    std::ranges::generate(live, make);
    measure_calls(work, part, who, 1000,
                  [&] { ok(gw_buffer_dispose(std::exchange(live[random() % live.size()], make()))); });
    for (const gw_buffer block : live) ok(gw_buffer_dispose(block));
    read_raw = true;
  }
}

void zero_copy(const Work& work, Contender& who) {
  const uint64_t bytes = work.numbers.at(0);
  std::shared_ptr<void> held;
  const auto allocate = [&] {
    held = who.name == "C" ? make_resident(bytes, GW_RESIDENT_ZERO_COPY).second
                           : who.allocate(Memory::pinned, bytes).owner;
  };
  const auto release = [&] {
    held.reset();
    ok(gw_memory_trim(current_device()));
  };
  release();
  measure(work, "allocate", who.name, 1, allocate, release);
}

}  // namespace

Kinds call_kinds() {
  return {{"blocks", {blocks, false}}, {"create", {create, true}}, {"foreign-launch", {launch, true}},
          {"graph", {graph, true}},    {"launch", {launch, true}}, {"zero-copy", {zero_copy, true}}};
}

}  // namespace bench
