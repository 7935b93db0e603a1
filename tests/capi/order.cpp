// Streams and events, and the rules of order and reuse.
#include <catch2/generators/catch_generators.hpp>

#include "common.hpp"

using namespace support;

namespace {

Handle make_event(uint32_t flags = 0) { return make(gw_event_create, 0, flags); }

Ints pinned_content(gw_buffer pinned) { return {*host_data<int32_t>(pinned)}; }

}  // namespace

TEST_CASE("a stream reports its flags and a clamped priority") {
  const gw_stream_desc eager{sizeof eager, 0, GW_STREAM_NON_BLOCKING, -1000};
  const gw_stream_desc desc = get(gw_stream_get_desc, make(gw_stream_create, &eager));
  CHECK(desc.device == current_device());
  CHECK(desc.flags == GW_STREAM_NON_BLOCKING);
  CHECK(desc.priority < 0);
  CHECK(desc.priority > -1000);
  CHECK(get(gw_stream_get_desc, make_stream(0)).flags == 0);
}

TEST_CASE("wrapping a raw stream or event shares it") {
  Handle stream = make_stream();
  Handle event = make_event();
  stream = make(gw_stream_wrap, 0, get(gw_stream_get_raw, stream), GW_BORROW);
  event = make(gw_event_wrap, 0, get(gw_event_get_raw, event), GW_BORROW);
  CHECK(get(gw_stream_get_desc, stream).flags == GW_STREAM_NON_BLOCKING);
  ok(gw_event_record(event, stream));
  ok(gw_stream_wait(stream));
  CHECK(get(gw_event_query, event) == 1);

  for (const uint64_t default_stream : {0, 1}) {
    const Handle buffer = device_buffer(4);
    ok(fill(object(buffer), bytes(4), 5, make(gw_stream_wrap, 0, default_stream, GW_OWN)));
    CHECK(download<int32_t>(buffer) == Ints{5});
  }
}

TEST_CASE("only two completed events with timing have a time between them", "[provokes][stalls]") {
  const Handle stream = make_stream();
  const Handle start = make_event();
  const Handle end = make_event(GW_EVENT_BLOCKING);
  const Handle untimed = make_event(GW_EVENT_NO_TIMING);
  float milliseconds = 0;
  CHECK(get(gw_event_query, start) == 1);
  ok(gw_event_wait(start));
  CHECK(gw_event_get_elapsed(start, end, &milliseconds) != GW_OK);
  CHECK(gw_error_get_cuda_result() == 400);

  ok(gw_event_record(start, stream));
  ok(gw_event_record(untimed, stream));
  Stall stall(stream);
  ok(gw_event_record(end, stream));
  CHECK(get(gw_event_query, end) == 0);
  CHECK(get(gw_stream_query, stream) == 0);
  CHECK(gw_event_get_elapsed(start, end, &milliseconds) != GW_OK);
  CHECK(gw_error_get_cuda_result() == 600);

  stall.release();
  ok(gw_event_wait(end));
  CHECK(get(gw_stream_query, stream) == 1);
  CHECK(get(gw_event_get_elapsed, start, end) > 0);
  CHECK(gw_event_get_elapsed(start, untimed, &milliseconds) != GW_OK);
  CHECK(gw_error_get_cuda_result() == 400);
}

TEST_CASE("a stream follows the record that an event had at the time", "[stalls]") {
  const Handle first = make_stream();
  const Handle second = make_stream();
  const Handle event = make_event();
  Stall stall(first);
  ok(gw_event_record(event, first));
  ok(gw_stream_follow(second, event));
  ok(gw_event_record(event, make_stream()));
  ok(gw_event_wait(event));
  CHECK(get(gw_stream_query, second) == 0);
  CHECK_FALSE(stall.expired());
  stall.release();
  ok(gw_stream_wait(second));
  CHECK(get(gw_stream_query, first) == 1);
}

TEST_CASE("a call with no stream follows the default and blocking streams", "[stalls]") {
  const Handle blocking = make_stream(0);
  const Handle event = make_event();
  for (const gw_stream stream : {gw_stream{0}, gw_stream{blocking}}) {
    for (const uint64_t size : {uint64_t{4}, 5 * MiB}) {
      for (const int call : {0, 1, 2}) {
        CAPTURE(stream, size, call);
        const Handle buffer = make_buffer({.flags = GW_BUFFER_ZEROED, .count = size});
        Bytes values(size);
        Stall stall(stream);
        ok(gw_event_record(event, stream));
        const auto releaser = release_soon(stall);
        if (call == 0) upload(buffer, values);
        if (call == 1) download<uint8_t>(buffer);
        if (call == 2) ok(fill(object(buffer), bytes(size), 0));
        CHECK(get(gw_event_query, event) == 1);
      }
    }
  }
}

TEST_CASE("a call with no stream follows its own objects' work on any stream", "[stalls]") {
  const Handle stream = make_stream();
  for (const Handle& memory : {device_buffer(4), pinned_buffer(4), float_array(1)}) {
    upload(memory, Ints{1});
    const Handle source = buffer_of(Ints{2});
    Stall stall(stream);
    ok(copy(object(memory), object(source), bytes(4), stream));
    const auto releaser = release_soon(stall);
    CHECK(download<int32_t>(memory) == Ints{2});
  }
}

TEST_CASE("a stalled non-blocking stream holds up nothing else", "[stalls]") {
  const Handle stream = make_stream();
  const Bytes values = random_bytes(5 * MiB);
  const Handle idle = buffer_of(values);
  Handle busy = device_buffer(4);
  const gw_buffer forgotten = device_buffer(4).release();
  const Handle pinned = pinned_buffer(4);
  download<uint8_t>(idle);

  const Stall stall(stream);
  ok(copy(object(busy), object(pinned), bytes(4), stream));
  ok(copy(object(pinned), object(forgotten), bytes(4), stream));
  busy.reset();
  ok(gw_handle_abandon(forgotten, GW_ABANDON_FREE));
  upload(idle, values);
  CHECK(same(download<uint8_t>(idle), values));
  CHECK_FALSE(stall.expired());
}

TEST_CASE("copies that wait for a stalled stream leave the staging memory to others", "[stalls][large]") {
  constexpr uint64_t size = 70 * MiB;
  const Handle stream = make_stream();
  const Handle target = device_buffer(size);
  const Handle source = device_buffer(size);
  Bytes values(size);
  const Bytes others = random_bytes(size);
  const Handle idle = buffer_of(others);

  Stall stall(stream);
  auto up =
      std::async(std::launch::async, [&] { ok(copy(object(target), host(others), bytes(size), stream)); });
  auto down =
      std::async(std::launch::async, [&] { ok(copy(host(values), object(source), bytes(size), stream)); });
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  CHECK(same(download<uint8_t>(idle), others));
  CHECK_FALSE(stall.expired());
  stall.release();
  up.get();
  down.get();
}

TEST_CASE("a small copy that waits for a stalled stream holds up no other thread's copies", "[stalls]") {
  const uint64_t size = GENERATE(uint64_t{4}, 8 * KiB, 100 * KiB, 200 * KiB);
  CAPTURE(size);
  const Bytes values = random_bytes(size);
  const Handle source = buffer_of(values);
  const Handle target = device_buffer(size);
  const Handle idle = device_buffer(size);
  const Handle free_stream = make_stream();
  Handle stalled = make_stream();
  gw_stream given = 0;
  SECTION("on that stream") { given = stalled; }
  SECTION("with no stream, behind a blocking one") { stalled = make_stream(0); }

  Bytes back(size);
  Stall stall(stalled);
  auto down =
      std::async(std::launch::async, [&] { ok(copy(host(back), object(source), bytes(size), given)); });
  auto up =
      std::async(std::launch::async, [&] { ok(copy(object(target), host(values), bytes(size), given)); });
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  Bytes others(size);
  const gw_stream other = given == 0 ? gw_stream{free_stream} : 0;
  ok(copy(object(idle), host(values), bytes(size), other));
  ok(copy(host(others), object(idle), bytes(size), other));
  CHECK_FALSE(stall.expired());
  stall.release();
  down.get();
  up.get();
  CHECK(same(others, values));
  CHECK(same(back, values));
  CHECK(same(download<uint8_t>(target), values));
}

TEST_CASE("Run and a device wait follow every stream", "[stalls]") {
  const Handle kernel = test_kernel("add_one");
  const Handle buffer = device_buffer(4);
  const Handle stream = make_stream();
  const std::vector arguments{arg(buffer), arg(0)};
  const gw_launch_desc one = shape();
  for (const bool run : {false, true}) {
    Stall stall(stream);
    const auto releaser = release_soon(stall);
    ok(run ? gw_kernel_run(kernel, &one, arguments.data(), 2, nullptr) : gw_device_wait(current_device()));
    CHECK(get(gw_stream_query, stream) == 1);
  }
}

TEST_CASE("on a stream, ordinary memory is read before the call returns and written before it does",
          "[stalls]") {
  const Handle stream = make_stream();
  for (const uint64_t count : {uint64_t{1}, 50 * KiB, 2 * MiB}) {
    CAPTURE(count);
    const Handle buffer = buffer_of(Ints(count));
    Ints values(count, 7);
    Stall stall(stream);
    const auto releaser = release_soon(stall);
    ok(copy(object(buffer), host(values), whole(GW_EXTENT_SOURCE), stream));
    values.assign(count, 9);
    ok(copy(host(values), object(buffer), whole(GW_EXTENT_SOURCE), stream));
    CHECK(same(values, Ints(count, 7)));
  }
}

TEST_CASE("a queued upload keeps its disposed pinned source", "[stalls]") {
  const Handle stream = make_stream();
  const Handle buffer = device_buffer(4);
  Handle source = pinned_buffer(4);
  *host_data<int32_t>(source) = 7;
  Stall stall(stream);
  SECTION("named by its handle") { ok(copy(object(buffer), object(source), bytes(4), stream)); }
  SECTION("named by its address") {
    ok(copy(object(buffer), host(host_data<int32_t>(source), 4), bytes(4), stream));
  }
  source.reset();
  const auto releaser = release_soon(stall);
  *host_data<int32_t>(pinned_buffer(4)) = 9;
  CHECK(download<int32_t>(buffer) == Ints{7});
}

TEST_CASE("a disposed buffer is not reused under a queued kernel", "[stalls]") {
  const Handle move = test_kernel("move");
  const Handle slow = make_stream();
  const Handle quick = make_stream();
  const Handle seen = pinned_buffer(4);
  ok(gw_memory_trim(current_device()));
  Handle old = buffer_of(Ints{7});
  gw_argument source = read_only(old);
  SECTION("that got its handle") {}
  SECTION("that got its pointer") { source = pointer(get(gw_buffer_get_pointer, old, GW_SIDE_DEVICE)); }
  SECTION("that got its pointer as plain bits") {
    source = {GW_ARGUMENT_BITS, 8, get(gw_buffer_get_pointer, old, GW_SIDE_DEVICE)};
  }

  Stall stall(slow);
  ok(launch(move, shape(), {arg(seen), source, arg(1)}, slow));
  old.reset();
  hasten_reuse();
  const Handle fresh = device_buffer(4);
  ok(fill(object(fresh), bytes(4), 9, quick));
  ok(gw_stream_wait(quick));
  stall.release();
  CHECK(pinned_content(seen) == Ints{7});
}

TEST_CASE("a disposed array is not reused under a queued kernel", "[stalls]") {
  const Handle slow = make_stream();
  const Handle quick = make_stream();
  const Handle seen = device_buffer(4);
  const Floats nine{9};
  for (const bool textured : {false, true}) {
    for (const bool raw : {false, true}) {
      CAPTURE(textured, raw);
      ok(gw_memory_trim(current_device()));
      Handle kernel = test_kernel(textured ? "sample_float" : "read_surface");
      Handle array = float_array(1, 1, 1);
      upload(array, Floats{7});
      Handle access = textured ? make_texture({.source = array}) : make(gw_surface_create, array);
      gw_argument argument = arg(access);
      if (raw)
        argument = {GW_ARGUMENT_BITS, 8, get(textured ? gw_texture_get_raw : gw_surface_get_raw, access)};

      Stall stall(slow);
      ok(launch(kernel, shape(), {arg(seen), argument}, slow));
      const auto releaser = release_soon(stall);
      for (Handle* handle : {&array, &access, &kernel}) handle->reset();
      hasten_reuse();
      const Handle fresh = float_array(1, 1, 1);
      ok(copy(object(fresh), host(nine), bytes(4), quick));
      ok(gw_stream_wait(quick));
      CHECK(download<float>(seen) == Floats{7});
    }
  }
}

TEST_CASE("a queued kernel still runs after its module is disposed", "[stalls]") {
  const Handle program =
      make(gw_program_create, 0, R"(extern "C" __global__ void mark(int* seen) { *seen = 7; })", nullptr);
  ok(gw_program_compile(program, nullptr, 0));
  Handle module = make(gw_module_load_program, program);
  Handle kernel = make(gw_kernel_create, module, "mark");
  const Handle stream = make_stream();
  const Handle seen = buffer_of(Ints{0});

  Stall stall(stream);
  ok(launch(kernel, shape(), {arg(seen)}, stream));
  kernel.reset();
  module.reset();
  CHECK_FALSE(stall.expired());
  const auto releasing = release_soon(stall);
  ok(gw_memory_trim(current_device()));  // It unloads the module.
  CHECK(download<int32_t>(seen) == Ints{7});
}

TEST_CASE("work still runs after its stream is disposed", "[stalls]") {
  Handle stream = make_stream();
  const Handle buffer = buffer_of(Ints{1});
  Stall stall(stream);
  ok(fill(object(buffer), bytes(4), 2, stream));
  stream.reset();
  CHECK_FALSE(stall.expired());
  const auto releaser = release_soon(stall);
  CHECK(download<int32_t>(buffer) == Ints{2});
}

TEST_CASE("disposing borrowed memory waits for the work on it", "[stalls]") {
  const Handle kernel = test_kernel("add_one");
  const Handle stream = make_stream();
  Ints values{1};
  const gw_buffer_desc desc{sizeof desc, 0, GW_MEMORY_PINNED, GW_BUFFER_REGISTER, 4};
  Handle borrowed = make(gw_buffer_wrap, &desc, reinterpret_cast<uint64_t>(values.data()), GW_BORROW);
  Stall stall(stream);
  ok(launch(kernel, shape(), {arg(borrowed), arg(1)}, stream));
  const auto releaser = release_soon(stall);
  borrowed.reset();
  CHECK(values == Ints{2});
}
