// Accounting, limits, pools and abandoned objects.
#include "common.hpp"

using namespace support;

namespace {

constexpr std::array kinds{GW_MEMORY_DEVICE, GW_MEMORY_PINNED, GW_MEMORY_ARRAY};

/// Allocates `size` bytes, a multiple of 1024, of any kind.
gw_status allocate(gw_memory memory, uint64_t size, gw_handle* handle) {
  const gw_array_desc array{sizeof array, 0, 1024, size / 1024, 0, GW_FORMAT_UINT8, 1};
  const gw_buffer_desc buffer{.struct_size = sizeof buffer, .memory = memory, .count = size};
  return memory == GW_MEMORY_ARRAY ? gw_array_create(&array, handle) : gw_buffer_create(&buffer, handle);
}

void trim() { ok(gw_memory_trim(current_device())); }

/// Starts a test with empty pools, and puts the limit and the cap back after it.
class Pool {
 public:
  explicit Pool(gw_memory memory) : memory_(memory), start_((trim(), stats(memory))) {}
  ~Pool() {
    gw_memory_set_limit(device_, memory_, start_.limit);
    gw_memory_set_pool_cap(device_, memory_, start_.pool_cap);
  }

  Handle take(uint64_t size) const { return make(allocate, memory_, size); }
  uint64_t growth(uint64_t gw_memory_stats::* counter) const {
    return stats(memory_).*counter - start_.*counter;
  }
  void allow(uint64_t size) const { ok(gw_memory_set_limit(device_, memory_, start_.live_bytes + size)); }

 private:
  gw_device device_ = current_device();
  gw_memory memory_;
  gw_memory_stats start_;
};

using Stats = gw_memory_stats;

}  // namespace

TEST_CASE("the counters follow one allocation through its life") {
  for (const gw_memory memory : kinds) {
    CAPTURE(memory);
    const Pool pool(memory);
    Handle handle = pool.take(3 * MiB);
    const Bytes values(4000);
    for (int i = 0; i < 100; ++i) ok(copy(object(handle), host(values), bytes(1000, 4)));
    CHECK(pool.growth(&Stats::live_count) == 1);
    CHECK(pool.growth(&Stats::live_bytes) == 3 * MiB);
    CHECK(stats(memory).peak_bytes >= stats(memory).live_bytes);

    handle.reset();
    CHECK(pool.growth(&Stats::live_bytes) == 0);
    CHECK(stats(memory).pooled_bytes >= 3 * MiB);
    trim();
    CHECK(pool.growth(&Stats::reserved_bytes) == 0);
    CHECK(stats(memory).pooled_bytes == 0);
    CHECK(pool.growth(&Stats::driver_allocations) == 1);
    CHECK(pool.growth(&Stats::driver_frees) == 1);
  }
}

TEST_CASE("a warm pool makes no driver allocation") {
  for (const gw_memory memory : kinds) {
    CAPTURE(memory);
    const Pool pool(memory);
    for (int i = 0; i < 200; ++i) pool.take(64 * KiB);
    CHECK(pool.growth(&Stats::driver_allocations) == 1);
  }
}

TEST_CASE("memory that work or a raw value touched returns to the pool after a wait") {
  const Pool pool(GW_MEMORY_DEVICE);
  const Handle kernel = test_kernel("add_one");
  for (int i = 0; i < 100; ++i) {
    Handle buffer = pool.take(KiB);
    ok(launch(
        kernel, shape(),
        {i % 2 == 0 ? arg(buffer) : pointer(get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE)), arg(0)}));
    buffer.reset();
    ok(gw_device_wait(current_device()));
  }
  CHECK(pool.growth(&Stats::driver_allocations) <= 3);
}

TEST_CASE("a pool keeps no more than its cap") {
  for (const gw_memory memory : kinds) {
    CAPTURE(memory);
    const Pool pool(memory);
    ok(gw_memory_set_pool_cap(current_device(), memory, 5 * MiB));
    std::vector<Handle> handles(8);
    for (Handle& handle : handles) handle = pool.take(2 * MiB);
    handles.clear();
    CHECK(stats(memory).pooled_bytes == 4 * MiB);
    ok(gw_memory_set_pool_cap(current_device(), memory, 0));
    CHECK(stats(memory).pooled_bytes == 0);
  }
}

TEST_CASE("a large block wastes an eighth at most", "[large]") {
  const Pool pool(GW_MEMORY_DEVICE);
  // What the pool turns away is freed in the background, and counts as reserved until then.
  ok(gw_memory_set_pool_cap(current_device(), GW_MEMORY_DEVICE, 4 * GiB));
  for (const uint64_t size : {GiB + GiB / 10, GiB, 64 * MiB + 1, 33 * MiB}) {
    const Handle buffer = pool.take(size);
    CHECK(pool.growth(&Stats::reserved_bytes) - stats(GW_MEMORY_DEVICE).pooled_bytes <= size + size / 8);
  }
  trim();
  CHECK(pool.growth(&Stats::reserved_bytes) == 0);
}

TEST_CASE("past the limit, the error gives what was asked for and what is live") {
  for (const gw_memory memory : kinds) {
    CAPTURE(memory);
    const Pool pool(memory);
    pool.allow(16 * MiB);
    std::vector<Handle> handles(16);
    for (Handle& handle : handles) handle = pool.take(MiB);
    gw_handle extra = 0;
    refused(allocate(memory, MiB, &extra), {GW_ERROR_OUT_OF_MEMORY, 2}, "1048576");
    CHECK(mentions(gw_error_get_message(), std::to_string(stats(memory).live_bytes)));
    handles.resize(14);
    CHECK_NOTHROW(pool.take(2 * MiB));
  }
}

TEST_CASE("more than the device has is out of memory, and the device still works", "[provokes]") {
  gw_handle handle = 0;
  for (const gw_memory memory : {GW_MEMORY_DEVICE, GW_MEMORY_PINNED}) {
    refused(allocate(memory, 1024 * 1024 * GiB, &handle), {GW_ERROR_OUT_OF_MEMORY, 2});
    CHECK(allocate(memory, GW_ALL - 1, &handle) != GW_OK);
  }
  CHECK(download<int32_t>(buffer_of(Ints{3})) == Ints{3});
}

TEST_CASE("abandoned memory makes room under a limit") {
  for (const gw_memory memory : kinds) {
    CAPTURE(memory);
    const Pool pool(memory);
    pool.allow(4 * MiB);
    for (uint64_t i = 0; i < 1000; ++i) {
      const gw_handle handle = pool.take(MiB + i % 3 * KiB).release();
      ok(gw_handle_abandon(handle, GW_ABANDON_SPARE_IF_EXPOSED));
    }
    trim();
    CHECK(pool.growth(&Stats::live_count) == 0);
  }
}

TEST_CASE("an allocation waits for disposed memory rather than fail", "[stalls]") {
  const Handle stream = make_stream();
  const Pool pool(GW_MEMORY_DEVICE);
  pool.allow(MiB);
  Handle first = pool.take(MiB);
  Stall stall(stream);
  ok(fill(object(first), bytes(4), 0, stream));
  first.reset();
  CHECK(pool.growth(&Stats::pending_bytes) >= MiB);
  const auto releaser = release_soon(stall);
  CHECK_NOTHROW(pool.take(MiB));
}

TEST_CASE("an abandoned object whose raw value was read is spared until the last release") {
  const gw_device device = current_device();
  const Pool pool(GW_MEMORY_DEVICE);
  ok(gw_device_retain(device));
  ok(gw_device_retain(device));
  const gw_buffer buffer = buffer_of(Ints{1, 2}).release();
  const uint64_t address = get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE);
  ok(gw_handle_abandon(buffer, GW_ABANDON_SPARE_IF_EXPOSED));
  refused(gw_buffer_dispose(buffer), GW_ERROR_INVALID_HANDLE);
  ok(gw_device_release(device));
  trim();
  CHECK(pool.growth(&Stats::spared_bytes) == 8);
  CHECK(pool.growth(&Stats::live_bytes) == 8);
  Ints values(2);
  ok(copy(host(values), endpoint(GW_ENDPOINT_POINTER, address), bytes(8)));
  CHECK(values == Ints{1, 2});

  SECTION("or until an owner takes over") {
    const gw_buffer_desc desc{.struct_size = sizeof desc, .count = GW_ALL};
    make(gw_buffer_wrap, &desc, address, GW_OWN);
    trim();
    CHECK(pool.growth(&Stats::live_bytes) == 0);
  }
  SECTION("with no owner") {}
  ok(gw_device_release(device));
  trim();
  CHECK(pool.growth(&Stats::spared_bytes) == 0);
  CHECK(pool.growth(&Stats::live_bytes) == 0);
}

TEST_CASE("an object that is abandoned with a view out is kept for good") {
  const Pool pool(GW_MEMORY_PINNED);
  const gw_buffer buffer = pinned_buffer(4).release();
  auto* element = host_data<int32_t>(buffer);
  *element = 7;
  ok(gw_device_retain(current_device()));
  ok(gw_handle_abandon(buffer, GW_ABANDON_SPARE));
  ok(gw_device_release(current_device()));
  trim();
  upload(pinned_buffer(4), Ints{9});
  CHECK(pool.growth(&Stats::spared_bytes) == 4);
  CHECK(*element == 7);
}

TEST_CASE("one thread frees what another allocated") {
  const Pool pool(GW_MEMORY_DEVICE);
  Handle disposed = pool.take(64 * MiB);
  const gw_buffer abandoned = pool.take(64 * MiB).release();
  get(gw_buffer_get_pointer, abandoned, GW_SIDE_DEVICE);
  std::async(std::launch::async, [&] {
    disposed.reset();
    ok(gw_handle_abandon(abandoned, GW_ABANDON_FREE));
    trim();
  }).get();
  CHECK(pool.growth(&Stats::reserved_bytes) == 0);
  CHECK(pool.growth(&Stats::driver_frees) == 2);
}

TEST_CASE("while all memory is pending, every thread waits for it rather than fail", "[stalls]") {
  const Handle stream = make_stream();
  const Pool pool(GW_MEMORY_DEVICE);
  pool.allow(8 * MiB);
  Handle all = pool.take(8 * MiB);
  Stall stall(stream);
  ok(fill(object(all), bytes(4), 0, stream));
  all.reset();
  std::vector<std::future<Handle>> takers(4);
  for (auto& taker : takers) taker = std::async(std::launch::async, [&] { return pool.take(MiB); });
  const auto releaser = release_soon(stall);
  for (auto& taker : takers) CHECK_NOTHROW(taker.get());
}

TEST_CASE("a limit bounds what tiny allocations really hold") {
  const Pool pool(GW_MEMORY_PINNED);
  pool.allow(MiB);
  const gw_resident_desc three_floats{sizeof three_floats, 0, 3, 4};
  std::vector<Handle> residents;
  for (gw_resident resident = 0; gw_resident_create(&three_floats, &resident) == GW_OK;)
    residents.emplace_back(resident);
  CHECK(mentions(gw_error_get_message(), "limit"));
  CHECK(residents.size() >= 4000);
  CHECK(pool.growth(&Stats::reserved_bytes) == 256 * residents.size());
  CHECK(pool.growth(&Stats::reserved_bytes) <= MiB + MiB / 4);
}

TEST_CASE("a pinned address is good again once its block has been reused") {
  const Pool pool(GW_MEMORY_PINNED);
  const Handle buffer = device_buffer(4);
  const uint64_t address = get(gw_buffer_get_pointer, pinned_buffer(4), GW_SIDE_HOST);
  ok(gw_device_wait(current_device()));
  refused(copy(object(buffer), endpoint(GW_ENDPOINT_HOST, address, 4), bytes(4)), GW_ERROR_INVALID_HANDLE);
  const Handle reused = pinned_buffer(4);
  auto* element = host_data<int32_t>(reused);
  REQUIRE(reinterpret_cast<uint64_t>(element) == address);
  *element = 7;
  ok(copy(object(buffer), host(element, 4), bytes(4)));
  CHECK(download<int32_t>(buffer) == Ints{7});
}

TEST_CASE("a pointer finds the borrowed buffer that reaches furthest") {
  if (on_gpu()) SKIP("a GPU's driver knows the whole allocation");
  Bytes memory = random_bytes(4096);
  const auto start = reinterpret_cast<uint64_t>(memory.data());
  const std::vector<std::pair<uint64_t, uint64_t>> ranges{{3000, 8}, {100, 50},  {120, 40}, {150, 60},
                                                          {90, 600}, {700, 600}, {60, 1}};
  std::vector<Handle> buffers;
  for (const auto& [first, count] : ranges) {
    const gw_buffer_desc desc{.struct_size = sizeof desc, .count = count};
    buffers.push_back(make(gw_buffer_wrap, &desc, start + first, GW_BORROW));
  }
  for (uint64_t at = 0; at < memory.size(); at += 5) {
    uint64_t reach = 0;
    for (const auto& [first, count] : ranges) {
      if (at - first < count) reach = std::max(reach, first + count - at);
    }
    CAPTURE(at, reach);
    Bytes back(memory.size());
    const gw_endpoint from = endpoint(GW_ENDPOINT_POINTER, start + at);
    if (reach > 0) CHECK(copy(host(back), from, bytes(reach)) == GW_OK);
    CHECK(copy(host(back), from, bytes(reach + 1)) != GW_OK);
  }
}

TEST_CASE("a forgotten object is spared by its kind, and by the views that it gave out") {
  const Pool pool(GW_MEMORY_PINNED);
  const auto spared_of = [&](Handle object) {
    const uint64_t before = pool.growth(&Stats::spared_bytes);
    ok(gw_handle_abandon(object.release(), GW_ABANDON_FORGOTTEN));
    return pool.growth(&Stats::spared_bytes) - before;
  };
  const auto resident_with = [](uint32_t access) {
    Handle resident = make_resident({.count = 8});
    get(gw_resident_access, resident, 0, 1, access);
    return resident;
  };
  ok(gw_device_retain(current_device()));
  CHECK(spared_of(pinned_buffer(4)) == 0);
  CHECK(spared_of(resident_with(GW_ACCESS_READ | GW_ACCESS_KEEP)) == 0);
  CHECK(spared_of(resident_with(GW_ACCESS_READ | GW_ACCESS_KEEP | GW_ACCESS_UNCOUNTED)) == 8);
  Handle exposed = pinned_buffer(4);
  get(gw_buffer_get_pointer, exposed, GW_SIDE_HOST);
  CHECK(spared_of(Handle(exposed.release())) == 4);
  ok(gw_device_release(current_device()));
  CHECK(pool.growth(&Stats::spared_bytes) == 8);
}
