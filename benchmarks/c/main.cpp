// Measures Gangway's C API and the plain driver calls, one after the other.
#include <algorithm>
#include <atomic>
#include <barrier>
#include <cstring>
#include <map>
#include <random>
#include <span>
#include <sstream>
#include <thread>
#include <utility>

#include "contender.hpp"

namespace bench {
namespace {

constexpr uint64_t mib = 1 << 20;

using Bytes = std::span<uint8_t>;

/// Random bytes, and as many for results. Every work shares them, since fresh pages are slow to get.
struct HostData {
  Bytes source;
  Bytes result;

  explicit HostData(uint64_t bytes) {
    static std::vector<uint64_t> random;
    static std::vector<uint64_t> results;
    static std::mt19937_64 generator(std::random_device{}());
    const uint64_t words = bytes / 8 + 1;
    random.reserve(std::max(words, 80 * mib));
    results.reserve(random.capacity());
    while (random.size() < words) random.push_back(generator());
    results.assign(words, 0);
    source = {reinterpret_cast<uint8_t*>(random.data()), bytes};
    result = {reinterpret_cast<uint8_t*>(results.data()), bytes};
  }

  bool arrived() const { return std::ranges::equal(source, result); }
};

/// Pooled memory may hold the last work's data, which would hide a copy that did nothing.
Memory cleared(Contender& who, Memory memory, const Box& box, const HostData& data) {
  who.copy(memory, Memory::of(data.result.data()), box);
  return memory;
}

void round_trip(const Work& work, Contender& who, const Memory& remote, const Box& box, uint64_t pitch = 0) {
  const uint64_t rows = box.height * box.depth;
  const uint64_t stride = std::max(pitch, box.width);
  const HostData data(stride * rows);
  cleared(who, remote, box, data);
  measure(work, "up", who.name, [&] { who.copy(remote, Memory::of(data.source.data(), pitch), box); });
  measure(work, "down", who.name, [&] { who.copy(Memory::of(data.result.data(), pitch), remote, box); });
  for (uint64_t at = 0; at < stride * rows; at += stride) {
    verify(std::memcmp(&data.source[at], &data.result[at], box.width) == 0, work, who.name);
  }
}

Box texel_box(const Work& work, uint64_t texel_size) {
  return {work.numbers.at(0) * texel_size, work.numbers.at(1), work.numbers.at(2)};
}

void device(const Work& work, Contender& who) {
  round_trip(work, who, who.allocate(Memory::device, work.numbers.at(0)), {work.numbers.at(0)});
}

void array(const Work& work, Contender& who) {
  const Box box = texel_box(work, 4);
  round_trip(work, who, who.allocate_array(box, 4), box);
}

/// Rows of bytes, padded on both sides.
void pitched(const Work& work, Contender& who) {
  const Box box = texel_box(work, 1);
  const uint64_t pitch = (box.width / 256 + 1) * 256;
  Memory remote = who.allocate(Memory::device, pitch * box.height * box.depth);
  remote.pitch = pitch;
  round_trip(work, who, remote, box, box.width + 20);
}

/// Eight threads, each with its own memory. A sample is the time for one copy on each.
void threads(const Work& work, Contender& who) {
  constexpr int count = 8;
  const Box box{work.numbers.at(0)};
  const int repeats = box.width < mib ? 20 : 1;
  const HostData data(count * box.width);
  std::vector<Memory> remote(count);
  for (Memory& memory : remote) memory = cleared(who, who.allocate(Memory::device, box.width), box, data);
  for (const bool up : {true, false}) {
    std::barrier step(count + 1);
    std::atomic<bool> stop = false;
    std::vector<std::jthread> team;
    team.reserve(count);
    for (uint64_t index = 0; index < count; ++index) {
      team.emplace_back([&, index] {
        who.enter();
        const Memory host = Memory::of(&(up ? data.source : data.result)[index * box.width]);
        for (step.arrive_and_wait(); !stop; step.arrive_and_wait()) {
          for (int i = 0; i < repeats; ++i)
            who.copy(up ? remote[index] : host, up ? host : remote[index], box);
          step.arrive_and_wait();
        }
      });
    }
    const auto round = [&] {
      step.arrive_and_wait();
      step.arrive_and_wait();
    };
    measure(work, up ? "up" : "down", who.name, repeats, round, [] {});
    stop = true;
    step.arrive_and_wait();
  }
  verify(data.arrived(), work, who.name);
}

void pinned(const Work& work, Contender& who) {
  const Box box{work.numbers.at(0)};
  const HostData data(box.width);
  const Memory host = who.allocate(Memory::pinned, box.width);
  const Memory remote = cleared(who, who.allocate(Memory::device, box.width), box, data);
  std::memcpy(host.host, data.source.data(), box.width);
  measure(work, "up", who.name, [&] { who.copy(remote, host, box); });
  std::memset(host.host, 0, box.width);
  measure(work, "down", who.name, [&] { who.copy(host, remote, box); });
  verify(std::memcmp(host.host, data.source.data(), box.width) == 0, work, who.name);
}

void within(const Work& work, Contender& who) {
  const uint64_t texel_size = work.numbers.at(3);
  const Box box = texel_box(work, texel_size);
  const HostData data(box.bytes());
  const Memory start = who.allocate(Memory::device, box.bytes());
  const Memory first = cleared(who, who.allocate_array(box, texel_size), box, data);
  const Memory second = cleared(who, who.allocate_array(box, texel_size), box, data);
  const Memory end = cleared(who, who.allocate(Memory::device, box.bytes()), {box.bytes()}, data);
  who.copy(start, Memory::of(data.source.data()), {box.bytes()});
  measure(work, "to array", who.name, [&] { who.copy(first, start, box); });
  measure(work, "array to array", who.name, [&] { who.copy(second, first, box); });
  measure(work, "from array", who.name, [&] { who.copy(end, second, box); });
  who.copy(Memory::of(data.result.data()), end, {box.bytes()});
  verify(data.arrived(), work, who.name);
}

template <class Operation>
void measure_calls(const Work& work, const std::string& part, Contender& who, int repeats, Operation&& call) {
  const auto batch = [&] {
    for (int i = 0; i < repeats; ++i) call();
  };
  measure(work, part, who.name, repeats, batch, [] { ok(gw_device_wait(current_device())); });
}

/// The kernel lives until the process ends.
gw_kernel load_kernel(const std::filesystem::path& file, const char* name) {
  gw_module module = 0;
  gw_kernel kernel = 0;
  ok(gw_module_load_file(0, file.c_str(), &module));
  ok(gw_kernel_create(module, name, &kernel));
  ok(gw_module_dispose(module));
  return kernel;
}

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
                [&] { who.tally(kernel, who.pointer(who.allocate(Memory::device, 4 * mib))); });
}

void launch(const Work& work, Contender& who) {
  gw_kernel kernel = tally_kernel(work);
  const Memory total = who.allocate(Memory::device, 4);
  const uint64_t address = who.pointer(total);
  float counted = 0;
  float launches = 0;
  who.copy(total, Memory::of(&counted), {4});
  measure_calls(work, "queue", who, 100, [&] {
    who.tally(kernel, address);
    ++launches;
  });
  who.copy(Memory::of(&counted), total, {4});
  verify(counted == launches, work, who.name);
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

std::pair<gw_resident, std::shared_ptr<void>> make_resident(uint64_t bytes, uint32_t flags) {
  const gw_resident_desc desc{.struct_size = sizeof desc, .count = bytes, .flags = flags};
  gw_resident resident = 0;
  ok(gw_resident_create(&desc, &resident));
  return {resident, owner_of(gw_resident_dispose, resident)};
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

void resident(const Work& work, Contender& who) {
  const uint64_t bytes = work.numbers.at(0);
  const HostData data(bytes);
  const auto [array, owner] = make_resident(bytes, 0);
  const auto refresh = [array](gw_side side, gw_resident_status status) {
    ok(gw_resident_set_status(array, status));
    ok(gw_resident_refresh(array, side, 0));
  };
  ok(gw_resident_set(array, 0, bytes, data.source.data()));
  measure(work, "up", who.name, [&] { refresh(GW_SIDE_DEVICE, GW_RESIDENT_DEVICE_NEEDS_REFRESH); });

  std::minstd_rand random(std::random_device{}());
  const auto scatter = [&, array] {
    for (int write = 0; write < 100; ++write) {
      const uint64_t index = random() % bytes;
      ok(gw_resident_set(array, index, 1, &++data.source[index]));
    }
  };
  const auto refresh_marked = [array] { ok(gw_resident_refresh(array, GW_SIDE_DEVICE, 0)); };
  scatter();
  measure(work, "scattered", who.name, 1, refresh_marked, scatter);
  refresh_marked();

  ok(gw_resident_set(array, 0, bytes, data.result.data()));
  measure(work, "down", who.name, [&] { refresh(GW_SIDE_HOST, GW_RESIDENT_HOST_NEEDS_REFRESH); });
  ok(gw_resident_get(array, 0, bytes, data.result.data()));
  verify(data.arrived(), work, who.name);
}

void plain_memcpy(const Work& work, Contender& /*who*/) {
  const HostData data(work.numbers.at(0));
  measure(work, "copy", "memcpy",
          [&] { std::memcpy(data.result.data(), data.source.data(), data.source.size()); });
  verify(data.arrived(), work, "memcpy");
}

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

void describe(const Work& /*work*/, Contender& /*who*/) {
  const char* name = nullptr;
  ok(gw_device_get_name(current_device(), &name));
  std::printf("%s\t%s\n", on_gpu() ? "cuda" : "host", name);
}

struct Kind {
  void (*run)(const Work&, Contender&);
  bool driver_too;
};

const std::map<std::string, Kind> kinds{
    {"array", {array, true}},        {"blocks", {blocks, false}},       {"create", {create, true}},
    {"describe", {describe, false}}, {"device", {device, true}},        {"launch", {launch, true}},
    {"frame", {frame, false}},       {"memcpy", {plain_memcpy, false}}, {"pinned", {pinned, true}},
    {"pitched", {pitched, true}},    {"resident", {resident, false}},   {"smooth", {smooth, false}},
    {"threads", {threads, true}},    {"within", {within, true}},        {"zero-copy", {zero_copy, true}},
};

Work parse(const std::string& name, const char* kernels) {
  Work work{.name = name, .kernels = kernels};
  std::istringstream text(name);
  std::getline(text, work.kind, ':');
  for (uint64_t number = 0; text >> number; text.ignore()) work.numbers.push_back(number);
  return work;
}

}  // namespace
}  // namespace bench

int main(int count, char** arguments) try {
  using namespace bench;
  const auto gangway = open_gangway();
  gangway->enter();
  const auto driver = open_driver();
  for (int index = 2; index < count; ++index) {
    const Work work = parse(arguments[index], arguments[1]);
    const Kind& kind = kinds.at(work.kind);
    kind.run(work, *gangway);
    if (driver && kind.driver_too) kind.run(work, *driver);
  }
} catch (const std::exception& failure) {
  std::fprintf(stderr, "benchmark: %s\n", failure.what());
  return 1;
}
