// Copies and fills.
#include <atomic>
#include <barrier>
#include <cstring>
#include <thread>

#include "works.hpp"

namespace bench {
namespace {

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
  measure_with_cpu(work, "up", who.name,
                   [&] { who.copy(remote, Memory::of(data.source.data(), pitch), box); });
  measure_with_cpu(work, "down", who.name,
                   [&] { who.copy(Memory::of(data.result.data(), pitch), remote, box); });
  for (uint64_t at = 0; at < stride * rows; at += stride) {
    verify(std::memcmp(&data.source[at], &data.result[at], box.width) == 0, work, who.name);
  }
}

void device(const Work& work, Contender& who) {
  round_trip(work, who, who.allocate(Memory::device, work.numbers.at(0)), {work.numbers.at(0)});
}

void array(const Work& work, Contender& who) {
  const Box box = texel_box(work, 4);
  round_trip(work, who, who.allocate_array(box, 4), box);
}

void byte_array(const Work& work, Contender& who) {
  const Box box = texel_box(work, 1);
  round_trip(work, who, who.allocate_array(box, 1), box);
}

void on_eight_threads(const Work& work, Contender& who) {
  ok(gw_setting_set(GW_SETTING_COPY_THREADS, 8));
  device(work, who);
  ok(gw_setting_set(GW_SETTING_COPY_THREADS, 0));
}

/// The first upload of the process, into device memory or an array of bytes.
void first(const Work& work, Contender& who) {
  const bool to_array = work.numbers.size() > 1;
  const Box box = to_array ? texel_box(work, 1) : Box{work.numbers.at(0)};
  const HostData data(box.bytes());
  const Memory remote = to_array ? who.allocate_array(box, 1) : who.allocate(Memory::device, box.width);
  report(work, "up", who.name, {seconds_of([&] { who.copy(remote, Memory::of(data.source.data()), box); })});
  who.copy(Memory::of(data.result.data()), remote, box);
  verify(data.arrived(), work, who.name);
}

/// Floats in separate slices, which are held through callbacks as Java's must be.
void stack(const Work& work, Contender& who) {
  const Box box = texel_box(work, 4);
  const HostData data(box.bytes());
  const Memory remote = cleared(who, who.allocate_array(box, 4), box, data);
  const uint64_t length = box.width * box.height;
  using Slices = std::vector<std::vector<uint8_t>>;
  Slices slices;
  for (uint64_t z = 0; z < box.depth; ++z)
    slices.emplace_back(data.source.data() + z * length, data.source.data() + (z + 1) * length);

  const auto acquire = [](void* context, uint64_t start, uint64_t count, void** addresses) {
    for (uint64_t z = 0; z < count; ++z) addresses[z] = (*static_cast<Slices*>(context))[start + z].data();
    return 1;
  };
  const auto release = [](void*, uint64_t, uint64_t, void* const*, int32_t) {};
  const gw_stack held{sizeof held, box.depth, nullptr, acquire, release, &slices};
  const gw_endpoint host{sizeof host, GW_ENDPOINT_STACK, reinterpret_cast<uint64_t>(&held), length};
  const gw_endpoint volume{sizeof volume, GW_ENDPOINT_OBJECT, remote.value};
  const gw_box all{sizeof all, GW_EXTENT_BYTES, box.width, box.height, box.depth};
  measure(work, "up", who.name, [&] { ok(gw_copy(&volume, &host, &all, 0)); });
  for (auto& slice : slices) std::ranges::fill(slice, 0);
  measure(work, "down", who.name, [&] { ok(gw_copy(&host, &volume, &all, 0)); });
  for (uint64_t z = 0; z < box.depth; ++z)
    verify(std::ranges::equal(slices[z], data.source.subspan(z * length, length)), work, who.name);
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

void measure_fill(const Work& work, Contender& who, const Memory& remote, const Box& box, uint64_t rows) {
  const HostData data(box.bytes());
  const gw_endpoint place{
      .struct_size = sizeof place, .value = remote.value, .pitch = remote.pitch, .rows = rows};
  const gw_endpoint result{sizeof result, GW_ENDPOINT_HOST, Memory::of(data.result.data()).value, GW_ALL};
  const gw_box all{sizeof all, GW_EXTENT_BYTES, box.width, box.height, box.depth};
  uint8_t value = 0;
  measure(work, "fill", who.name, [&] { ok(gw_fill(&place, &all, &++value, 1, 0)); });
  ok(gw_copy(&result, &place, &all, 0));
  verify(std::ranges::all_of(data.result, [&](uint8_t got) { return got == value; }), work, who.name);
}

void fill_array(const Work& work, Contender& who) {
  const Box box = texel_box(work, 1);
  measure_fill(work, who, who.allocate_array(box, 1), box, 0);
}

/// Padded rows and slices, which cannot be joined.
void fill_slices(const Work& work, Contender& who) {
  const Box box = texel_box(work, 1);
  Memory remote = who.allocate(Memory::device, 2 * box.width * 2 * box.height * box.depth);
  remote.pitch = 2 * box.width;
  measure_fill(work, who, remote, box, 2 * box.height);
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

}  // namespace

Kinds transfer_kinds() {
  return {{"array", {array, true}},        {"bytes", {byte_array, true}},
          {"device", {device, true}},      {"eight-threads", {on_eight_threads, false}},
          {"fill", {fill_array, false}},   {"fill-slices", {fill_slices, false}},
          {"first", {first, false}},       {"memcpy", {plain_memcpy, false}},
          {"pinned", {pinned, true}},      {"pitched", {pitched, true}},
          {"resident", {resident, false}}, {"stack", {stack, false}},
          {"threads", {threads, true}},    {"within", {within, true}}};
}

}  // namespace bench
