// Capturing, building, changing and replaying graphs.
#include <atomic>
#include <functional>
#include <thread>

#include "common.hpp"

using namespace support;

namespace {

using Queue = std::function<gw_status(gw_stream)>;

Refusal driver_result(int32_t result) {
  return {result == 900 || result == 905 || result == 906 || result == 907 ? GW_ERROR_NOT_SUPPORTED
                                                                           : GW_ERROR_INVALID_ARGUMENT,
          result};
}

Handle capture(gw_stream stream, const std::function<void()>& work) {
  ok(gw_stream_begin_capture(stream));
  work();
  return make(gw_stream_end_capture, stream);
}

uint64_t add_node(gw_graph graph, const Queue& work, std::initializer_list<uint64_t> after = {}) {
  const Handle recorder = make(gw_graph_begin_node, graph);
  ok(work(recorder));
  const uint64_t node = get(gw_graph_add_node, graph, recorder);
  for (const uint64_t before : after) ok(gw_graph_add_dependency(graph, before, node));
  return node;
}

void set_node(gw_graph graph, uint64_t node, const Queue& work) {
  const Handle recorder = make(gw_graph_begin_node, graph);
  ok(work(recorder));
  ok(gw_graph_set_node(graph, node, recorder));
}

Queue adding_one(const Handle& values, int count = 2) {
  return [&values, count, kernel = std::make_shared<Handle>(test_kernel("add_one"))](gw_stream stream) {
    return launch(*kernel, threads(count), {arg(values), arg(count)}, stream);
  };
}

template <class T>
Queue filling(gw_handle memory, T value) {
  return [=](gw_stream stream) { return fill(object(memory), whole(GW_EXTENT_DESTINATION), value, stream); };
}

Queue copying(gw_handle to, gw_handle from) {
  return
      [=](gw_stream stream) { return copy(object(to), object(from), whole(GW_EXTENT_DESTINATION), stream); };
}

Ints after_launch(gw_graph graph, gw_handle memory) {
  ok(gw_graph_launch(graph, 0));
  return download<int32_t>(memory);
}

Ints resident_values(gw_resident resident) {
  Ints values(get(gw_resident_get_info, resident).count);
  ok(gw_resident_get(resident, 0, values.size(), values.data()));
  return values;
}

gw_status end_capture(gw_stream stream) {
  gw_graph graph = 0;
  return gw_stream_end_capture(stream, &graph);
}

}  // namespace

TEST_CASE("a capture runs nothing, and gives a node for each call") {
  const Handle stream = make_stream();
  const Handle values = buffer_of(Ints{1, 2});
  const Handle pinned = pinned_buffer(8);
  const Queue add_one = adding_one(values);
  const Handle graph = capture(stream, [&] {
    CHECK(get(gw_stream_get_capture_status, stream) == GW_CAPTURE_ACTIVE);
    ok(filling(values, 7)(stream));
    ok(add_one(stream));
    ok(copying(pinned, values)(stream));
  });
  CHECK(get(gw_stream_get_capture_status, stream) == GW_CAPTURE_NONE);
  CHECK(download<int32_t>(values) == Ints{1, 2});
  REQUIRE(get(gw_graph_get_node_count, graph) == 3);
  CHECK(get(gw_graph_get_node_kind, graph, 0) == GW_NODE_FILL);
  CHECK(get(gw_graph_get_node_kind, graph, 1) == GW_NODE_KERNEL);
  CHECK(get(gw_graph_get_node_kind, graph, 2) == GW_NODE_COPY);
  CHECK(get(gw_graph_get_dependency, graph, 2, 0) == 1);

  // Host access waits for the launch, with no wait of the caller's.
  Stall stall(stream);
  ok(gw_graph_launch(graph, stream));
  const auto releaser = release_soon(stall);
  CHECK(host_data<int32_t>(pinned)[1] == 8);
}

TEST_CASE("a graph replays boxes, arrays, long patterns and copies within pinned memory") {
  const Handle stream = make_stream();
  const Handle array = float_array(4, 3, 2);
  const Handle device = device_buffer(96);
  const Handle first = pinned_buffer(96);
  const Handle second = pinned_buffer(96);
  const Handle graph = capture(stream, [&] {
    ok(filling(device, std::array<int32_t, 3>{1, 2, 3})(stream));
    ok(copying(array, device)(stream));
    ok(filling(first, 0)(stream));
    ok(copy(pitched(object(first), 16, 3), at(object(array), 4), bytes(8, 3, 2), stream));
    ok(copying(second, first)(stream));
  });
  CHECK(after_launch(graph, second) ==
        Ints{2, 3, 0, 0, 3, 1, 0, 0, 1, 2, 0, 0, 2, 3, 0, 0, 3, 1, 0, 0, 1, 2, 0, 0});
}

TEST_CASE("nodes run in the order of their dependencies, and can be changed between launches") {
  const Handle values = buffer_of(Ints{0, 0});
  const Handle result = buffer_of(Ints{0, 0});
  const Handle graph = make(gw_graph_create, 0);
  const uint64_t last = add_node(graph, copying(result, values));
  const uint64_t first = add_node(graph, filling(values, 10));
  const uint64_t empty = add_node(graph, [](gw_stream) { return GW_OK; }, {first});
  const uint64_t middle = add_node(graph, adding_one(values), {empty});
  ok(gw_graph_add_dependency(graph, middle, last));
  CHECK(get(gw_graph_get_node_kind, graph, empty) == GW_NODE_EMPTY);
  CHECK(after_launch(graph, result) == Ints{11, 11});

  const Handle clone = make(gw_graph_clone, graph);
  set_node(graph, middle, adding_one(values, 1));
  set_node(graph, first, filling(values, 20));
  CHECK(after_launch(graph, result) == Ints{21, 20});
  CHECK(after_launch(clone, result) == Ints{11, 11});
  ok(gw_graph_update(clone, graph));
  CHECK(after_launch(clone, result) == Ints{21, 20});

  set_node(graph, first, filling(values, std::array{30, 40}));  // More of the driver's nodes than before.
  CHECK(after_launch(graph, result) == Ints{31, 40});
  ok(gw_graph_disable_node(graph, first));
  CHECK(get(gw_graph_is_node_enabled, graph, first) == 0);
  CHECK(after_launch(graph, result) == Ints{32, 40});
  ok(gw_graph_enable_node(graph, first));
  CHECK(after_launch(graph, result) == Ints{31, 40});

  refused(gw_graph_add_dependency(graph, middle, last), invalid_value, "already follows");
  refused(gw_graph_remove_dependency(graph, last, first), invalid_value, "does not follow");
  ok(gw_graph_add_dependency(graph, last, first));
  refused(gw_graph_launch(graph, 0), invalid_value, "cycle");
  refused(gw_graph_update(clone, graph), driver_result(910), "from node 1");
}

TEST_CASE("a child keeps the work that it had, and a graph may be launched within a capture") {
  const Handle stream = make_stream();
  const Handle values = buffer_of(Ints{0, 0});
  const Queue add_one = adding_one(values);
  const Handle child = capture(stream, [&] {
    ok(add_one(stream));
    ok(add_one(stream));
  });
  const Queue launch_child = [&](gw_stream on) { return gw_graph_launch(child, on); };
  const Handle built = make(gw_graph_create, 0);
  add_node(built, launch_child, {add_node(built, launch_child)});
  const Handle captured = capture(stream, [&] { ok(gw_graph_launch(built, stream)); });
  ok(gw_graph_disable_node(child, 0));
  CHECK(get(gw_graph_get_node_kind, captured, 0) == GW_NODE_CHILD);
  CHECK(after_launch(built, values) == Ints{4, 4});
  CHECK(after_launch(captured, values) == Ints{8, 8});
  CHECK(after_launch(capture(stream, [] {}), values) == Ints{8, 8});
}

TEST_CASE("a graph keeps alive what it uses, until its last launch is done") {
  const Handle stream = make_stream();
  const Handle result = buffer_of(Ints{0, 0});
  Handle graph = make(gw_graph_create, 0);
  const uint64_t live = stats(GW_MEMORY_DEVICE).live_bytes;
  {
    const Handle values = buffer_of(Ints{5, 6});
    add_node(graph, copying(result, values), {add_node(graph, adding_one(values))});
  }
  CHECK(stats(GW_MEMORY_DEVICE).live_bytes > live);
  ok(gw_graph_instantiate(graph));
  {
    const Stall stall(stream);
    ok(gw_graph_launch(graph, stream));
    graph.reset();
    const Handle other = device_buffer(8);
    const Handle apart = make_stream();
    ok(filling(other, -1)(apart));
    ok(gw_stream_wait(apart));
    CHECK_FALSE(stall.expired());
  }
  CHECK(download<int32_t>(result) == Ints{6, 7});
  CHECK(stats(GW_MEMORY_DEVICE).live_bytes == live);
}

TEST_CASE("threads clone, change, launch and dispose graphs that share their nodes") {
  constexpr int thread_count = 4;
  constexpr int rounds = 50;
  const Handle source = buffer_of(Ints{7, 8});
  const Handle shared = make(gw_graph_create, 0);
  add_node(shared, copying(buffer_of(Ints{0, 0}), source));
  std::atomic<int> right = 0;
  std::vector<std::jthread> team(thread_count);
  for (std::jthread& thread : team) {
    thread = std::jthread([&] {
      const Handle stream = make_stream();
      for (int round = 0; round < rounds; ++round) {
        const Handle values = buffer_of(Ints{0, 0});
        {
          const Handle graph = make(gw_graph_clone, shared);
          ok(gw_graph_instantiate(graph));
          set_node(graph, 0, copying(values, source));
          // Its executable is still busy at the disposal, so any thread may be the one to free it.
          ok(gw_graph_launch(graph, stream));
        }
        right += download<int32_t>(values) == Ints{7, 8} ? 1 : 0;
      }
    });
  }
  team.clear();
  CHECK(right == thread_count * rounds);
}

TEST_CASE("arguments given by their addresses are copied, and their memory is kept") {
  const Handle kernel = test_kernel("move");
  const Handle to = buffer_of(Ints{0, 0});
  const Handle graph = make(gw_graph_create, 0);
  const auto pass = [&](const void* addresses, gw_stream stream) {
    return launch(kernel, threads(2), {{GW_ARGUMENT_ADDRESSES, 0, reinterpret_cast<uint64_t>(addresses)}},
                  stream);
  };
  Handle from = buffer_of(Ints{5, 6});
  const std::array pointers{get(gw_buffer_get_pointer, to, GW_SIDE_DEVICE),
                            get(gw_buffer_get_pointer, from, GW_SIDE_DEVICE)};
  int32_t count = 1;
  const std::array<const void*, 3> addresses{pointers.data(), &pointers[1], &count};
  add_node(graph, [&](gw_stream stream) { return pass(addresses.data(), stream); });
  count = 2;
  from.reset();
  ok(gw_device_wait(current_device()));
  const Handle other = buffer_of(Ints{-1, -1});
  CHECK(after_launch(graph, to) == Ints{5, 0});
  refused(pass(nullptr, 0), GW_ERROR_INVALID_ARGUMENT, "argument 0");
}

TEST_CASE("each replay uploads what the host changed in a resident array, which then shows the result") {
  const Handle stream = make_stream();
  const Handle other = make_stream();
  for (const uint32_t flags : {0U, uint32_t{GW_RESIDENT_ZERO_COPY}}) {
    const Handle resident = make_resident({.count = 2, .element_size = 4, .flags = flags});
    const Queue add_one = adding_one(resident);
    const Handle inner = capture(stream, [&] { ok(add_one(stream)); });
    const Handle graph = capture(stream, [&] { ok(gw_graph_launch(inner, stream)); });
    CHECK(get(gw_resident_get_info, resident).status == GW_RESIDENT_NO_ACTION);
    for (const int32_t value : {10, 20}) {
      ok(gw_resident_set(resident, 1, 1, &value));
      ok(gw_graph_launch(graph, stream));
      ok(gw_graph_launch(inner, other));
      CHECK(resident_values(resident) == Ints{value / 5, value + 2});
    }
  }

  const Handle resident = make_resident({.count = 2, .element_size = 4});
  const Queue add_one = adding_one(resident);
  const Handle graph = capture(stream, [&] {
    ok(gw_resident_refresh(resident, GW_SIDE_DEVICE, stream));
    ok(add_one(stream));
    ok(gw_resident_refresh(resident, GW_SIDE_HOST, stream));
  });
  for (const int32_t value : {1, 2}) {
    ok(gw_graph_launch(graph, stream));
    CHECK(resident_values(resident) == Ints{value, value});
  }
  const Handle twin = make_resident({.count = 2, .element_size = 4});
  const Handle copier = capture(stream, [&] { ok(copying(twin, resident)(stream)); });
  const int32_t changed = 9;
  ok(gw_resident_set(resident, 0, 1, &changed));
  ok(gw_graph_launch(copier, stream));
  CHECK(resident_values(twin) == Ints{9, 2});

  const Handle elsewhere = device_buffer(8);
  ok(gw_resident_set_device_pointer(resident, get(gw_buffer_get_pointer, elsewhere, GW_SIDE_DEVICE)));
  refused(gw_graph_launch(graph, stream), GW_ERROR_INVALID_ARGUMENT, "device pointer");
}

TEST_CASE("a stream joins a capture by its event, and must be followed before the end") {
  const Handle stream = make_stream();
  const Handle branch = make_stream();
  const Handle event = make(gw_event_create, 0, 0);
  const Handle left = buffer_of(Ints{0, 0});
  const Handle right = buffer_of(Ints{0, 0});
  const Queue add_left = adding_one(left);
  const auto fork = [&] {
    ok(filling(left, 3)(stream));
    ok(gw_event_record(event, stream));
    ok(gw_stream_follow(branch, event));
    ok(filling(right, 9)(branch));
    ok(add_left(stream));
  };
  const Handle graph = capture(stream, [&] {
    fork();
    refused(end_capture(branch), driver_result(903), "began");
    ok(gw_event_record(event, branch));
    ok(gw_stream_follow(stream, event));
    ok(copy(object(left), object(right), bytes(4), stream));
  });
  CHECK(get(gw_graph_get_node_count, graph) == 4);
  CHECK(get(gw_graph_get_dependency_count, graph, 3) == 2);
  CHECK(after_launch(graph, left) == Ints{9, 4});

  ok(gw_stream_begin_capture(stream));
  fork();
  CHECK(end_capture(stream) != GW_OK);
  CHECK(gw_error_get_cuda_result() == 904);
  ok(filling(right, 1)(branch));
  CHECK(download<int32_t>(right) == Ints{1, 1});
}

TEST_CASE("what cannot be replayed is refused, and the capture goes on") {
  const Handle stream = make_stream(0);
  const Handle values = buffer_of(Ints{1, 2});
  const Queue add_one = adding_one(values);
  Ints ordinary{5, 5};
  // The next allocation wants a fence.
  get(gw_buffer_get_pointer, device_buffer(16 * MiB), GW_SIDE_DEVICE);
  const Handle graph = capture(stream, [&] {
    refused(copy(object(values), host(ordinary), bytes(8), stream), driver_result(900), "ordinary memory");
    refused(copy(host(ordinary), object(values), bytes(8), stream), driver_result(900), "ordinary memory");
    refused(copy(host(ordinary), object(values), bytes(8)), driver_result(906), "default stream");
    refused(gw_stream_begin_capture(stream), driver_result(401), "already");
    const Handle made_meanwhile = device_buffer(8);
    ok(add_one(stream));
  });
  CHECK(after_launch(graph, values) == Ints{2, 3});
  refused(end_capture(stream), driver_result(401), "no capture");
  refused(gw_stream_begin_capture(make(gw_stream_wrap, 0, 0, GW_BORROW)), driver_result(900), "default");
}

TEST_CASE("a wait gives the driver's errors and no graph, and the stream works afterwards", "[provokes]") {
  const Handle stream = make_stream();
  const Handle event = make(gw_event_create, 0, 0);
  const Handle values = buffer_of(Ints{0, 0});
  const Queue add_one = adding_one(values);
  int32_t done = 0;
  const std::vector<std::pair<int32_t, std::function<gw_status()>>> waits{
      {900, [&] { return gw_stream_wait(stream); }},
      {900, [&] { return gw_stream_query(stream, &done); }},
      {900, [&] { return gw_stream_when_done(stream, [](gw_status, void*) {}, nullptr); }},
      {900, [&] { return gw_device_wait(current_device()); }},
      {907, [&] { return gw_event_wait(event); }}};
  int32_t rounds = 0;
  for (const auto& [result, wait] : waits) {
    ok(gw_stream_begin_capture(stream));
    ok(add_one(stream));
    ok(gw_event_record(event, stream));
    refused(wait(), driver_result(result), "capture");
    CHECK(get(gw_stream_get_capture_status, stream) == GW_CAPTURE_INVALIDATED);
    refused(add_one(stream), driver_result(901), "invalidated");
    refused(end_capture(stream), driver_result(901), "invalidated");
    ok(add_one(stream));
    ok(gw_stream_wait(stream));
    ++rounds;
    CHECK(download<int32_t>(values) == Ints{rounds, rounds});
  }
}

TEST_CASE("making a node lets others wait for the device, and a disposed stream ends its capture") {
  const Handle graph = make(gw_graph_create, 0);
  const Handle recorder = make(gw_graph_begin_node, graph);
  ok(gw_device_wait(current_device()));
  CHECK(get(gw_graph_add_node, graph, recorder) == 0);
  ok(gw_stream_begin_capture(make_stream(0)));
  CHECK(gw_device_wait(current_device()) == GW_OK);
}
