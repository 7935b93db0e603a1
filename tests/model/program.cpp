#include "program.hpp"

#include <cstring>
#include <deque>
#include <format>
#include <functional>
#include <memory>

#include "memories.hpp"

namespace model {
namespace {

using namespace support;

constexpr const char* move_source = R"(
extern "C" __global__ void move(int* to, const int* from, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) to[i] = from[i];
})";

Handle stream_on(gw_device device, uint32_t flags) {
  const gw_stream_desc desc{sizeof desc, device, flags};
  return make(gw_stream_create, &desc);
}

/// A resident array, and the values that either side should show.
struct Resident {
  Resident(Random& random, gw_device device)
      : home(device),
        expected(random.size_up_to(50'000)),
        handle(make_resident({.device = device,
                              .count = expected.size(),
                              .element_size = 4,
                              .flags = random.one_in(3) ? uint32_t{GW_RESIDENT_ZERO_COPY} : 0U})) {}

  gw_device home;
  std::vector<int32_t> expected;
  Handle handle;
};

class Program {
 public:
  Program(uint64_t seed, const std::vector<Device>& devices) : random_(seed), devices_(devices) {}

  void run(int steps) {
    for (auto& memory : memories_) memory = std::make_unique<Memory>(random_, any_device().handle);
    for (auto& resident : residents_) resident = std::make_unique<Resident>(random_, any_device().handle);
    for (const Device& device : devices_) own_streams_.push_back(stream_on(device.handle, random_.below(2)));
    for (int step = 0; step < steps; ++step) {
      (this->*random_.one_of({&Program::copy_box, &Program::copy_box, &Program::copy_box, &Program::copy_box,
                              &Program::copy_box, &Program::fill_box, &Program::launch_move,
                              &Program::launch_move, &Program::use_resident, &Program::use_resident,
                              &Program::replay, &Program::check_any, &Program::replace,
                              &Program::wait_or_trim}))();
    }
    for (auto& memory : memories_) check(*memory);
    for (auto& resident : residents_) check(*resident);
  }

  std::string last_steps() const {
    std::string text;
    for (const std::string& step : trace_) text += "\n  " + step;
    return text;
  }

 private:
  void note(std::string step) {
    trace_.push_back(std::move(step));
    if (trace_.size() > 8) trace_.pop_front();
  }

  const Device& any_device() { return devices_[random_.below(devices_.size())]; }
  Memory& any_memory() { return *memories_.at(random_.below(memories_.size())); }
  Resident& any_resident() { return *residents_.at(random_.below(residents_.size())); }
  size_t index_of(gw_device device) const {
    return std::ranges::find(devices_, device, &Device::handle) - devices_.begin();
  }

  /// One of a device's streams, or sometimes none.
  gw_stream any_stream(gw_device device, bool or_none = true) {
    if (or_none && random_.one_in(3)) return 0;
    const size_t index = index_of(device);
    return random_.one_in(2) ? own_streams_[index] : devices_[index].streams.at(random_.below(3));
  }

  /// As a user must, orders work on a stream behind the memory's work on another. With no stream, Gangway
  /// does.
  void order(Memory& memory, gw_stream stream) {
    if (memory.handle == 0) return;
    const gw_stream last = std::exchange(memory.last_stream, stream == 0 ? memory.last_stream : stream);
    if (stream == 0 || last == 0 || last == stream) return;
    const Handle event = make(gw_event_create, get(gw_stream_get_desc, last).device, GW_EVENT_NO_TIMING);
    ok(gw_event_record(event, last));
    ok(gw_stream_follow(stream, event));
  }

  /// A box whose width fits both, in whole texels.
  Triple box_for(const Memory& first, const Memory& second, uint64_t unit) {
    const Memory& shaped = first.kind == Memory::array ? first : second;
    const uint64_t widest = std::min(first.size.x, second.size.x) / unit;
    const bool rows = shaped.kind == Memory::array || random_.one_in(2);
    const auto side = [&](uint64_t size, uint64_t linear) {
      return random_.size_up_to(shaped.kind == Memory::array ? size : linear);
    };
    return {widest == 0 ? 0 : random_.size_up_to(widest) * unit, rows ? side(shaped.size.y, 300) : 1,
            rows ? side(shaped.size.z, 20) : 1};
  }

  void copy_box() {
    Memory& target = any_memory();
    Memory& source = random_.one_in(8) ? target : any_memory();
    const bool two_arrays = target.kind == Memory::array && source.kind == Memory::array;
    if ((two_arrays && target.texel != source.texel) ||
        (target.kind == Memory::movable && source.kind == Memory::movable))
      return;
    Triple box = box_for(target, source, std::max(target.texel, source.texel));
    if (box.x == 0) return;
    const Placement to(random_, target, box);
    const Placement from(random_, source, box);
    const gw_stream stream = any_stream(target.on_device() ? target.home : source.home);
    note(std::format("copy {}x{}x{} to {} from {}, stream {:#x}", box.x, box.y, box.z, to.text(), from.text(),
                     stream));
    order(target, stream);
    order(source, stream);
    const gw_endpoint destination = to.endpoint(random_);
    ok(copy(destination, from.endpoint(random_), bytes(box.x, box.y, box.z), stream));

    Bytes read(box.x * box.y * box.z);
    for (uint64_t row = 0; row < box.y * box.z; ++row)
      std::memcpy(&read[row * box.x], from.expected_row(row % box.y, row / box.y), box.x);
    for (uint64_t row = 0; row < box.y * box.z; ++row)
      std::memcpy(to.expected_row(row % box.y, row / box.y), &read[row * box.x], box.x);
    // The caller's own memory must be done with already.
    if (target.handle == 0 || random_.one_in(2)) check(target);
    if (source.handle == 0) source.expected[0] = ++source.host[0];
  }

  void fill_box() {
    Memory& target = any_memory();
    if (target.handle == 0) return;
    const uint64_t size = target.kind == Memory::array
                              ? random_.one_of<uint64_t>({1, target.texel})
                              : random_.one_of<uint64_t>({1, 2, 3, 4, 8, 12, 16, 100});
    const Bytes pattern =
        random_.one_in(4) ? Bytes(size, random_.below(256)) : random_bytes(size, random_.bits());
    Triple box = box_for(target, target, std::max(size, target.texel));
    if (box.x == 0) return;
    const Placement to(random_, target, box);
    gw_endpoint destination = to.endpoint(random_);
    if (destination.kind == GW_ENDPOINT_HOST || destination.kind == GW_ENDPOINT_SPAN) return;
    const gw_stream stream = any_stream(target.home);
    note(std::format("fill {}x{}x{} of {} with {} bytes, stream {:#x}", box.x, box.y, box.z, to.text(), size,
                     stream));
    order(target, stream);
    const gw_box extent = bytes(box.x, box.y, box.z);
    ok(gw_fill(&destination, &extent, pattern.data(), size, stream));
    for (uint64_t row = 0; row < box.y * box.z; ++row) {
      uint8_t* start = to.expected_row(row % box.y, row / box.y);
      for (uint64_t x = 0; x < box.x; ++x) start[x] = pattern[x % size];
    }
    if (random_.one_in(2)) check(target);
  }

  /// One of a kernel's two pointers.
  struct Operand {
    gw_argument argument{};
    void* expected = nullptr;
    uint64_t count = 0;  ///< 0 if the kernel cannot reach the memory.
    std::string name;

    gw_endpoint endpoint() const {
      return argument.kind == GW_ARGUMENT_POINTER ? support::endpoint(GW_ENDPOINT_POINTER, argument.value)
                                                  : object(argument.value);
    }
  };

  Operand operand_for(gw_device device, gw_stream stream, gw_argument_kind kind) {
    if (random_.one_in(2)) {
      Resident& resident = any_resident();
      return {{kind, 0, resident.handle},
              resident.expected.data(),
              resident.home == device ? resident.expected.size() : 0,
              "a resident array"};
    }
    Memory& memory = any_memory();
    if (memory.handle == 0 || memory.kind == Memory::array || (memory.on_device() && memory.home != device))
      return {};
    order(memory, stream);
    const gw_argument argument = random_.one_in(4)
                                     ? pointer(get(gw_buffer_get_pointer, memory.handle, GW_SIDE_DEVICE))
                                     : gw_argument{kind, 0, memory.handle};
    return {argument, memory.expected.data(), memory.size.x / 4, memory.name};
  }

  void launch_move() {
    const Device& device = any_device();
    const gw_stream stream = any_stream(device.handle, false);
    const Operand to = operand_for(device.handle, stream, GW_ARGUMENT_OBJECT);
    const Operand from = operand_for(device.handle, stream, GW_ARGUMENT_READ_ONLY_OBJECT);
    if (to.count == 0 || from.count == 0 || to.expected == from.expected) return;
    const uint64_t count = random_.size_up_to(std::min(to.count, from.count));
    note(std::format("move {} ints to [{}] from [{}], stream {:#x}", count, to.name, from.name, stream));
    ok(launch(device.move, shape({}, {32}), {to.argument, from.argument, arg(static_cast<int32_t>(count))},
              stream));
    std::memcpy(to.expected, from.expected, 4 * count);
  }

  /// Makes a graph of moves and copies, and launches it twice with other work on resident arrays between.
  void replay() {
    const Device& device = any_device();
    const gw_stream stream = any_stream(device.handle, false);
    const Handle graph = make(gw_graph_create, device.handle);
    std::vector<std::function<void()>> effects;
    for (uint64_t left = random_.between(1, 4); left > 0; --left) {
      const Operand to = operand_for(device.handle, stream, GW_ARGUMENT_OBJECT);
      const Operand from = operand_for(device.handle, stream, GW_ARGUMENT_READ_ONLY_OBJECT);
      if (to.count == 0 || from.count == 0 || to.expected == from.expected) continue;
      const uint64_t count = random_.size_up_to(std::min(to.count, from.count));
      const bool by_copy = random_.one_in(2);
      note(std::format("node: {} {} ints to [{}] from [{}]", by_copy ? "copy" : "move", count, to.name,
                       from.name));
      const Handle recorder = make(gw_graph_begin_node, graph);
      ok(by_copy ? copy(to.endpoint(), from.endpoint(), bytes(4 * count), recorder)
                 : launch(device.move, shape({}, {32}),
                          {to.argument, from.argument, arg(static_cast<int32_t>(count))}, recorder));
      const uint64_t node = get(gw_graph_add_node, graph, recorder);
      if (node > 0) ok(gw_graph_add_dependency(graph, node - 1, node));
      effects.emplace_back([=] { std::memcpy(to.expected, from.expected, 4 * count); });
    }
    for (int round = 0; round < 2; ++round) {
      use_resident();
      note(std::format("launch the graph, stream {:#x}", stream));
      ok(gw_graph_launch(graph, stream));
      for (const auto& effect : effects) effect();
    }
  }

  void use_resident() {
    Resident& resident = any_resident();
    const uint64_t count = random_.size_up_to(resident.expected.size());
    const uint64_t first = random_.below(resident.expected.size() - count + 1);
    const auto value = static_cast<int32_t>(random_.bits());
    const uint64_t choice = random_.below(16);
    note(std::format("resident step {} on {} ints from {}", choice, count, first));
    if (choice < 5) return check(resident);
    if (choice < 10) {
      const gw_resident_status status = get(gw_resident_get_info, resident.handle).status;
      if (status == GW_RESIDENT_NO_ACTION) return;
      const gw_side behind = status == GW_RESIDENT_HOST_NEEDS_REFRESH ? GW_SIDE_HOST : GW_SIDE_DEVICE;
      const gw_stream stream = any_stream(resident.home);
      return ok(choice < 8 ? gw_resident_refresh(resident.handle, behind, stream)
                           : gw_resident_refresh_range(resident.handle, behind, first, count, stream));
    }
    if (choice < 15) {
      ok(gw_resident_fill(resident.handle, first, count, &value));
    } else {
      const uint64_t address = get(gw_resident_marshal, resident.handle) + 4 * first;
      ok(fill(endpoint(GW_ENDPOINT_POINTER, address), bytes(4 * count), value, any_stream(resident.home)));
    }
    std::fill_n(&resident.expected[first], count, value);
  }

  /// Gives something up with its work still queued.
  void replace() {
    const auto give_up = [&](Handle& handle) {
      if (handle != 0 && random_.one_in(3)) ok(gw_handle_abandon(handle.release(), GW_ABANDON_FREE));
    };
    note("replace");
    if (random_.one_in(4)) {
      auto& resident = residents_.at(random_.below(residents_.size()));
      give_up(resident->handle);
      resident = std::make_unique<Resident>(random_, any_device().handle);
      return;
    }
    auto& memory = memories_.at(random_.below(memories_.size()));
    if (memory->kind != Memory::registered) give_up(memory->handle);
    memory->handle = {};  // Registered memory's disposal waits for its work.
    memory->check_guards();
    memory.reset();
    if (random_.one_in(2)) hasten_reuse(any_device().handle);
    memory = std::make_unique<Memory>(random_, any_device().handle);
  }

  void wait_or_trim() {
    const gw_device device = any_device().handle;
    const uint64_t choice = random_.below(16);
    note(choice == 0 ? "trim" : "wait");
    ok(choice == 0   ? gw_memory_trim(device)
       : choice == 1 ? gw_device_wait(device)
                     : gw_stream_wait(any_stream(device, false)));
  }

  void check_any() { check(any_memory()); }

  template <class Values>
  static void compare(const Values& found, const Values& expected, const std::string& name) {
    const auto [at, right] = std::ranges::mismatch(found, expected);
    if (at == found.end()) return;
    throw std::runtime_error(std::format("[{}] has {} for {} at {}", name, *at, *right, at - found.begin()));
  }

  void check(Memory& memory) {
    compare(memory.content(random_), memory.expected, memory.name);
    memory.check_guards();
  }

  static void check(const Resident& resident) {
    std::vector<int32_t> found(resident.expected.size());
    ok(gw_resident_get(resident.handle, 0, found.size(), found.data()));
    compare(found, resident.expected, "a resident array");
  }

  Random random_;
  const std::vector<Device>& devices_;
  std::vector<Handle> own_streams_;
  std::array<std::unique_ptr<Memory>, 7> memories_;
  std::array<std::unique_ptr<Resident>, 3> residents_;
  std::deque<std::string> trace_;
};

}  // namespace

Device::Device(gw_device handle)
    : handle(handle),
      move(kernel_of(move_source, "move", handle)),
      streams{make(gw_stream_wrap, handle, 0, GW_BORROW), stream_on(handle, 0),
              stream_on(handle, GW_STREAM_NON_BLOCKING)} {}

void run_program(uint64_t seed, int steps, const std::vector<Device>& devices) {
  Program program(seed, devices);
  try {
    program.run(steps);
  } catch (const std::exception& failure) {
    throw std::runtime_error(
        std::format("seed {}: {}, after:{}", seed, failure.what(), program.last_steps()));
  }
}

}  // namespace model
