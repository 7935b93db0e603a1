// What needs a process of its own: exit, a lost device, and the choice of devices.
#include <cstdlib>

#include "common.hpp"
#include "support/process.hpp"

using namespace support;

namespace {

/// One object of each kind, in no need of each other.
std::vector<gw_handle> one_of_each_kind() {
  const gw_array array = float_array(4, 4).release();
  const gw_kernel kernel = test_kernel("add_one").release();
  return {device_buffer(1234).release(),
          pinned_buffer(1234).release(),
          make_resident({.count = 4, .element_size = 4}).release(),
          array,
          get(gw_surface_create, array),
          make_texture({.source = array}).release(),
          make_stream().release(),
          get(gw_event_create, 0, 0),
          get(gw_program_create, 0, "", nullptr),
          get(gw_kernel_get_module, kernel),
          kernel};
}

constexpr int kind_count = 11;

std::string label(int index) { return "object " + std::string(1, static_cast<char>('A' + index)) + " left"; }

void leave_objects_and_work() {
  const std::vector<gw_handle> handles = one_of_each_kind();
  for (int index = 0; index < kind_count; ++index)
    ok(gw_handle_set_label(handles.at(index), label(index).c_str()));
  ok(gw_handle_set_origin(handles[0], "Program.cs:17"));
  const gw_buffer forgotten = device_buffer(4000).release();
  ok(gw_handle_set_origin(forgotten, "Main.java:5"));
  ok(gw_handle_abandon(forgotten, GW_ABANDON_FREE));
  const Handle disposed = buffer_of(Bytes(5 * MiB));
  ok(gw_handle_set_label(disposed, "tidy"));
  for (int i = 0; i < 100; ++i) ok(copy(object(handles[0]), object(handles[1]), bytes(1234), handles[6]));
}

int occurrences(const std::string& text, const std::string& words) {
  int count = 0;
  for (auto at = text.find(words); at != std::string::npos; at = text.find(words, at + 1)) ++count;
  return count;
}

}  // namespace

TEST_CASE("return with live objects", "[.child]") { leave_objects_and_work(); }

TEST_CASE("exit with live objects", "[.child]") {
  leave_objects_and_work();
  std::exit(0);
}

TEST_CASE("exit under a long kernel", "[.child]") {
  const Handle stream = make_stream();
  const Handle flag = make_buffer({.flags = GW_BUFFER_ZEROED, .count = 4});
  const int64_t turns = int64_t{1} << (on_gpu() ? 28 : 38);  // Far longer than the limit below.
  ok(launch(test_kernel("spin"), shape(), {arg(flag), arg(turns)}, stream));
  std::thread([] {
    std::this_thread::sleep_for(std::chrono::seconds(15));
    std::_Exit(1);
  }).detach();
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  std::exit(0);
}

TEST_CASE("exit while threads work", "[.child]") {
  for (int i = 0; i < 3; ++i) {
    std::thread([buffer = device_buffer(3 * MiB).release()] {
      const Bytes values(3 * MiB);
      const gw_buffer_desc desc{.struct_size = sizeof desc, .count = 100};
      for (gw_buffer other = 0; copy(object(buffer), host(values), bytes(values.size())) == GW_OK;) {
        if (gw_buffer_create(&desc, &other) == GW_OK) gw_buffer_dispose(other);
      }
    }).detach();
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
}

TEST_CASE("dispose in an exit handler", "[.child]") {
  static std::vector<gw_handle> handles;
  REQUIRE(std::atexit([] {
            for (const gw_handle handle : handles) {
              if (dispose(handle) != GW_OK) std::_Exit(1);
            }
          }) == 0);
  handles = one_of_each_kind();
  ok(copy(object(handles[0]), object(handles[1]), bytes(1234), handles[6]));
}

TEST_CASE("exit is clean, and lists each live object once if asked") {
  for (const char* child : {"return with live objects", "exit with live objects"}) {
    CHECK_FALSE(mentions(run_child(child, {"GANGWAY_LEAKS"}), label(0)));
    const std::string report = run_child(child, {"GANGWAY_LEAKS=1"});
    INFO(report);
    for (int index = 0; index < kind_count; ++index) CHECK(occurrences(report, label(index)) == 1);
    CHECK(mentions(report, "Program.cs:17"));
    CHECK(mentions(report, "1234 bytes"));
    CHECK(mentions(report, "4000 bytes, abandoned, made at Main.java:5"));
    CHECK_FALSE(mentions(report, "tidy"));
  }
}

TEST_CASE("exit is clean beside other threads and exit handlers") {
  run_child("exit while threads work");
  run_child("dispose in an exit handler");
}

TEST_CASE("exit does not wait for queued work", "[stalls]") { run_child("exit under a long kernel"); }

TEST_CASE("lose the device", "[.child]") {
  const std::vector<gw_handle> handles = one_of_each_kind();
  const Handle stream = make_stream();
  const Handle event = make(gw_event_create, 0, 0);
  const Handle resident = make_resident({.count = 4, .element_size = 4});
  Bytes values(5 * MiB);
  const Handle buffer = buffer_of(values);
  const Handle add_one = test_kernel("add_one");
  const Handle fault = test_kernel("fault");
  {
    const Stall stall(stream);
    ok(launch(fault, shape(), {}, stream));
    ok(launch(add_one, shape(), {arg(resident), arg(1)}, stream));
    ok(gw_event_record(event, stream));
  }

  refused(gw_event_wait(event), GW_ERROR_DEVICE_LOST);
  const Refusal lost{GW_ERROR_DEVICE_LOST, gw_error_get_cuda_result()};
  CHECK((lost.cuda_result == 715 || lost.cuda_result == 719));
  const gw_buffer_desc desc{.struct_size = sizeof desc, .count = 4};
  gw_buffer created = 0;
  int32_t done = 0;
  refused(gw_device_wait(current_device()), lost);
  refused(gw_stream_wait(stream), lost);
  refused(gw_stream_query(stream, &done), lost);
  refused(gw_buffer_create(&desc, &created), lost);
  refused(launch(add_one, shape(), {arg(buffer), arg(1)}), lost);
  refused(copy(host(values), object(buffer), bytes(values.size())), lost);
  refused(copy(object(buffer), host(values), bytes(4)), lost);
  refused(gw_resident_get(resident, 0, 1, values.data()), lost);
  for (const gw_handle handle : handles) CHECK(dispose(handle) == GW_OK);
  for (const Handle* handle : {&stream, &event, &resident, &buffer}) CHECK(dispose(*handle) == GW_OK);
}

TEST_CASE("after a fault, work fails with the first error and disposal succeeds", "[provokes][stalls]") {
  run_child("lose the device");
}

TEST_CASE("two host devices", "[.child]") {
  REQUIRE(get(gw_device_get_count) == 2);
  const gw_device first = get(gw_device_get, 0);
  const gw_device second = get(gw_device_get, 1);

  SECTION("the current device is the thread's own") {
    ok(gw_device_push_current(second));
    CHECK(get(gw_buffer_get_info, device_buffer(1)).device == second);
    CHECK(std::async(std::launch::async, current_device).get() == first);
    ok(gw_device_set_current(first));
    ok(gw_device_push_current(second));
    ok(gw_device_pop_current());
    CHECK(current_device() == first);
    ok(gw_device_pop_current());
  }
  SECTION("copies cross between devices") {
    const Bytes values = random_bytes(3 * MiB);
    const Handle there = make_buffer({.device = second, .count = values.size()});
    const Handle array = float_array(1024, 768);
    const Handle back = make_buffer({.device = second, .count = values.size()});
    ok(copy(object(there), object(buffer_of(values)), whole(GW_EXTENT_SOURCE), make_stream()));
    ok(copy(object(array), object(there), whole(GW_EXTENT_DESTINATION)));
    ok(copy(object(back), object(array), whole(GW_EXTENT_SOURCE)));
    CHECK(same(download<uint8_t>(back), values));
    CHECK(current_device() == first);
  }
  SECTION("memory goes back to its own device") {
    const gw_buffer buffer = make_buffer({.device = second, .count = 999}).release();
    CHECK(stats(GW_MEMORY_DEVICE, second).live_bytes == 999);
    CHECK(stats(GW_MEMORY_DEVICE, first).live_bytes == 0);
    ok(gw_handle_abandon(buffer, GW_ABANDON_FREE));
    ok(gw_memory_trim(second));
    CHECK(stats(GW_MEMORY_DEVICE, second).reserved_bytes == 0);
  }
  SECTION("a kernel or an event takes nothing of another device") {
    const Handle kernel = test_kernel("add_one", second);
    const Handle there = make_buffer({.device = second, .count = 4});
    refused(launch(kernel, shape(), {arg(device_buffer(4)), arg(1)}), GW_ERROR_INVALID_ARGUMENT, "device");
    refused(launch(kernel, shape(), {arg(there), arg(1)}, make_stream()), GW_ERROR_INVALID_ARGUMENT,
            "device");
    refused(gw_event_record(make(gw_event_create, second, 0), make_stream()), GW_ERROR_INVALID_ARGUMENT,
            "device");
  }
  SECTION("a fault on one device spares the other") {
    ok(launch(test_kernel("fault", second), shape(), {}));
    refused(gw_device_wait(second), GW_ERROR_DEVICE_LOST, "fault");
    CHECK(download<int32_t>(buffer_of(Ints{3})) == Ints{3});
  }
}

TEST_CASE("the host device can present two devices") {
  run_child("two host devices", {"GANGWAY_DEVICE=host", "GANGWAY_HOST_DEVICES=2"});
}

TEST_CASE("print why there is no device", "[.child]") {
  int32_t count = 0;
  REQUIRE(gw_device_get_count(&count) != GW_OK);
  WARN(gw_error_get_message());
}

TEST_CASE("a choice of device that makes no sense is refused by name") {
  for (const std::string choice : {"gpu", "cuda:", "cuda:x", "cuda:-1", "cuda:0x", "host:1"}) {
    CHECK(
        mentions(run_child("print why there is no device", {"GANGWAY_DEVICE=" + choice}), "GANGWAY_DEVICE"));
  }
  for (const std::string count : {"0", "two", "-1"}) {
    CHECK(mentions(
        run_child("print why there is no device", {"GANGWAY_DEVICE=host", "GANGWAY_HOST_DEVICES=" + count}),
        "GANGWAY_HOST_DEVICES"));
  }
}
