// Pipelines of several streams wait for what they need, and for nothing else. A stream is stalled, and
// must still be so after the call.
#include <atomic>
#include <catch2/generators/catch_generators.hpp>
#include <filesystem>
#include <latch>

#include "common.hpp"
#include "support/process.hpp"

using namespace support;

namespace {

Handle resident_int(int32_t value, uint32_t flags = 0) {
  Handle resident = make_resident({.count = 1, .element_size = 4, .flags = flags});
  ok(gw_resident_set(resident, 0, 1, &value));
  return resident;
}

int32_t value_of(gw_resident resident) {
  int32_t value = 0;
  ok(gw_resident_get(resident, 0, 1, &value));
  return value;
}

void count_down(gw_status status, void* latch) {
  if (status == GW_OK) static_cast<std::latch*>(latch)->count_down();
}

}  // namespace

TEST_CASE("host access waits for the work on its object, and not for what was queued after it", "[stalls]") {
  const Handle add_one = test_kernel("add_one");
  const Handle stream = make_stream(GENERATE(0U, uint32_t{GW_STREAM_NON_BLOCKING}));
  const Handle pinned = pinned_buffer(4);
  const Handle buffer = device_buffer(4);
  const Handle mirrored = resident_int(1);
  const Handle zero_copy = resident_int(1, GW_RESIDENT_ZERO_COPY);
  *host_data<int32_t>(pinned) = 7;
  get(gw_resident_access, mirrored, 0, 1, GW_ACCESS_WRITE | GW_ACCESS_KEEP);

  ok(copy(object(buffer), object(pinned), bytes(4), stream));
  for (const Handle* resident : {&mirrored, &zero_copy})
    ok(launch(add_one, shape(), {arg(*resident), arg(1)}, stream));
  const Stall stall(stream);
  *host_data<int32_t>(pinned) = 9;
  CHECK(value_of(mirrored) == 2);
  CHECK(value_of(zero_copy) == 2);
  if (get(gw_stream_get_desc, stream).flags != 0) CHECK(download<int32_t>(buffer) == Ints{7});
  CHECK_FALSE(stall.expired());
}

TEST_CASE("a refresh waits for no other work on the default stream", "[stalls]") {
  const Handle resident = resident_int(1);
  const Stall stall(0);
  ok(gw_resident_refresh(resident, GW_SIDE_DEVICE, 0));
  ok(gw_resident_set_status(resident, GW_RESIDENT_HOST_NEEDS_REFRESH));
  ok(gw_resident_refresh(resident, GW_SIDE_HOST, 0));
  CHECK(value_of(resident) == 1);
  CHECK_FALSE(stall.expired());
}

TEST_CASE("readers do not wait for readers, and a writer waits for both", "[stalls]") {
  const Handle move = test_kernel("move");
  const Handle stalled = make_stream();
  const Handle other = make_stream();
  const Handle shared = resident_int(7, GENERATE(0U, uint32_t{GW_RESIDENT_ZERO_COPY}));
  const std::array seen{device_buffer(4), device_buffer(4)};
  const Handle nine = buffer_of(Ints{9});
  ok(gw_resident_refresh(shared, GW_SIDE_DEVICE, 0));

  Stall stall(stalled);
  ok(launch(move, shape(), {arg(seen[0]), read_only(shared), arg(1)}, stalled));
  ok(launch(move, shape(), {arg(seen[1]), read_only(shared), arg(1)}, other));
  CHECK(download<int32_t>(seen[1]) == Ints{7});
  CHECK(value_of(shared) == 7);
  ok(launch(move, shape(), {arg(shared), read_only(nine), arg(1)}, other));
  CHECK(get(gw_stream_query, other) == 0);
  CHECK_FALSE(stall.expired());
  stall.release();
  CHECK(download<int32_t>(seen[0]) == Ints{7});
  CHECK(value_of(shared) == 9);
}

TEST_CASE("a queued upload leaves its pinned source open for reading", "[stalls]") {
  const Handle stream = make_stream();
  const Handle pinned = pinned_buffer(4);
  const Handle buffer = device_buffer(4);
  const auto* state = reinterpret_cast<const uint32_t*>(get(gw_buffer_get_view, pinned).state);
  const Stall stall(stream);
  ok(copy(object(buffer), object(pinned), bytes(4), stream));
  CHECK(*state == GW_ACCESS_READ);
  get(gw_buffer_access, pinned, 0, 1, GW_ACCESS_READ);
  download<int32_t>(pinned);
  CHECK_FALSE(stall.expired());
}

TEST_CASE("threads that launch on one resident array, each on its own stream, lose no update") {
  constexpr int team = 4;
  constexpr int launches = 500;
  // The pause between the read and the write makes a launch that is not ordered lose an update.
  const Handle kernel = kernel_of(R"(extern "C" __global__ void slow_add(volatile int* a, volatile int* b) {
    const int before = *a;
    for (int i = 0; i < 200; ++i) *b;
    *a = before + 1;
  })",
                                  "slow_add");
  const std::array residents{resident_int(0), resident_int(0)};
  std::vector<std::future<void>> results;
  results.reserve(team);
  for (int thread = 0; thread < team; ++thread) {
    results.push_back(std::async(std::launch::async, [&, thread] {
      const Handle stream = make_stream();
      for (int i = 0; i < launches; ++i) {
        ok(launch(kernel, shape(), {arg(residents[thread % 2]), read_only(residents[1 - thread % 2])},
                  stream));
      }
    }));
  }
  for (auto& result : results) result.get();
  for (const Handle& resident : residents) CHECK(value_of(resident) == team / 2 * launches);
}

TEST_CASE("a marshalled pointer is ready for a kernel on any stream", "[stalls]") {
  const Handle add_one = test_kernel("add_one");
  const Handle blocking = make_stream(0);
  const Handle resident = resident_int(1);
  Stall stall(blocking);
  ok(launch(add_one, shape(), {arg(resident), arg(1)}, blocking));
  const auto releaser = release_soon(stall);
  const uint64_t address = get(gw_resident_marshal, resident);
  CHECK(get(gw_stream_query, blocking) == 1);
  ok(launch(add_one, shape(), {pointer(address), arg(1)}, make_stream()));
  CHECK(value_of(resident) == 3);
}

TEST_CASE("aligned storage uploads what was written through its host pointer, unless the device is ahead") {
  const Handle storage = make_resident({.count = 1, .element_size = 4, .flags = GW_RESIDENT_ALIGNED_STORAGE});
  auto* element = reinterpret_cast<int32_t*>(get(gw_resident_get_pointer, storage, GW_SIDE_HOST));
  for (const int32_t value : {7, 20}) {
    *element = value;
    for (int round = 0; round < 2; ++round) {
      ok(launch(test_kernel("add_one"), shape(), {pointer(get(gw_resident_marshal, storage)), arg(1)}));
    }
    CHECK(value_of(storage) == value + 2);
  }
}

TEST_CASE("a span is done with on return, even if it views pinned memory", "[stalls]") {
  const Handle stream = make_stream();
  const Handle pinned = pinned_buffer(4);
  const Handle buffer = buffer_of(Ints{7});
  const uint32_t kept = GENERATE(0U, uint32_t{GW_ACCESS_KEEP});
  const uint64_t address = get(gw_buffer_access, pinned, 0, 1, GW_ACCESS_WRITE | kept);
  const gw_endpoint span = endpoint(GW_ENDPOINT_SPAN, address, 4);
  int32_t& element = *reinterpret_cast<int32_t*>(address);
  for (const bool down : {true, false}) {
    element = 5;
    Stall stall(stream);
    const auto releaser = release_soon(stall);
    ok(down ? copy(span, object(buffer), bytes(4), stream) : copy(object(buffer), span, bytes(4), stream));
    CHECK(std::exchange(element, 9) == (down ? 7 : 5));
  }
  CHECK(download<int32_t>(buffer) == Ints{5});
}

TEST_CASE("with host waits off, a flag that a running kernel polls can be set", "[stalls]") {
  const Handle stream = make_stream();
  const Handle flag = make_buffer({.memory = GW_MEMORY_PINNED, .flags = GW_BUFFER_ZEROED, .count = 4});
  CHECK(get(gw_buffer_get_host_waits, flag) == 1);
  ok(gw_buffer_set_host_waits(flag, 0));
  const Handle spin = test_kernel("spin");
  Stall stall(stream);
  ok(launch(spin, shape(), {arg(flag), arg(INT64_MAX)}, stream));
  std::atomic_ref(*host_data<int32_t>(flag)) = 1;
  CHECK_FALSE(stall.expired());
  stall.release();
  ok(gw_stream_wait(stream));
  refused(gw_buffer_set_host_waits(device_buffer(4), 0), GW_ERROR_INVALID_ARGUMENT, "device memory");
}

TEST_CASE("uploads to a busy stream hold 256 MiB at most, and then the caller waits", "[stalls][large]") {
  const Handle stream = make_stream();
  const Bytes values = random_bytes(64 * MiB);
  const Handle buffer = device_buffer(values.size());
  ok(gw_memory_trim(current_device()));
  const auto upload_one = [&] { ok(copy(object(buffer), host(values), whole(GW_EXTENT_SOURCE), stream)); };
  Stall stall(stream);
  for (int round = 0; round < 4; ++round) upload_one();
  CHECK_FALSE(stall.expired());
  const auto releaser = release_soon(stall);
  upload_one();
  CHECK(get(gw_stream_query, stream) == 1);
  CHECK(same(download<uint8_t>(buffer), values));
}

TEST_CASE("many threads' large copies do not wait for a stalled stream", "[stalls]") {
  constexpr size_t team = 12;
  const Handle stalled = make_stream();
  const Bytes values = random_bytes(6 * MiB);
  std::vector<Handle> buffers(team + 1);
  for (Handle& buffer : buffers) buffer = device_buffer(values.size());
  const Handle pinned = pinned_buffer(values.size());

  const Stall stall(stalled);
  ok(copy(object(buffers.back()), object(pinned), bytes(values.size()), stalled));
  ok(copy(object(pinned), object(buffers.back()), bytes(values.size()), stalled));
  std::vector<std::future<void>> results;
  results.reserve(team);
  for (size_t thread = 0; thread < team; ++thread) {
    results.push_back(std::async(std::launch::async, [&, thread] {
      for (int round = 0; round < 3; ++round) {
        upload(buffers[thread], values);
        expect(download<uint8_t>(buffers[thread]) == values);
      }
    }));
  }
  for (auto& result : results) result.get();
  CHECK_FALSE(stall.expired());
}

TEST_CASE("disposal that must free something returns beside a stalled stream, and the release comes later",
          "[stalls]") {
  const gw_device device = current_device();
  const uint64_t cap = stats(GW_MEMORY_DEVICE).pool_cap;
  const Handle stream = make_stream();
  const Handle program = make(gw_program_create, 0, "__global__ void idle() {}", nullptr);
  ok(gw_program_compile(program, nullptr, 0));
  ok(gw_memory_trim(device));
  const uint64_t reserved = stats(GW_MEMORY_DEVICE).reserved_bytes;
  std::array doomed{make(gw_module_load_program, program), device_buffer(4 * MiB), device_buffer(4 * MiB)};
  get(gw_buffer_get_pointer, doomed[2], GW_SIDE_DEVICE);
  ok(gw_memory_set_pool_cap(device, GW_MEMORY_DEVICE, 0));
  {
    const Stall stall(stream);
    for (Handle& handle : doomed) handle.reset();
    CHECK(download<int32_t>(buffer_of(Ints{3})) == Ints{3});
    CHECK(stats(GW_MEMORY_DEVICE).reserved_bytes >= reserved + 8 * MiB);
    CHECK_FALSE(stall.expired());
  }
  ok(gw_stream_wait(stream));
  CHECK(stats(GW_MEMORY_DEVICE).pooled_bytes + stats(GW_MEMORY_DEVICE).pending_bytes == 0);
  ok(gw_memory_set_pool_cap(device, GW_MEMORY_DEVICE, cap));
}

TEST_CASE("pending callbacks share one thread, and come when their own work is done", "[stalls]") {
  constexpr int count = 1500;
  Handle stalled = make_stream();
  const Handle other = make_stream();
  std::latch first(1);
  std::latch rest(count);
  Stall stall(stalled);
  const int64_t threads_before = thread_count();
  for (int i = 0; i < count; ++i) ok(gw_stream_when_done(stalled, count_down, &rest));
  ok(gw_stream_when_done(other, count_down, &first));
  stalled.reset();
  first.wait();
  CHECK(thread_count() <= threads_before + 2);
  CHECK_FALSE(rest.try_wait());
  CHECK_FALSE(stall.expired());
  stall.release();
  rest.wait();
}

TEST_CASE("threads and heap stay flat while streams come and go") {
  const Handle add_one = test_kernel("add_one");
  const Handle resident = resident_int(0);
  const auto after = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      const Handle stream = make_stream(0);
      std::latch done(1);
      ok(launch(add_one, shape(), {arg(resident), arg(1)}, stream));
      ok(gw_stream_when_done(stream, count_down, &done));
      done.wait();
    }
    return std::pair(thread_count(), heap_bytes());
  };
  const auto [few_threads, first_heap] = after(100);
  uint64_t small_heap = first_heap;
  auto [threads, heap] = after(1000);
  int rounds = 1100;
  // The host device keeps a few sets of kernel stacks, each made when launches first overlap. A leak would
  // show in every thousand.
  for (; rounds < 8000 && heap >= small_heap + 100 * KiB; rounds += 1000) {
    small_heap = heap;
    std::tie(threads, heap) = after(1000);
  }
  CHECK(threads < few_threads + 20);
  CHECK(heap < small_heap + 100 * KiB);
  CHECK(value_of(resident) == rounds);
}

TEST_CASE("pinned memory on two host devices", "[.child]") {
  const gw_device second = get(gw_device_get, 1);
  const gw_stream_desc desc{sizeof desc, second, GW_STREAM_NON_BLOCKING};
  const Handle stream = make(gw_stream_create, &desc);
  const Handle add_one = test_kernel("add_one", second);
  Handle pinned = pinned_buffer(GENERATE(uint64_t{4}, MiB));
  const uint64_t size = packed_size(pinned);
  const gw_argument unseen{GW_ARGUMENT_BITS, 8, get(gw_buffer_get_pointer, pinned, GW_SIDE_DEVICE)};

  Stall stall(stream);
  ok(launch(add_one, shape(), {unseen, arg(1)}, stream));
  pinned.reset();
  hasten_reuse();
  const Handle fresh = make_buffer({.memory = GW_MEMORY_PINNED, .flags = GW_BUFFER_ZEROED, .count = size});
  stall.release();
  ok(gw_stream_wait(stream));
  CHECK(*host_data<int32_t>(fresh) == 0);
}

TEST_CASE("a lost host device beside a healthy one", "[.child]") {
  const gw_device second = get(gw_device_get, 1);
  std::array pinned{pinned_buffer(4), pinned_buffer(MiB)};
  const Handle add_one = test_kernel("add_one", second);
  const Handle fault = test_kernel("fault", second);
  const Handle stream = make(gw_stream_wrap, second, 0, GW_BORROW);
  get(gw_buffer_get_pointer, pinned[0], GW_SIDE_HOST);
  std::promise<std::pair<gw_status, std::string>> told;
  {
    const Stall stall(stream);
    ok(launch(fault, shape(), {}));
    for (const Handle& buffer : pinned) ok(launch(add_one, shape(), {arg(buffer), arg(1)}));
    const auto tell = [](gw_status status, void* promise) {
      static_cast<decltype(told)*>(promise)->set_value({status, gw_error_get_message()});
    };
    ok(gw_stream_when_done(stream, tell, &told));
  }
  const auto [status, message] = told.get_future().get();
  CHECK(status == GW_ERROR_DEVICE_LOST);
  CHECK(mentions(message, "fault"));
  for (Handle& buffer : pinned) buffer.reset();
  ok(gw_memory_trim(0));
  CHECK(stats(GW_MEMORY_PINNED).reserved_bytes == 0);
}

TEST_CASE("pinned memory waits for every device before its reuse, but not for a lost one") {
  for (const char* child : {"pinned memory on two host devices", "a lost host device beside a healthy one"}) {
    run_child(child, {"GANGWAY_DEVICE=host", "GANGWAY_HOST_DEVICES=2"});
  }
}
