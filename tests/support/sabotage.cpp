#include "support/sabotage.hpp"

#include <sys/mman.h>

#include <catch2/catch_test_macros.hpp>

#include "support/objects.hpp"
#include "support/process.hpp"

namespace support {
namespace {

using Ints = std::vector<int32_t>;

struct DeviceLost {};

/// Makes a scenario's calls under a saboteur.
class Trial {
 public:
  explicit Trial(Saboteur& saboteur) : saboteur_(saboteur) {}

  void step(const std::function<gw_status()>& call, Where where = Where::current()) {
    if (saboteur_.struck()) return settle(call(), where);
    saboteur_.arm(true);
    const gw_status status = call();
    saboteur_.arm(false);
    if (status == GW_OK) return;
    if (!saboteur_.struck() || !saboteur_.explains(status)) ok(status, where);
    expect(*gw_error_get_message() != '\0', where);
    settle(call(), where);
  }

  Handle make(const std::function<gw_status(gw_handle*)>& call, Where where = Where::current()) {
    gw_handle handle = 0;
    step([&] { return handle == 0 ? call(&handle) : GW_ERROR_INTERNAL; }, where);
    return Handle(handle);
  }

  /// Disposal succeeds whatever fails.
  void dispose(std::initializer_list<Handle*> handles, Where where = Where::current()) {
    for (Handle* handle : handles) {
      saboteur_.arm(!saboteur_.struck());
      const gw_status status = support::dispose(handle->release());
      saboteur_.arm(false);
      ok(status, where);
    }
  }

  Handle buffer(gw_memory memory, uint64_t bytes, Where where = Where::current()) {
    const gw_buffer_desc desc{sizeof desc, 0, memory, GW_BUFFER_ZEROED, bytes};
    return make([&](auto out) { return gw_buffer_create(&desc, out); }, where);
  }

  Handle array(uint64_t width, uint64_t height, Where where = Where::current()) {
    const gw_array_desc desc{sizeof desc, 0, width, height, 0, GW_FORMAT_UINT8, 4};
    return make([&](auto out) { return gw_array_create(&desc, out); }, where);
  }

  Handle stream(Where where = Where::current()) {
    const gw_stream_desc desc{sizeof desc, 0, GW_STREAM_NON_BLOCKING};
    return make([&](auto out) { return gw_stream_create(&desc, out); }, where);
  }

 private:
  void settle(gw_status status, const Where& where) const {
    if (status == GW_ERROR_DEVICE_LOST && saboteur_.explains(status)) throw DeviceLost{};
    ok(status, where);
  }

  Saboteur& saboteur_;
};

void buffers(Trial& trial) {
  const Ints values{1, 2, 3, 4};
  Ints back(4);
  Handle device = trial.buffer(GW_MEMORY_DEVICE, 16);
  Handle pinned = trial.buffer(GW_MEMORY_PINNED, 16);
  Handle stream = trial.stream();
  uint64_t address = 0;
  trial.step([&] { return gw_handle_set_label(device, "a label too long for a short string"); });
  trial.step([&] { return gw_buffer_get_pointer(device, GW_SIDE_DEVICE, &address); });
  const gw_buffer_desc rest{.struct_size = sizeof rest, .count = GW_ALL};
  Handle tail = trial.make([&](auto out) { return gw_buffer_wrap(&rest, address + 8, GW_BORROW, out); });
  trial.step([&] { return copy(object(device), host(values), bytes(16), stream); });
  trial.step([&] { return fill(object(tail), bytes(8), int64_t{7}, stream); });
  trial.step([&] { return copy(object(pinned), endpoint(GW_ENDPOINT_POINTER, address), bytes(16), stream); });
  trial.dispose({&device, &tail, &stream});
  trial.step([&] { return copy(host(back), object(pinned), bytes(16)); });
  expect(back == Ints{1, 2, 7, 0});
  trial.dispose({&pinned});
}

void arrays(Trial& trial) {
  const Ints values{1, 2, 3, 4};
  Ints back(4);
  Handle array = trial.array(2, 2);
  Handle surface = trial.make([&](auto out) { return gw_surface_create(array, out); });
  const gw_texture_desc desc{
      .struct_size = sizeof desc, .source = array, .flags = GW_TEXTURE_NORMALIZED_COORDINATES};
  Handle texture = trial.make([&](auto out) { return gw_texture_create(&desc, out); });
  uint64_t raw = 0;
  trial.step([&] { return gw_array_get_raw(array, &raw); });
  trial.step([&] { return copy(object(array), host(values), texels(2, 2)); });
  trial.step([&] { return fill(at(object(array), 1), texels(1, 2), 9); });
  trial.step([&] { return copy(host(back), endpoint(GW_ENDPOINT_RAW_ARRAY, raw), texels(2, 2)); });
  expect(back == Ints{1, 9, 3, 9});
  trial.dispose({&array, &surface, &texture});
}

void staged_copies(Trial& trial) {
  const Bytes values = random_bytes(uint64_t{1280} * 1024);
  Bytes back(values.size());
  trial.step([] { return gw_setting_set(GW_SETTING_COPY_THREADS, 2); });
  Handle array = trial.array(1024, 320);
  trial.step([&] { return copy(object(array), host(values), whole(GW_EXTENT_DESTINATION)); });
  trial.step([&] { return copy(host(back), object(array), whole(GW_EXTENT_SOURCE)); });
  expect(back == values);

  // A small box goes through a temporary instead.
  const Bytes corner = random_bytes(uint64_t{4} * 17 * 9, 2);
  back.assign(corner.size(), 0);
  trial.step([&] { return copy(object(array), host(corner), texels(17, 9)); });
  trial.step([&] { return copy(host(back), object(array), texels(17, 9)); });
  expect(back == corner);
  trial.dispose({&array});
}

Handle resident_ints(Trial& trial, uint64_t count) {
  const gw_resident_desc desc{sizeof desc, 0, count, 4};
  return trial.make([&](auto out) { return gw_resident_create(&desc, out); });
}

void residents(Trial& trial) {
  constexpr uint64_t count = 50'000;
  const int32_t seven = 7;
  Ints ends(2);
  Handle resident = resident_ints(trial, count);
  Handle stream = trial.stream();
  uint64_t address = 0;
  trial.step([&] { return gw_resident_set(resident, 0, 1, &seven); });
  trial.step([&] { return gw_resident_fill(resident, count - 1, 1, &seven); });
  trial.step([&] { return gw_resident_refresh(resident, GW_SIDE_DEVICE, stream); });
  trial.step([&] { return gw_resident_marshal(resident, &address); });
  trial.step([&] { return fill(endpoint(GW_ENDPOINT_POINTER, address + 4), bytes(4), 8); });
  trial.step([&] { return gw_resident_get(resident, 0, 2, ends.data()); });
  expect(ends == Ints{7, 8});
  trial.step([&] { return gw_resident_get(resident, count - 2, 2, ends.data()); });
  expect(ends == Ints{0, 7});
  trial.dispose({&resident, &stream});
}

void kernels(Trial& trial) {
  const char* source = R"(extern "C" __global__ void move(int* to, const int* from, int) { *to = *from; })";
  Handle program = trial.make([&](auto out) { return gw_program_create(0, source, nullptr, out); });
  trial.step([&] { return gw_program_add_name_expression(program, "move"); });
  trial.step([&] { return gw_program_compile(program, nullptr, 0); });
  Handle module = trial.make([&](auto out) { return gw_module_load_program(program, out); });
  Handle kernel = trial.make([&](auto out) { return gw_kernel_create(module, "move", out); });
  trial.dispose({&program, &module});

  Handle from = resident_ints(trial, 1);
  Handle between = trial.buffer(GW_MEMORY_DEVICE, 4);
  Handle to = resident_ints(trial, 1);
  Handle stream = trial.stream();
  Handle event = trial.make([](auto out) { return gw_event_create(0, 0, out); });
  int32_t value = 5;
  float milliseconds = 0;
  const gw_launch_desc one = shape();
  const std::array arguments{arg(between), read_only(from), arg(1)};
  trial.step([&] { return gw_resident_set(from, 0, 1, &value); });
  trial.step([&] { return gw_kernel_run(kernel, &one, arguments.data(), 3, &milliseconds); });
  trial.step([&] { return launch(kernel, one, {arg(to), arg(between), arg(1)}, stream); });
  trial.step([&] { return gw_event_record(event, stream); });
  trial.dispose({&kernel, &from, &between, &stream, &event});
  value = 0;
  trial.step([&] { return gw_resident_get(to, 0, 1, &value); });
  expect(value == 5);
  trial.dispose({&to});
}

void graphs(Trial& trial) {
  const Ints values{1, 2};
  Ints back(2);
  Handle from = resident_ints(trial, 2);
  Handle to = trial.buffer(GW_MEMORY_DEVICE, 8);
  Handle graph = trial.make([](auto out) { return gw_graph_create(0, out); });
  // A failure ends the node's capture, so the node is made anew.
  trial.step([&] {
    gw_stream raw = 0;
    uint64_t node = 0;
    gw_status status = gw_graph_begin_node(graph, &raw);
    const Handle recorder(raw);
    if (status == GW_OK) status = copy(object(to), object(from), bytes(8), recorder);
    return status == GW_OK ? gw_graph_add_node(graph, recorder, &node) : status;
  });
  Handle clone = trial.make([&](auto out) { return gw_graph_clone(graph, out); });
  trial.step([&] { return gw_resident_set(from, 0, 2, values.data()); });
  trial.step([&] { return gw_graph_launch(clone, 0); });
  trial.dispose({&graph, &clone, &from});
  trial.step([&] { return copy(host(back), object(to), bytes(8)); });
  expect(back == values);
  trial.dispose({&to});
}

/// What a run leaves for the parent.
struct Report {
  bool struck;
  int64_t residue;
};

Report run(Saboteur& saboteur, void (*scenario)(Trial&), int64_t ordinal) {
  saboteur.prepare(ordinal);
  Trial trial(saboteur);
  try {
    scenario(trial);
    trial.step([] { return gw_memory_trim(0); });
    const bool struck = saboteur.struck();
    if (!struck && ordinal != 0) return {};
    // Once more, so that every run has set up the same things.
    scenario(trial);
    trial.step([] { return gw_memory_trim(0); });
  } catch (const DeviceLost&) {
    return {.struck = true};
  }
  for (const gw_memory memory : {GW_MEMORY_DEVICE, GW_MEMORY_PINNED, GW_MEMORY_ARRAY}) {
    expect(stats(memory).reserved_bytes == 0 && stats(memory).live_count == 0);
  }
  return {saboteur.struck(), saboteur.residue()};
}

}  // namespace

void fail_each_operation(Saboteur& saboteur, bool with_kernels) {
  std::vector<std::pair<const char*, void (*)(Trial&)>> scenarios{{"buffers", buffers},
                                                                  {"arrays", arrays},
                                                                  {"staged copies", staged_copies},
                                                                  {"residents", residents},
                                                                  {"graphs", graphs}};
  if (with_kernels) scenarios.emplace_back("kernels", kernels);

  auto* report = static_cast<Report*>(
      mmap(nullptr, sizeof(Report), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  for (const auto& [name, scenario] : scenarios) {
    int64_t usual_residue = 0;
    int64_t ordinal = 0;
    do {
      CAPTURE(name, ordinal);
      in_new_process([&] { *report = run(saboteur, scenario, ordinal); });
      if (ordinal == 0) usual_residue = report->residue;
      REQUIRE(report->residue <= usual_residue);
    } while (ordinal++ == 0 || report->struck);
    CHECK(ordinal > 5);
  }
  munmap(report, sizeof(Report));
}

}  // namespace support
