// Handles, devices and buffers.
#include <atomic>
#include <cstring>

#include "common.hpp"

using namespace support;

namespace {

gw_status wrap(gw_buffer_desc desc, uint64_t address, gw_buffer* buffer, gw_ownership ownership = GW_BORROW) {
  desc.struct_size = sizeof desc;
  return gw_buffer_wrap(&desc, address, ownership, buffer);
}

Handle wrapped(const gw_buffer_desc& desc, uint64_t address, gw_ownership ownership = GW_BORROW) {
  gw_buffer buffer = 0;
  ok(wrap(desc, address, &buffer, ownership));
  return Handle(buffer);
}

uint64_t device_pointer(gw_buffer buffer) { return get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE); }

}  // namespace

TEST_CASE("a stale handle never reaches the object that took its place") {
  const gw_buffer stale = buffer_of(Ints{1, 2}).reset();
  const Ints nines{9, 9};
  for (int round = 0; round < 300; ++round) {
    const Handle fresh = buffer_of(Ints{3, round});
    refused(gw_buffer_dispose(stale), GW_ERROR_INVALID_HANDLE, "disposed");
    refused(copy(object(stale), host(nines), bytes(8)), GW_ERROR_INVALID_HANDLE);
    REQUIRE(download<int32_t>(fresh) == Ints{3, round});
  }
}

TEST_CASE("an object lives until its last handle is disposed") {
  const uint64_t before = stats(GW_MEMORY_DEVICE).live_count;
  Handle first = buffer_of(Ints{4, 5});
  Handle second = make(gw_handle_duplicate, first);
  CHECK(gw_handle{second} != gw_handle{first});
  CHECK(get(gw_handle_get_kind, second) == GW_KIND_BUFFER);
  first.reset();
  CHECK(download<int32_t>(second) == Ints{4, 5});
  CHECK(stats(GW_MEMORY_DEVICE).live_count == before + 1);
  second.reset();
  CHECK(stats(GW_MEMORY_DEVICE).live_count == before);
}

TEST_CASE("an error belongs to its thread and outlasts calls that succeed") {
  refused(gw_buffer_dispose(0), GW_ERROR_INVALID_HANDLE);
  const std::string message = gw_error_get_message();
  std::string at_start;
  std::thread([&] {
    at_start = gw_error_get_message();
    gw_device_get_count(nullptr);
  }).join();
  device_buffer(1);
  CHECK(at_start.empty());
  CHECK(gw_error_get_message() == message);
}

TEST_CASE("messages name an object by its label, as plain text") {
  const Handle buffer = device_buffer(4);
  ok(gw_handle_set_label(buffer, "wéights {0} %s"));
  refused(fill(object(buffer), bytes(8), 0), outside_device_memory, "wéights {0} %s");
}

TEST_CASE("settings read back, and refuse values outside their range") {
  const ScopedSetting three(GW_SETTING_COPY_THREADS, 3);
  refused(gw_setting_set(GW_SETTING_COPY_THREADS, 17), GW_ERROR_INVALID_ARGUMENT, "17");
  refused(gw_setting_set(GW_SETTING_COPY_KERNELS, 2), GW_ERROR_INVALID_ARGUMENT, "2");
  CHECK(get(gw_setting_get, GW_SETTING_COPY_THREADS) == 3);
  CHECK(get(gw_setting_get, GW_SETTING_COPY_KERNELS) == 1);
}

TEST_CASE("a device describes itself") {
  const gw_device device = current_device();
  const gw_device_info info = get(gw_device_get_info, device);
  CHECK(get(gw_device_get, info.ordinal) == device);
  CHECK(get(gw_handle_duplicate, device) == device);
  CHECK(info.driver_version >= 12000);
  CHECK(get(gw_device_get_compiler_version, device) >= 12000);
  CHECK(get(gw_device_get_free_memory, device) > 0);
  CHECK(get(gw_device_get_free_memory, device) <= info.total_memory);
  CHECK(std::strlen(get(gw_device_get_name, device)) > 0);
  CHECK(get(gw_device_get_raw, device) != 0);
  CHECK(get(gw_device_get_attribute, device, GW_ATTRIBUTE_WARP_SIZE) == 32);
  CHECK(get(gw_device_get_attribute, device, GW_ATTRIBUTE_MAX_THREADS_PER_BLOCK) == 1024);

  gw_device none = 0;
  gw_device_get(get(gw_device_get_count), &none);
  CHECK(gw_error_get_cuda_result() == 101);
  CHECK(none == 0);
}

TEST_CASE("pushes and pops of the current device must balance") {
  const gw_device device = current_device();
  const auto statuses =
      std::async(std::launch::async, [&] {
        return std::vector{gw_device_push_current(device), gw_device_push_current(device),
                           gw_device_pop_current(), gw_device_pop_current(), gw_device_pop_current()};
      }).get();
  CHECK(statuses == std::vector{GW_OK, GW_OK, GW_OK, GW_OK, GW_ERROR_INVALID_ARGUMENT});
}

TEST_CASE("releasing a device frees no live object") {
  const gw_device device = current_device();
  ok(gw_device_retain(device));
  const Handle buffer = buffer_of(Ints{8});
  ok(gw_device_release(device));
  CHECK(download<int32_t>(buffer) == Ints{8});
  refused(gw_device_release(device), GW_ERROR_INVALID_ARGUMENT);
}

TEST_CASE("a buffer describes itself") {
  for (const gw_memory memory : {GW_MEMORY_DEVICE, GW_MEMORY_PINNED}) {
    const gw_buffer_info info =
        get(gw_buffer_get_info, make_buffer({.memory = memory, .count = 7, .element_size = 12}));
    CHECK(info.device == current_device());
    CHECK(info.memory == memory);
    CHECK(info.ownership == GW_OWN);
    CHECK(std::vector{info.count, info.element_size, info.rows, info.pitch, info.bytes} ==
          std::vector<uint64_t>{7, 12, 0, 0, 84});
  }
}

TEST_CASE("a zeroed buffer is zero even when its block was used before") {
  for (const gw_memory memory : {GW_MEMORY_DEVICE, GW_MEMORY_PINNED}) {
    for (const uint64_t size : {uint64_t{1}, 4 * KiB + 1, 3 * MiB}) {
      upload(make_buffer({.memory = memory, .count = size}), Bytes(size, 0xff));
      const Handle zeroed = make_buffer({.memory = memory, .flags = GW_BUFFER_ZEROED, .count = size});
      CHECK(same(download<uint8_t>(zeroed), Bytes(size)));
    }
  }
}

TEST_CASE("empty buffers work") {
  for (const gw_memory memory : {GW_MEMORY_DEVICE, GW_MEMORY_PINNED}) {
    const Handle empty = make_buffer({.memory = memory, .flags = GW_BUFFER_ZEROED, .element_size = 4});
    CHECK(device_pointer(empty) == 0);
    upload(empty, Ints{});
    CHECK(download<int32_t>(empty).empty());
    ok(fill(object(empty), whole(GW_EXTENT_DESTINATION), 1));
    ok(launch(test_kernel("add_one"), shape(), {arg(empty), arg(0)}));
    refused(fill(object(empty), bytes(4), 1), GW_ERROR_OUT_OF_RANGE);
  }
}

TEST_CASE("a pitched buffer takes any element size and a pitch that textures accept") {
  const auto alignment = get(gw_device_get_attribute, current_device(), GW_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT);
  for (const uint64_t element_size : {1, 3, 4, 12, 24}) {
    const Handle buffer = make_buffer({.count = 37, .element_size = element_size, .rows = 5});
    const gw_buffer_info info = get(gw_buffer_get_info, buffer);
    CHECK(info.pitch >= 37 * element_size);
    CHECK(info.pitch % alignment == 0);
    CHECK(info.bytes == 5 * info.pitch);
    const Bytes values = random_bytes(37 * element_size * 5);
    upload(buffer, values);
    CHECK(download<uint8_t>(buffer) == values);

    Bytes second_row(37 * element_size);
    ok(copy(host(second_row), endpoint(GW_ENDPOINT_POINTER, device_pointer(buffer) + info.pitch),
            bytes(second_row.size())));
    CHECK(std::memcmp(second_row.data(), &values[second_row.size()], second_row.size()) == 0);
  }
  const gw_buffer_desc narrow{.struct_size = sizeof narrow, .count = 10, .rows = 2, .pitch = 9};
  gw_buffer buffer = 0;
  refused(gw_buffer_create(&narrow, &buffer), GW_ERROR_INVALID_ARGUMENT, "pitch");
}

TEST_CASE("a size that overflows is refused before any allocation") {
  const uint64_t before = stats(GW_MEMORY_DEVICE).driver_allocations;
  const gw_buffer_desc desc{.struct_size = sizeof desc, .count = uint64_t{1} << 62U, .element_size = 8};
  gw_buffer buffer = 0;
  refused(gw_buffer_create(&desc, &buffer), GW_ERROR_INVALID_ARGUMENT, "4611686018427387904");
  CHECK(stats(GW_MEMORY_DEVICE).driver_allocations == before);
}

TEST_CASE("host and kernels share a pinned buffer") {
  const Handle pinned = make_buffer({.memory = GW_MEMORY_PINNED, .count = 3, .element_size = 4});
  const gw_view view = get(gw_buffer_get_view, pinned);
  CHECK(view.count == 3);
  CHECK(view.dirty == 0);
  CHECK(view.data == get(gw_buffer_get_pointer, pinned, GW_SIDE_HOST));
  CHECK(get(gw_buffer_access, pinned, 2, 1, GW_ACCESS_READ) == view.data + 8);
  CHECK(std::atomic_ref(*reinterpret_cast<uint32_t*>(view.state)) == (GW_ACCESS_READ | GW_ACCESS_WRITE));

  host_data<int32_t>(pinned)[2] = 41;
  ok(launch(test_kernel("add_one"), threads(3), {arg(pinned), arg(3)}));
  CHECK(host_data<int32_t>(pinned)[2] == 42);

  uint64_t address = 0;
  refused(gw_buffer_access(pinned, 2, 2, GW_ACCESS_READ, &address), outside_host_memory);
}

TEST_CASE("device memory has no host address") {
  const Handle buffer = device_buffer(4);
  gw_view view = GW_INIT(gw_view);
  uint64_t address = 0;
  refused(gw_buffer_get_view(buffer, &view), GW_ERROR_INVALID_ARGUMENT);
  refused(gw_buffer_access(buffer, 0, 1, GW_ACCESS_READ, &address), GW_ERROR_INVALID_ARGUMENT);
  refused(gw_buffer_get_pointer(buffer, GW_SIDE_HOST, &address), GW_ERROR_INVALID_ARGUMENT);
}

TEST_CASE("a copy through a pointer and an offset is checked against its allocation") {
  Handle buffer = buffer_of(Ints{0, 1, 2, 3});
  const gw_endpoint third = endpoint(GW_ENDPOINT_POINTER, device_pointer(buffer) + 8);
  Ints values{-1, -1, -1};
  refused(copy(host(values), third, bytes(12)), outside_device_memory);
  CHECK(values == Ints{-1, -1, -1});
  ok(copy(host(values), third, bytes(8)));
  CHECK(values == Ints{2, 3, -1});

  buffer.reset();
  CHECK(copy(host(values), third, bytes(4)) != GW_OK);
  CHECK(values == Ints{2, 3, -1});
}

TEST_CASE("wrapping Gangway's own pointer shares the allocation and its size") {
  const uint64_t before = stats(GW_MEMORY_DEVICE).live_count;
  Handle buffer = buffer_of(Ints{0, 1, 2, 3});
  const uint64_t second = device_pointer(buffer) + 4;
  gw_buffer too_long = 0;
  refused(wrap({.count = 4, .element_size = 4}, second, &too_long), GW_ERROR_OUT_OF_RANGE);

  Handle tail = wrapped({.count = GW_ALL, .element_size = 4}, second);
  buffer.reset();
  const Handle other = buffer_of(Ints{9, 9, 9, 9});
  CHECK(download<int32_t>(tail) == Ints{1, 2, 3});
  tail.reset();
  CHECK(stats(GW_MEMORY_DEVICE).live_count == before + 1);
}

TEST_CASE("two owners of one pointer free it once") {
  const uint64_t before = stats(GW_MEMORY_DEVICE).live_count;
  Handle buffer = buffer_of(Ints{6});
  Handle owner = wrapped({.count = 4}, device_pointer(buffer), GW_OWN);
  owner.reset();
  CHECK(download<int32_t>(buffer) == Ints{6});
  buffer.reset();
  CHECK(stats(GW_MEMORY_DEVICE).live_count == before);
}

TEST_CASE("registered memory is pinned until its buffer is disposed") {
  Ints values(1000, 1);
  const auto address = reinterpret_cast<uint64_t>(values.data());
  const gw_buffer_desc desc{
      .memory = GW_MEMORY_PINNED, .flags = GW_BUFFER_REGISTER, .count = values.size(), .element_size = 4};
  for (int32_t round = 2; round <= 3; ++round) {
    Handle registered = wrapped(desc, address);
    CHECK(get(gw_buffer_get_info, registered).ownership == GW_BORROW);
    ok(launch(test_kernel("add_one"), threads(1000), {arg(registered), arg(1000)}));
    registered.reset();
    CHECK(same(values, Ints(1000, round)));
  }
}

TEST_CASE("memory can be registered again after a disposal that raced with a lookup of it", "[provokes]") {
  Ints values(1000);
  const auto address = reinterpret_cast<uint64_t>(values.data());
  const gw_buffer_desc desc{.struct_size = sizeof desc,
                            .memory = GW_MEMORY_PINNED,
                            .flags = GW_BUFFER_REGISTER,
                            .count = values.size(),
                            .element_size = 4};
  const auto registers = [&] {
    gw_buffer again = 0;
    return gw_buffer_wrap(&desc, address, GW_BORROW, &again) == GW_OK && gw_buffer_dispose(again) == GW_OK;
  };
  for (int round = 0; round < 100; ++round) {
    Handle registered = wrapped(desc, address);
    std::atomic<bool> disposed = false;
    auto disposing = std::async(std::launch::async, [&] {
      registered.reset();
      disposed = true;
    });
    while (!disposed) registers();
    disposing.get();
    // Another thread does the unlocking that was put off, and a call waits for that only briefly.
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    bool unlocked = false;
    while (!unlocked && std::chrono::steady_clock::now() < end) unlocked = registers();
    REQUIRE(unlocked);
  }
}

TEST_CASE("the host device takes foreign memory only as a buffer with a count") {
  if (on_gpu()) SKIP("a GPU cannot reach ordinary memory");
  Ints foreign{1, 2};
  const auto address = reinterpret_cast<uint64_t>(foreign.data());
  gw_buffer buffer = 0;
  CHECK(wrap({.count = GW_ALL}, address, &buffer) != GW_OK);
  CHECK(fill(endpoint(GW_ENDPOINT_POINTER, address), bytes(4), 0) != GW_OK);
  ok(fill(object(wrapped({.count = 4}, address)), bytes(4), 7));
  CHECK(foreign == Ints{7, 2});
}
