// Races, and a soak whose length GANGWAY_SOAK_SECONDS sets.
#include <atomic>
#include <functional>
#include <latch>
#include <random>

#include "common.hpp"

using namespace support;

namespace {

/// Runs `work` on each of `count` new threads, from the same moment. Rethrows what they throw.
void together(int count, const std::function<void(int)>& work) {
  std::latch start(count);
  std::vector<std::future<void>> results;
  results.reserve(count);
  for (int index = 0; index < count; ++index) {
    results.push_back(std::async(std::launch::async, [&, index] {
      start.arrive_and_wait();
      work(index);
    }));
  }
  for (auto& result : results) result.get();
}

void ok_or_disposed(gw_status status, Where where = Where::current()) {
  if (status != GW_ERROR_INVALID_HANDLE) ok(status, where);
}

std::vector<uint64_t> held_memory() {
  ok(gw_memory_trim(current_device()));
  std::vector<uint64_t> held;
  for (const gw_memory memory : {GW_MEMORY_DEVICE, GW_MEMORY_PINNED, GW_MEMORY_ARRAY}) {
    held.push_back(stats(memory).reserved_bytes);
  }
  return held;
}

/// One piece of work of a random kind and size, with its result checked.
void mixed_work(std::mt19937& random, gw_kernel add_one, gw_stream shared_stream) {
  const uint64_t count = 1 + random() % (random() % 16 == 0 ? MiB : 4 * KiB);
  const auto value = static_cast<int32_t>(random() % 1000);
  const Handle own_stream = make_stream(random() % 2);
  const gw_stream stream = std::array<gw_stream, 3>{0, own_stream, shared_stream}[random() % 3];
  Ints values(count, value);
  Handle memory;
  switch (random() % 4) {
    case 0: {
      memory =
          make_resident({.count = count, .element_size = 4, .flags = static_cast<uint32_t>(random() % 2)});
      ok(gw_resident_set(memory, 0, count, values.data()));
      ok(launch(add_one, threads(count), {arg(memory), arg(count)}, stream));
      ok(gw_resident_get(memory, 0, count, values.data()));
      expect(values == Ints(count, value + 1));
      break;
    }
    case 1: {
      const Bytes texels = random_bytes((1 + count / 64) * 64 * 4, random());
      memory = float_array(8, 8, 1 + count / 64 % 2048);
      const Handle surface = make(gw_surface_create, memory);
      ok(copy(object(memory), object(buffer_of(texels)), whole(GW_EXTENT_DESTINATION), stream));
      const Bytes back = download<uint8_t>(memory);
      expect(std::equal(back.begin(), back.end(), texels.begin()));
      break;
    }
    default: {
      memory = make_buffer({.memory = static_cast<gw_memory>(random() % 2), .count = count * 4});
      const gw_argument target =
          random() % 2 == 0 ? arg(memory) : pointer(get(gw_buffer_get_pointer, memory, GW_SIDE_DEVICE));
      ok(copy(object(memory), host(values), whole(GW_EXTENT_SOURCE), stream));
      ok(launch(add_one, threads(count), {target, arg(count)}, stream));
      expect(download<int32_t>(memory) == Ints(count, value + 1));
      ok(fill(object(memory), bytes(count * 4), -1, stream));  // Spoils whoever gets the block too early.
    }
  }
  if (random() % 4 == 0) ok(gw_handle_abandon(memory.release(), GW_ABANDON_FREE));
  if (random() % 64 == 0) ok(gw_memory_trim(current_device()));
}

}  // namespace

TEST_CASE("new threads work with no set-up call") {
  std::vector<Handle> buffers;
  buffers.reserve(8);
  for (int index = 0; index < 8; ++index) buffers.push_back(buffer_of(Ints(MiB, index)));
  CHECK_NOTHROW(
      together(8, [&](int index) { expect(download<int32_t>(buffers[index]) == Ints(MiB, index)); }));
}

TEST_CASE("of several disposals at once, one succeeds") {
  for (int round = 0; round < 200; ++round) {
    const gw_buffer buffer = device_buffer(4).release();
    std::atomic<int> successes = 0;
    together(3, [&](int index) {
      const gw_status status =
          index == 0 ? gw_handle_abandon(buffer, GW_ABANDON_FREE) : gw_buffer_dispose(buffer);
      ok_or_disposed(status);
      if (status == GW_OK) ++successes;
    });
    REQUIRE(successes == 1);
  }
}

TEST_CASE("disposal during a copy or a launch gives the right data or an error") {
  const Handle kernel = test_kernel("add_one");
  const std::vector<uint64_t> before = held_memory();
  for (uint64_t round = 0; round < 150; ++round) {
    const Ints sevens(round % 10 == 0 ? MiB : 64, 7);
    const gw_buffer buffer = buffer_of(sevens).release();
    const gw_resident resident = make_resident({.count = 64, .element_size = 4}).release();
    const gw_array array = float_array(8, 8).release();
    const gw_stream stream = make_stream().release();
    const gw_kernel doomed_kernel = get(gw_handle_duplicate, kernel);
    std::vector<gw_handle> doomed{buffer, resident, array, stream, doomed_kernel};
    std::rotate(doomed.begin(), doomed.begin() + static_cast<int>(round % 5), doomed.end());

    together(4, [&](int role) {
      Ints values(sevens.size());
      for (const gw_handle handle : doomed) {
        if (role == 0) {
          std::this_thread::yield();
          ok(dispose(handle));
          buffer_of(Ints(sevens.size(), 9));
        } else if (role == 1) {
          const gw_status status = copy(host(values), object(buffer), whole(GW_EXTENT_SOURCE), stream);
          ok_or_disposed(status);
          expect(status != GW_OK || values == sevens);
        } else if (role == 2) {
          ok_or_disposed(
              launch(doomed_kernel, threads(64), {{GW_ARGUMENT_OBJECT, 0, resident}, arg(64)}, stream));
          ok_or_disposed(gw_resident_get(resident, 0, 64, values.data()));
        } else {
          ok_or_disposed(copy(object(array), object(buffer), whole(GW_EXTENT_DESTINATION)));
          gw_surface surface = 0;
          ok_or_disposed(gw_surface_create(array, &surface));
          const Handle owner(surface);
        }
      }
    });
  }
  CHECK(held_memory() == before);
}

TEST_CASE("mixed work on eight threads shows no wrong byte and no growth", "[soak]") {
  const char* setting = std::getenv("GANGWAY_SOAK_SECONDS");
  const std::chrono::duration<double> length(setting == nullptr ? 2 : std::stod(setting));
  const Handle add_one = test_kernel("add_one");
  const Handle shared_stream = make_stream();
  const auto heap_after_half = [&](uint32_t seed) {
    const auto end = std::chrono::steady_clock::now() + length / 2;
    together(8, [&](int index) {
      std::mt19937 random(seed + index);
      do mixed_work(random, add_one, shared_stream);
      while (std::chrono::steady_clock::now() < end);
    });
    ok(gw_memory_trim(current_device()));
    return heap_bytes();
  };

  const std::vector<uint64_t> before = held_memory();
  const uint64_t warm_heap = heap_after_half(100);
  CHECK(heap_after_half(200) < warm_heap + 2 * MiB);
  CHECK(held_memory() == before);
}
