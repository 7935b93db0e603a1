// Large copies of ordinary memory, which go through pinned chunks.
#include <algorithm>
#include <cstring>

#include "common.hpp"

using namespace support;

namespace {

/// Memory that moves whenever it is not held, as under a compacting collector.
class Moving {
 public:
  explicit Moving(Bytes initial) : content(std::move(initial)) {}

  gw_endpoint place() const {
    return endpoint(GW_ENDPOINT_MOVABLE, reinterpret_cast<uint64_t>(&movable_), content.size());
  }

  Bytes content;
  int acquired = 0;
  int written = 0;
  int refuse_from = 1000;
  bool held = false;
  bool misused = false;

 private:
  static void* acquire(void* context) {
    auto& self = *static_cast<Moving*>(context);
    self.misused |= self.held || std::this_thread::get_id() != self.thread_;
    if (self.acquired++ >= self.refuse_from) return nullptr;
    self.held = true;
    return self.content.data();
  }

  static void release(void* context, void* address, int32_t written) {
    auto& self = *static_cast<Moving*>(context);
    self.misused |=
        !self.held || address != self.content.data() || std::this_thread::get_id() != self.thread_;
    self.held = false;
    self.written += written;
    self.vacated_ = self.content;
    self.vacated_.swap(self.content);
    std::memset(self.vacated_.data(), 0xdd, self.vacated_.size());
  }

  Bytes vacated_;
  std::thread::id thread_ = std::this_thread::get_id();
  gw_movable movable_{sizeof(gw_movable), acquire, release, this};
};

/// Moves `size` bytes in and out at odd addresses, between guard bytes.
void check_round_trip(uint64_t size, gw_stream stream = 0) {
  CAPTURE(size);
  Bytes values = random_bytes(size + 2, size);
  const Handle buffer = device_buffer(size + 2);
  ok(fill(object(buffer), bytes(size + 2), uint8_t{0xaa}));
  ok(copy(at(object(buffer), 1), at(host(values), 1), bytes(size), stream));
  Bytes back(size + 2, 0xaa);
  ok(copy(at(host(back), 1), at(object(buffer), 1), bytes(size), stream));
  values.front() = values.back() = 0xaa;
  CHECK(same(back, values));
  CHECK(same(download<uint8_t>(buffer), values));
}

void skip_without_memory(uint64_t needed) {
  if (get(gw_device_get_free_memory, current_device()) < 2 * needed) SKIP("needs more device memory");
}

}  // namespace

TEST_CASE("sizes at the edges of routes and chunks arrive whole") {
  const Handle stream = make_stream();
  for (const uint64_t threads : {0, 1, 3, 16}) {
    CAPTURE(threads);
    const ScopedSetting setting(GW_SETTING_COPY_THREADS, threads);
    for (const uint64_t edge : {4 * KiB, 16 * KiB, 64 * KiB, 128 * KiB, 512 * KiB, MiB, 2 * MiB, 4 * MiB}) {
      for (const uint64_t size : {edge - 1, edge, edge + 1}) check_round_trip(size);
    }
    check_round_trip(9 * MiB + 5, stream);
  }
}

TEST_CASE("copies larger than the staging memory arrive whole", "[large]") {
  for (const uint64_t size : {64 * MiB - 1, 64 * MiB, 64 * MiB + 1}) check_round_trip(size);
  const ScopedSetting setting(GW_SETTING_COPY_THREADS, 1);
  check_round_trip(130 * MiB + 3);
}

TEST_CASE("the largest uploads arrive whole with either kind of store", "[large]") {
  // The first few of each number of threads take turns.
  const ScopedSetting setting(GW_SETTING_COPY_THREADS, 5);
  constexpr uint64_t size = 128 * MiB + 3;
  const Bytes values = random_bytes(size + 3);
  const Handle buffer = device_buffer(size);
  for (uint64_t start = 0; start < 3; ++start) {
    ok(copy(object(buffer), at(host(values), start), bytes(size)));
    CHECK(std::memcmp(download<uint8_t>(buffer).data(), &values[start], size) == 0);
  }
}

TEST_CASE("staged boxes keep their rows, slices and padding") {
  // Rows longer than a chunk, slices longer than a chunk, many slices to a chunk, a thin column,
  // and a box of one piece.
  for (const gw_box& box : {bytes(4 * MiB + 12, 2, 1), bytes(4004, 1100, 2), bytes(404, 51, 301),
                            bytes(4, 1500, 200), bytes(68, 17, 17)}) {
    const uint64_t pitch = box.width + 13;
    const uint64_t rows = box.height + 2;
    const Bytes source = random_bytes(pitch * rows * box.depth);
    Bytes packed(box.width * box.height * box.depth);
    Bytes expected(source.size(), 0xaa);
    for (uint64_t row = 0; row < box.height * box.depth; ++row) {
      const uint64_t start = (row / box.height * rows + row % box.height + 1) * pitch + 5;
      std::memcpy(&packed[row * box.width], &source[start], box.width);
      std::memcpy(&expected[start], &source[start], box.width);
    }

    const Handle linear = device_buffer((box.width + 8) * (box.height + 1) * (box.depth + 1));
    std::vector places{pitched(at(object(linear), 4, 1, 1), box.width + 8, box.height + 1)};
    Handle array;
    if (box.width < MiB) {
      array = float_array(box.width / 4 + 2, box.height + 1, box.depth + 1);
      places.push_back(at(object(array), 4, 1, 1));
    }
    for (const gw_endpoint& place : places) {
      CAPTURE(box.width, box.height, box.depth, place.pitch);
      ok(copy(place, pitched(at(host(source), 5, 1), pitch, rows), box));
      const Handle unstaged = pinned_buffer(packed.size());
      ok(copy(object(unstaged), place, box));
      CHECK(std::memcmp(host_data<uint8_t>(unstaged), packed.data(), packed.size()) == 0);
      Bytes back(source.size(), 0xaa);
      ok(copy(pitched(at(host(back), 5, 1), pitch, rows), place, box));
      CHECK(same(back, expected));
    }
  }
}

TEST_CASE("movable memory is touched only while it is held") {
  const Handle stream = make_stream();
  for (const uint64_t size : {uint64_t{4}, 32 * KiB, 100 * KiB, 5 * MiB + 1}) {
    for (const gw_memory memory : {GW_MEMORY_DEVICE, GW_MEMORY_PINNED}) {
      for (const gw_stream queue : {gw_stream{0}, gw_stream{stream}}) {
        CAPTURE(size, memory, queue);
        const Bytes values = random_bytes(size, size + memory + queue);
        const Handle buffer = make_buffer({.memory = memory, .count = size});
        Moving source(values);
        Moving destination{Bytes(size)};
        ok(copy(object(buffer), source.place(), whole(GW_EXTENT_SOURCE), queue));
        ok(copy(destination.place(), object(buffer), whole(GW_EXTENT_SOURCE), queue));
        CHECK(same(destination.content, values));
        CHECK(source.written == 0);
        CHECK(destination.written == destination.acquired);
        CHECK_FALSE((source.held || source.misused || destination.held || destination.misused));
      }
    }
  }
}

TEST_CASE("an upload with no stream reads what an earlier callback has yet to write") {
  const Handle legacy = make(gw_stream_wrap, 0, 0, GW_BORROW);
  const Handle blocking = make_stream(0);
  for (const uint64_t size : {uint64_t{4}, 64 * KiB, 256 * KiB, MiB}) {
    for (const gw_stream stream : {gw_stream{legacy}, gw_stream{blocking}}) {
      for (const bool moves : {false, true}) {
        CAPTURE(size, stream, moves);
        const Handle buffer = device_buffer(size);
        Moving source{Bytes(size)};
        auto write_late = [&](gw_status) {
          std::this_thread::sleep_for(std::chrono::milliseconds(10));
          std::ranges::fill(source.content, 7);
        };
        add_callback(stream, write_late);
        ok(copy(object(buffer), moves ? source.place() : host(source.content), bytes(size)));
        CHECK(same(download<uint8_t>(buffer), Bytes(size, 7)));
      }
    }
  }
}

TEST_CASE("movable memory that is too short is never acquired") {
  Moving memory(Bytes(7));
  refused(copy(memory.place(), object(device_buffer(8)), whole(GW_EXTENT_SOURCE)), outside_host_memory);
  CHECK(memory.acquired == 0);
}

TEST_CASE("a failure to acquire movable memory is out of memory, and the next copy works") {
  for (const uint64_t size : {uint64_t{4}, 3 * MiB}) {
    const Handle buffer = device_buffer(size);
    Moving memory(random_bytes(size));
    memory.refuse_from = 0;
    refused(copy(object(buffer), memory.place(), bytes(size)), GW_ERROR_OUT_OF_MEMORY);
    refused(copy(memory.place(), object(buffer), bytes(size)), GW_ERROR_OUT_OF_MEMORY);
    CHECK_FALSE(memory.misused);
    check_round_trip(size);
  }
}

TEST_CASE("movable memory is let go every 64 MiB", "[large]") {
  constexpr uint64_t size = 128 * MiB + 1;
  const Bytes values = random_bytes(size);
  const Handle buffer = device_buffer(size);
  Moving memory(values);
  ok(copy(object(buffer), memory.place(), bytes(size)));
  CHECK(memory.acquired >= 3);

  memory.content.assign(size, 0);
  memory.acquired = 0;
  ok(copy(memory.place(), object(buffer), bytes(size)));
  CHECK(memory.acquired >= 3);
  CHECK(same(memory.content, values));

  memory.refuse_from = memory.acquired + 1;
  refused(copy(memory.place(), object(buffer), bytes(size)), GW_ERROR_OUT_OF_MEMORY);
  CHECK_FALSE((memory.held || memory.misused));
}

TEST_CASE("movable memory is not held while earlier work is awaited", "[stalls]") {
  const Handle stream = make_stream(0);
  const Handle buffer = device_buffer(3 * MiB);
  for (const uint64_t size : {uint64_t{4}, 3 * MiB}) {
    for (const bool down : {false, true}) {
      CAPTURE(size, down);
      struct Watched {
        Bytes content;
        gw_event stall_ended;
        int32_t ended_before = 0;
        bool ended_meanwhile = false;
      };
      const Handle event = make(gw_event_create, 0, 0);
      Watched watched{Bytes(size), event};
      const auto acquire = [](void* context) -> void* {
        auto& self = *static_cast<Watched*>(context);
        self.ended_before = get(gw_event_query, self.stall_ended);
        return self.content.data();
      };
      const auto release = [](void* context, void*, int32_t) {
        auto& self = *static_cast<Watched*>(context);
        self.ended_meanwhile |= get(gw_event_query, self.stall_ended) != self.ended_before;
      };
      const gw_movable movable{sizeof movable, acquire, release, &watched};
      const gw_endpoint place = endpoint(GW_ENDPOINT_MOVABLE, reinterpret_cast<uint64_t>(&movable), size);
      Stall stall(stream);
      ok(gw_event_record(event, stream));
      const auto releaser = release_soon(stall);
      ok(down ? copy(place, object(buffer), bytes(size)) : copy(object(buffer), place, bytes(size)));
      CHECK_FALSE(watched.ended_meanwhile);
    }
  }
}

TEST_CASE("positions past 2^31 are reached in arrays, buffers and resident arrays", "[large]") {
  constexpr uint64_t width = 65536;
  constexpr uint64_t height = 32769;
  skip_without_memory(width * height);
  const std::vector<uint64_t> positions{2 * GiB - 1, 2 * GiB, width * height - 1, 0};
  const auto check_markers = [&](const auto& place_of) {
    for (uint64_t i = 0; i < positions.size(); ++i)
      ok(fill(place_of(positions[i]), bytes(1), uint8_t(i + 1)));
    Bytes markers(positions.size());
    for (uint64_t i = 0; i < positions.size(); ++i)
      ok(copy(at(host(markers), i), place_of(positions[i]), bytes(1)));
    CHECK(markers == Bytes{1, 2, 3, 4});
  };

  Handle memory = make_array({.width = width, .height = height, .format = GW_FORMAT_UINT8, .channels = 1});
  CHECK(get(gw_array_get_info, memory).bytes == width * height);
  check_markers([&](uint64_t position) { return at(object(memory), position % width, position / width); });
  memory.reset();

  memory = make_buffer({.count = 600'000'000, .element_size = 4});
  CHECK(get(gw_buffer_get_info, memory).bytes == 2'400'000'000);
  check_markers([&](uint64_t position) { return at(object(memory), position); });
  memory.reset();

  memory = make_resident({.count = width * height, .flags = GW_RESIDENT_UNINITIALIZED});
  const Bytes pair{5, 6};
  Bytes back(2);
  ok(gw_resident_set(memory, 2 * GiB - 1, 2, pair.data()));
  ok(gw_resident_refresh_range(memory, GW_SIDE_DEVICE, 2 * GiB - 1, 2, 0));
  const uint64_t device_side = get(gw_resident_get_pointer, memory, GW_SIDE_DEVICE);
  ok(copy(host(back), endpoint(GW_ENDPOINT_POINTER, device_side + 2 * GiB - 1), bytes(2)));
  CHECK(back == pair);
  memory.reset();
  ok(gw_memory_trim(current_device()));
}
