// Gangway beside another library's graph capture: on the fake driver, and on a GPU.
#include "driver/other_library.hpp"

using namespace support;

namespace {

constexpr std::array capture_modes{CU_STREAM_CAPTURE_MODE_GLOBAL, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL,
                                   CU_STREAM_CAPTURE_MODE_RELAXED};

/// What `work` queued on the stream. The capture must still be whole at the end.
class Graph {
 public:
  Graph(CUstream stream, CUstreamCaptureMode mode, const std::function<void()>& work) : stream_(stream) {
    CUgraph graph = nullptr;
    succeeds(CU(StreamBeginCapture, 10010)(stream, mode));
    work();
    succeeds(CU(StreamEndCapture, 10000)(stream, &graph));
    succeeds(CU(GraphInstantiateWithFlags, 11040)(&ready_, graph, 0));
  }

  void replay() const {
    succeeds(CU(GraphLaunch, 10000)(ready_, stream_));
    succeeds(CU(StreamSynchronize, 2000)(stream_));
  }

 private:
  CUstream stream_;
  CUgraphExec ready_ = nullptr;
};

/// Objects of each kind that a disposal frees, with their raw values read.
std::vector<Handle> exposed_objects() {
  std::vector<Handle> handles;
  const auto add = [&](Handle handle) -> gw_handle { return handles.emplace_back(std::move(handle)); };
  get(gw_buffer_get_pointer, add(device_buffer(4 << 20)), GW_SIDE_DEVICE);
  get(gw_buffer_get_pointer, add(pinned_buffer(1 << 20)), GW_SIDE_HOST);
  get(gw_buffer_get_pointer, add(pinned_buffer(4)), GW_SIDE_HOST);
  const gw_array array = add(float_array(512, 512));
  get(gw_surface_get_raw, add(make(gw_surface_create, array)));
  add(make_texture({.source = add(float_array(4, 4)), .flags = GW_TEXTURE_NORMALIZED_COORDINATES}));
  get(gw_stream_get_raw, add(make_stream()));
  get(gw_event_get_raw, add(make(gw_event_create, 0, 0)));
  const Handle program = make(gw_program_create, 0, "__global__ void idle() {}", nullptr);
  ok(gw_program_compile(program, nullptr, 0));
  get(gw_module_get_raw, add(make(gw_module_load_program, program)));
  return handles;
}

}  // namespace

TEST_CASE("disposals, finalizers, copies, launches and waits leave a capture whole") {
  on_both_drivers([] {
    const Handle kernel = move_kernel();
    const Handle own = make_stream();
    const Ints values(1 << 20, 7);
    for (const gw_memory memory : {GW_MEMORY_DEVICE, GW_MEMORY_PINNED, GW_MEMORY_ARRAY}) {
      ok(gw_memory_set_pool_cap(0, memory, 0));
    }
    for (const unsigned flags : {CU_STREAM_NON_BLOCKING, CU_STREAM_DEFAULT}) {
      for (const CUstreamCaptureMode mode : capture_modes) {
        std::array doomed{exposed_objects(), exposed_objects()};
        const Handle buffer = device_buffer(4 * values.size());
        const Handle array = float_array(64, 64);
        std::array residents{make_resident({.count = 2, .element_size = 4}),
                             make_resident({.count = 2, .element_size = 4})};
        const auto work = [&](size_t turn) {
          for (size_t index = 0; index < doomed.at(turn).size(); ++index) {
            Handle& handle = doomed.at(turn)[index];
            ok(index % 2 == turn ? dispose(handle.release())
                                 : gw_handle_abandon(handle.release(), GW_ABANDON_FREE));
          }
          Ints back(values.size());
          ok(copy(object(buffer), host(values), bytes(16), own));
          ok(copy(object(buffer), host(values), whole(GW_EXTENT_SOURCE), own));
          ok(fill(object(array), whole(GW_EXTENT_DESTINATION), 1.5F, own));
          ok(launch(kernel, shape(), {arg(residents.at(turn)), arg(buffer), arg(2)}, own));
          ok(gw_stream_wait(own));
          ok(copy(host(back), object(buffer), bytes(64 << 10), own));
          ok(copy(host(back), object(buffer), whole(GW_EXTENT_SOURCE), own));
          expect(back == values && get(gw_stream_query, own) == 1);
          back.assign(2, 0);
          ok(gw_resident_get(residents.at(turn), 0, 2, back.data()));
          expect(back == Ints{7, 7});

          // The driver allows no use of the default stream while a blocking stream is captured.
          const gw_status status = copy(object(buffer), host(values), bytes(16));
          expect(flags == CU_STREAM_DEFAULT ? gw_error_get_cuda_result() == 906 && status != GW_OK
                                            : status == GW_OK);
        };
        Graph(foreign_stream(flags), mode, [&] {
          work(0);
          std::async(std::launch::async, work, 1).get();
        });
        expect(download<int32_t>(buffer) == values);
      }
    }
  });
}

TEST_CASE("with the fence turned off, allocations leave a capture whole") {
  on_both_drivers([] {
    ok(gw_setting_set(GW_SETTING_CONTEXT_FENCE, 0));
    for (const CUstreamCaptureMode mode : capture_modes) {
      Graph(foreign_stream(), mode, [] {
        for (int round = 0; round < 6; ++round)
          get(gw_buffer_get_pointer, device_buffer(1024), GW_SIDE_DEVICE);
        expect(stats(GW_MEMORY_DEVICE).pending_bytes == 6 * 1024);
      });
      ok(gw_device_wait(current_device()));
      expect(stats(GW_MEMORY_DEVICE).pending_bytes == 0);
    }
  });
}

TEST_CASE("launches, fills and copies of device and pinned memory are captured") {
  on_both_drivers([] {
    const Handle kernel = move_kernel();
    for (const CUstreamCaptureMode mode : capture_modes) {
      CUstream raw = foreign_stream();
      const Handle input = pinned_buffer(8);
      const Handle between = buffer_of(Ints(6));
      const Handle result = buffer_of(Ints(6));
      const Handle factor = make_resident({.count = 1, .element_size = 4});
      int32_t* output = foreign_pinned(6);
      const int32_t five = 5;
      ok(gw_resident_set(factor, 0, 1, &five));

      const Graph graph(raw, mode, [&] {
        const Handle stream = borrow(raw);
        expect(get(gw_stream_get_desc, stream).flags == GW_STREAM_NON_BLOCKING);
        ok(fill(object(between), bytes(24), int64_t{3}, stream));
        ok(copy(at(object(between), 16), object(input), bytes(8), stream));
        ok(launch(kernel, shape(), {arg(between), read_only(factor), arg(1)}, stream));
        ok(launch(kernel, shape(), {arg(result), arg(between), arg(6)}, stream));
        ok(copy(host(output, 24), object(result), bytes(24), stream));
      });
      expect(download<int32_t>(result) == Ints(6));
      for (const int32_t value : {8, 9}) {
        upload(input, Ints{value, -value});
        graph.replay();
        expect(Ints(output, output + 6) == Ints{5, 0, 3, 0, value, -value});
      }
    }
  });
}

TEST_CASE("a captured launch loses nothing of a resident array, replayed or not") {
  on_both_drivers([] {
    const Handle kernel = move_kernel();
    CUstream raw = foreign_stream();
    const Handle source = buffer_of(Ints{7});
    const Handle resident = make_resident({.count = 2, .element_size = 4});
    Ints values{1, 2};
    ok(gw_resident_set(resident, 0, 2, values.data()));
    const Graph graph(raw, CU_STREAM_CAPTURE_MODE_GLOBAL, [&] {
      ok(launch(kernel, shape(), {arg(resident), arg(source), arg(1)}, borrow(raw)));
    });
    ok(gw_resident_get(resident, 0, 2, values.data()));
    expect(values == Ints{1, 2});
    graph.replay();
    ok(gw_resident_refresh(resident, GW_SIDE_HOST, 0));
    ok(gw_resident_get(resident, 0, 2, values.data()));
    expect(values == Ints{7, 2});
  });
}

TEST_CASE("what a graph cannot replay is refused, and the capture goes on") {
  on_both_drivers([] {
    CUstream raw = foreign_stream();
    const Handle stream = borrow(raw);
    const Handle buffer = buffer_of(Ints(1 << 20, 1));
    const Handle array = float_array(4, 4);
    Ints values(1 << 20);
    const auto is_refused = [](gw_status status, const char* reason) {
      return status == GW_ERROR_NOT_SUPPORTED && gw_error_get_cuda_result() == 900 &&
             mentions(gw_error_get_message(), reason);
    };
    const Graph graph(raw, CU_STREAM_CAPTURE_MODE_GLOBAL, [&] {
      for (const uint64_t size : {4, 4 << 20}) {
        expect(is_refused(copy(object(buffer), host(values), bytes(size), stream), "ordinary memory"));
        expect(is_refused(copy(host(values), object(buffer), bytes(size), stream), "ordinary memory"));
      }
      expect(is_refused(copy(at(object(buffer), 4), object(buffer), bytes(8), stream), "temporary"));
      expect(is_refused(fill(object(array), texels(4, 4), 1.0F, stream), "temporary"));
      expect(is_refused(gw_stream_wait(stream), "wait"));
      expect(is_refused(gw_stream_when_done(stream, [](gw_status, void*) {}, nullptr), "wait"));
      ok(fill(object(buffer), bytes(4 << 20), 2, stream));
    });
    graph.replay();
    ok(copy(host(values), object(buffer), bytes(4 << 20), stream));
    expect(values == Ints(1 << 20, 2));
  });
}

TEST_CASE("Gangway's capture takes in another library's work, and its graph joins another's capture") {
  in_new_process([] {
    skip_without_gpu();
    ok(gw_device_set_current(current_device()));
    const Handle kernel = move_kernel();
    auto* raw = foreign_stream();
    const Handle stream = borrow(raw);
    const Handle from = buffer_of(Ints{0, 0});
    const Handle to = make_resident({.count = 2, .element_size = 4});
    const uint64_t address = get(gw_buffer_get_pointer, from, GW_SIDE_DEVICE);

    ok(gw_stream_begin_capture(stream));
    ok(fill(object(from), bytes(8), 1, stream));
    succeeds(CU(MemsetD32Async, 3020)(address, 7, 1, raw));
    ok(launch(kernel, shape(), {arg(to), arg(from), arg(2)}, stream));
    const Handle graph = make(gw_stream_end_capture, stream);
    CHECK(get(gw_graph_get_node_count, graph) == 1);
    ok(gw_graph_launch(graph, stream));
    Ints values(2);
    ok(gw_resident_get(to, 0, 2, values.data()));
    CHECK(values == Ints{7, 1});

    upload(from, Ints{0, 0});
    const Graph outer(raw, CU_STREAM_CAPTURE_MODE_GLOBAL, [&] { ok(gw_graph_launch(graph, stream)); });
    CHECK(download<int32_t>(from) == Ints{0, 0});
    outer.replay();
    CHECK(download<int32_t>(from) == Ints{7, 1});
  });
}
