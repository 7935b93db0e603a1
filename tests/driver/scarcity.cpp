// A full device, and a system that pins no more memory.
#include "driver/other_library.hpp"

using namespace support;

namespace {

constexpr uint64_t mebibyte = 1 << 20;

uint64_t driver_free_memory() {
  size_t available = 0;
  size_t total = 0;
  succeeds(CU(MemGetInfo, 3020)(&available, &total));
  return available;
}

/// Takes what is left of the device, as another library might.
void fill_device() {
  if (fake_driver != nullptr) fake_driver->device_memory = fake_driver->used_memory();
  CUdeviceptr address = 0;
  for (size_t size = size_t{1} << 38U; size >= 512; size /= 2) {
    while (CU(MemAlloc, 3020)(&address, size) == CUDA_SUCCESS) {
    }
  }
}

/// Copies and fills that would each like a stream, a lane or a temporary.
void work_without_room(const std::function<void()>& take_room) {
  const Bytes values = random_bytes(5 * mebibyte);
  const Handle buffer = device_buffer(values.size());
  const Handle array = float_array(1024, 1280);
  const Handle stream = make_stream();
  take_room();
  for (const gw_stream queue : {gw_stream{0}, gw_stream{stream}}) {
    for (const uint64_t size : {uint64_t{1024}, uint64_t{65536}, mebibyte, values.size()}) {
      Bytes back(size);
      ok(copy(object(buffer), host(values), bytes(size), queue));
      ok(copy(host(back), object(buffer), bytes(size), queue));
      expect(std::equal(back.begin(), back.end(), values.begin()));
    }
    ok(copy(at(object(buffer), 1), object(buffer), bytes(values.size() - 1), queue));
    expect(std::equal(values.begin(), values.end() - 1, download<uint8_t>(buffer).begin() + 1));
    ok(fill(object(array), whole(GW_EXTENT_DESTINATION), 1.5F, queue));
    expect(download<float>(array) == std::vector(values.size() / 4, 1.5F));
    ok(fill(object(buffer), whole(GW_EXTENT_DESTINATION), 2.5, queue));
    expect(download<double>(buffer) == std::vector(values.size() / 8, 2.5));
  }
}

}  // namespace

TEST_CASE("nearly all of the free memory can be had in one block", "[alone]") {
  on_both_drivers([] {
    if (fake_driver != nullptr) fake_driver->device_memory = 139 * mebibyte;
    const uint64_t size = driver_free_memory() / 139 * 135;
    // Above the pool's cap no size is rounded up; below it, the exact size is the last resort.
    for (const uint64_t cap : {uint64_t{0}, uint64_t{GW_ALL}}) {
      ok(gw_memory_set_pool_cap(0, GW_MEMORY_DEVICE, cap));
      Handle buffer = device_buffer(size);
      expect(stats(GW_MEMORY_DEVICE).reserved_bytes < size + 512);
      buffer.reset();
      ok(gw_memory_trim(0));
    }
  });
}

TEST_CASE("memory past the cap is back with the driver when its disposal returns", "[alone]") {
  on_both_drivers([] {
    ok(gw_memory_set_pool_cap(0, GW_MEMORY_DEVICE, 16 * mebibyte));
    for (const bool exposed : {false, true}) {
      Handle buffer = device_buffer(256 * mebibyte);
      if (exposed) get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE);
      const uint64_t before = driver_free_memory();
      buffer.reset();
      // A loaded machine may outlast the disposal's patience, but no further call is needed.
      for (int nap = 0; nap < 1000 && driver_free_memory() < before + 256 * mebibyte; ++nap) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
      }
      expect(driver_free_memory() >= before + 256 * mebibyte);
    }
  });
}

TEST_CASE("streams that come and go hold no device memory", "[alone]") {
  on_both_drivers([] {
    const Handle buffer = buffer_of(Ints{1});
    const auto free_after = [&](int rounds) {
      for (int round = 0; round < rounds; ++round) {
        const Handle stream = make_stream(0);
        ok(launch(move_kernel(), shape(), {arg(buffer), arg(buffer), arg(0)}, stream));
      }
      return driver_free_memory();
    };
    const uint64_t after_few = free_after(200);
    expect(free_after(2000) + 64 * mebibyte > after_few);
  });
}

TEST_CASE("on a full device, copies and fills take a slower way", "[alone]") {
  on_both_drivers([] { work_without_room(fill_device); });
}

TEST_CASE("where pinning is refused, copies and resident arrays take a slower way") {
  on_fake_driver([] {
    work_without_room([] { fake_driver->pinnable_memory = 0; });
    const Handle stream = make_stream();
    for (const uint64_t count : {3, 1 << 20}) {
      const Handle from = make_resident({.count = count, .element_size = 4});
      const Handle to = make_resident({.count = count, .element_size = 4});
      Ints values(count, 7);
      ok(gw_resident_set(from, 0, count, values.data()));
      ok(launch(move_kernel(), shape(), {arg(to), read_only(from), arg(count - 1)}, stream));
      ok(gw_resident_get(to, 0, count, values.data()));
      expect(values.front() == 7 && values.back() == 0);
    }

    // What a kernel must reach in place has no slower way.
    gw_handle handle = 0;
    const gw_resident_desc zero_copy{sizeof zero_copy, 0, 3, 4, GW_RESIDENT_ZERO_COPY};
    expect(gw_resident_create(&zero_copy, &handle) == GW_ERROR_OUT_OF_MEMORY);
  });
}

TEST_CASE("small copies pin a temporary once, and none if no pool would keep it") {
  for (const bool pooling : {true, false}) {
    on_fake_driver([pooling] {
      if (!pooling) ok(gw_memory_set_pool_cap(0, GW_MEMORY_PINNED, 0));
      const Bytes values = random_bytes(40'000);
      const Handle buffer = buffer_of(values);
      const int objects = fake_driver->live_objects();
      const auto calls_of_download = [&] {
        const int before = fake_driver->calls;
        expect(download<uint8_t>(buffer) == values);
        return fake_driver->calls - before;
      };
      const int first = calls_of_download();
      for (int turn = 0; turn < 60; ++turn) expect((calls_of_download() < first) == pooling);
      expect(fake_driver->live_objects() == objects + (pooling ? 1 : 0));
    });
  }
}

TEST_CASE("small blocks whose pointers were read share a fence, and a large one has its own") {
  on_fake_driver([] {
    const auto use_block = [](uint64_t size) {
      get(gw_buffer_get_pointer, device_buffer(size), GW_SIDE_DEVICE);
    };
    constexpr int rounds = 300;
    for (int round = 0; round < rounds; ++round) use_block(mebibyte);
    expect(fake_driver->fences > 0 && fake_driver->fences <= rounds / 4);
    expect(stats(GW_MEMORY_DEVICE).driver_allocations <= 6);

    ok(gw_device_wait(current_device()));
    const int before = fake_driver->fences;
    use_block(16 * mebibyte);
    use_block(1);
    expect(fake_driver->fences == before + 1);
  });
}

TEST_CASE("small pinned blocks share slabs, which go back when they are empty") {
  on_fake_driver([] {
    const int before = fake_driver->live_objects();
    std::vector<Handle> residents(2000);
    for (Handle& resident : residents) resident = make_resident({.count = 3, .element_size = 4});
    expect(fake_driver->live_objects() == before + 2);
    expect(stats(GW_MEMORY_PINNED).reserved_bytes == 2000 * 256);
    residents.clear();
    ok(gw_memory_trim(0));
    expect(fake_driver->live_objects() == before);
  });
}
