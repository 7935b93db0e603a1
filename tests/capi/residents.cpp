// Resident arrays, against a plain model.
#include <rapidcheck.h>

#include <algorithm>
#include <atomic>
#include <latch>

#include "common.hpp"

using namespace support;

namespace {

Handle resident_ints(uint64_t count, uint32_t flags = 0) {
  return make_resident({.count = count, .element_size = sizeof(int32_t), .flags = flags});
}

Handle resident_of(const Ints& values, uint32_t flags = 0) {
  Handle resident = resident_ints(values.size(), flags);
  ok(gw_resident_set(resident, 0, values.size(), values.data()));
  return resident;
}

gw_resident_info info(gw_resident resident) { return get(gw_resident_get_info, resident); }

Ints content(gw_resident resident) {
  Ints values(info(resident).count);
  ok(gw_resident_get(resident, 0, values.size(), values.data()));
  return values;
}

void add_one(const Handle& resident, gw_stream stream = 0) {
  const uint64_t count = info(resident).count;
  ok(launch(test_kernel("add_one"), threads(count), {arg(resident), arg(count)}, stream));
}

/// Indexes as view.h says, and as the bindings do.
class Indexer {
 public:
  explicit Indexer(gw_resident resident) : resident_(resident), view_(get(gw_resident_get_view, resident)) {}

  uint64_t block() const { return uint64_t{1} << view_.dirty_shift; }
  bool allows(gw_access access) const {
    return (std::atomic_ref(*reinterpret_cast<uint32_t*>(view_.state)) & access) != 0;
  }

  int32_t read(uint64_t index) const { return *element(index, GW_ACCESS_READ); }
  void write(uint64_t index, int32_t value) const {
    *element(index, GW_ACCESS_WRITE) = value;
    const std::atomic_ref mark(reinterpret_cast<uint8_t*>(view_.dirty)[index >> view_.dirty_shift]);
    if (mark == 0) mark = 1;
  }

 private:
  int32_t* element(uint64_t index, gw_access access) const {
    if (index < view_.count && allows(access)) return reinterpret_cast<int32_t*>(view_.data) + index;
    return reinterpret_cast<int32_t*>(get(gw_resident_access, resident_, index, 1, access));
  }

  gw_resident resident_;
  gw_view view_;
};

/// The coherence rule with whole copies and no tracking.
struct Model {
  bool zero_copy;
  Ints host;
  Ints own_device = host;
  gw_resident_status status = GW_RESIDENT_NO_ACTION;

  Ints& device() { return zero_copy ? host : own_device; }

  void move(gw_side to, uint64_t first, uint64_t count) {
    for (uint64_t i = first; i < first + count; ++i) {
      (to == GW_SIDE_HOST ? host : device())[i] = (to == GW_SIDE_HOST ? device() : host)[i];
    }
  }
  void refresh(gw_side side) {
    move(side, 0, host.size());
    status = GW_RESIDENT_NO_ACTION;
  }
  Ints& read() {
    if (status == GW_RESIDENT_HOST_NEEDS_REFRESH) refresh(GW_SIDE_HOST);
    return host;
  }
  Ints& write() {
    read();
    status = GW_RESIDENT_DEVICE_NEEDS_REFRESH;
    return host;
  }
  Ints& launch(bool writes) {
    if (status == GW_RESIDENT_DEVICE_NEEDS_REFRESH) refresh(GW_SIDE_DEVICE);
    if (writes) status = GW_RESIDENT_HOST_NEEDS_REFRESH;
    return device();
  }
};

struct Step {
  uint8_t operation;
  uint32_t first;
  uint32_t count;
  uint8_t choice;
};

void apply(const Step& step, const Handle& resident, Model& model, gw_stream queue) {
  const Indexer indexer(resident);
  const uint64_t size = model.host.size();
  const uint64_t first = step.first % size;
  const uint64_t count = 1 + step.count % (size - first);
  const auto value = static_cast<int32_t>(step.count % 1'000'000);
  const auto side = static_cast<gw_side>(step.choice % 2);
  const gw_stream stream = step.choice / 2 % 2 == 0 ? 0 : queue;
  RC_LOG() << "operation " << step.operation % 14 << ", first " << first << ", count " << count << ", side "
           << side << ", on a stream " << (stream != 0) << '\n';
  switch (step.operation % 14) {
    case 0:
    case 1:
    case 2:
      indexer.write(first, value);
      model.write()[first] = value;
      break;
    case 3: RC_ASSERT(indexer.read(first) == model.read()[first]); break;
    case 4:
      ok(gw_resident_fill(resident, first, count, &value));
      std::fill_n(&model.write()[first], count, value);
      break;
    case 5:
    case 6:
      add_one(resident, stream);
      for (int32_t& element : model.launch(true)) ++element;
      break;
    case 7: {
      const Handle seen = device_buffer(size * sizeof(int32_t));
      ok(launch(test_kernel("move"), threads(size), {arg(seen), read_only(resident), arg(size)}, stream));
      RC_ASSERT(same(download<int32_t>(seen), model.launch(false)));
      break;
    }
    case 8:
    case 9:
      ok(gw_resident_refresh(resident, side, stream));
      model.refresh(side);
      break;
    case 10:
    case 11:
      ok(gw_resident_refresh_range(resident, side, first, count, stream));
      model.move(side, first, count);
      break;
    case 12:
      model.status = static_cast<gw_resident_status>(step.choice % 3);
      ok(gw_resident_set_status(resident, model.status));
      break;
    default:
      if (step.choice % 4 != 0) break;  // Seldom, since it ends tracking.
      ok(fill(endpoint(GW_ENDPOINT_POINTER, get(gw_resident_marshal, resident) + 4 * first), bytes(4),
              value));
      model.launch(true)[first] = value;
  }
  RC_ASSERT(static_cast<int>(info(resident).status) == static_cast<int>(model.status));
}

}  // namespace

TEST_CASE("random writes, launches, refreshes and statuses agree with a plain model") {
  const Handle stream = make_stream();
  const uint64_t block = Indexer(resident_ints(4096)).block();
  const auto steps =
      rc::gen::container<std::vector<uint64_t>>(rc::gen::resize(100, rc::gen::arbitrary<uint64_t>()));
  CHECK(rc::check([&] {
    const bool zero_copy = *rc::gen::resize(100, rc::gen::inRange(0, 4)) == 3;
    Model model{zero_copy, Ints(3 * block + 5)};
    const Handle resident = resident_ints(model.host.size(), zero_copy ? GW_RESIDENT_ZERO_COPY : 0);
    ok(gw_resident_refresh(resident, GW_SIDE_DEVICE, 0));  // The model always has a device side.
    for (const uint64_t bits : *steps) {
      const Step step{static_cast<uint8_t>(bits), static_cast<uint32_t>(bits >> 16U),
                      static_cast<uint32_t>(bits >> 40U), static_cast<uint8_t>(bits >> 8U)};
      apply(step, resident, model, stream);
    }
    RC_ASSERT(same(content(resident), model.read()));
  }));
}

TEST_CASE("two launches cost one upload, and reading one download") {
  const Handle resident = resident_of({1, 2, 3});
  add_one(resident);
  add_one(resident);
  CHECK(info(resident).uploads == 1);
  CHECK(info(resident).downloads == 0);
  CHECK(content(resident) == Ints{3, 4, 5});
  CHECK(content(resident) == Ints{3, 4, 5});
  CHECK(info(resident).downloads == 1);
  CHECK(info(resident).bytes_downloaded == 12);
  Indexer(resident).write(0, 10);
  add_one(resident);
  CHECK(content(resident) == Ints{11, 5, 6});
}

TEST_CASE("a read-only argument is neither downloaded nor uploaded again") {
  const Handle resident = resident_of({1, 2});
  const Handle out = device_buffer(8);
  for (int round = 0; round < 2; ++round) {
    ok(launch(test_kernel("move"), threads(2), {arg(out), read_only(resident), arg(2)}));
    CHECK(content(resident) == download<int32_t>(out));
  }
  CHECK(info(resident).uploads == 1);
  CHECK(info(resident).downloads == 0);
}

TEST_CASE("a refused launch leaves a resident array as it was") {
  const Handle resident = resident_of({1});
  CHECK(launch(test_kernel("add_one"), shape(), {arg(resident), arg(1.0)}) != GW_OK);
  CHECK(launch(test_kernel("add_one"), shape({0}), {arg(resident), arg(1)}) != GW_OK);
  CHECK(info(resident).status == GW_RESIDENT_DEVICE_NEEDS_REFRESH);
  CHECK(info(resident).uploads == 0);
}

TEST_CASE("both sides of a resident array start as zero, in blocks that were used before") {
  for (const uint32_t flags : {0U, uint32_t{GW_RESIDENT_ZERO_COPY}}) {
    add_one(resident_of(Ints(5000, 7), flags));
    ok(gw_device_wait(current_device()));
    const Handle resident = resident_ints(5000, flags);
    CHECK(info(resident).status == GW_RESIDENT_NO_ACTION);
    CHECK(same(content(resident), Ints(5000, 0)));
    add_one(resident);
    CHECK(same(content(resident), Ints(5000, 1)));
  }
}

TEST_CASE("the device side comes with its first use, and never for zero-copy") {
  const uint64_t before = stats(GW_MEMORY_DEVICE).live_bytes;
  const Handle zero_copy = resident_of({1}, GW_RESIDENT_ZERO_COPY);
  const Handle mirrored = resident_of({1});
  add_one(zero_copy);
  CHECK(content(zero_copy) == Ints{2});
  CHECK(info(zero_copy).bytes_uploaded + info(zero_copy).bytes_downloaded == 0);
  CHECK(stats(GW_MEMORY_DEVICE).live_bytes == before);
  add_one(mirrored);
  CHECK(stats(GW_MEMORY_DEVICE).live_bytes == before + 4);
}

TEST_CASE("refreshing the host before there is a device side loses no write") {
  const Handle resident = resident_of({1, 2});
  ok(gw_resident_refresh(resident, GW_SIDE_HOST, 0));
  add_one(resident);
  CHECK(content(resident) == Ints{2, 3});
}

TEST_CASE("a refresh moves only the written blocks, until tracking ends") {
  constexpr uint64_t count = 2 * MiB;
  const Handle resident = resident_ints(count);
  const Indexer indexer(resident);
  const auto refreshed_bytes = [&] {
    const uint64_t before = info(resident).bytes_uploaded;
    ok(gw_resident_refresh(resident, GW_SIDE_DEVICE, 0));
    return info(resident).bytes_uploaded - before;
  };
  refreshed_bytes();
  CHECK(refreshed_bytes() == 0);
  indexer.write(0, 1);
  indexer.write(count - 1, 2);
  CHECK(refreshed_bytes() == 2 * indexer.block() * 4);
  ok(gw_resident_set_status(resident, GW_RESIDENT_DEVICE_NEEDS_REFRESH));
  CHECK(refreshed_bytes() == count * 4);
  get(gw_resident_access, resident, 0, count, GW_ACCESS_READ | GW_ACCESS_KEEP);
  CHECK(refreshed_bytes() == 0);

  SECTION("by a writable view") { get(gw_resident_access, resident, 0, 1, GW_ACCESS_WRITE | GW_ACCESS_KEEP); }
  SECTION("by the host pointer") { get(gw_resident_get_pointer, resident, GW_SIDE_HOST); }
  SECTION("by the device pointer") { get(gw_resident_get_pointer, resident, GW_SIDE_DEVICE); }
  CHECK(refreshed_bytes() == count * 4);
  CHECK(refreshed_bytes() == count * 4);
}

TEST_CASE("a range outside a resident array changes nothing") {
  const Handle resident = resident_of({1, 2, 3});
  add_one(resident);
  Ints values(4, -1);
  uint64_t address = 0;
  for (const auto& [first, count] : {std::pair<uint64_t, uint64_t>{3, 1}, {0, 4}, {4, 0}, {2, GW_ALL - 1}}) {
    refused(gw_resident_get(resident, first, count, values.data()), outside_host_memory);
    refused(gw_resident_set(resident, first, count, values.data()), outside_host_memory);
    refused(gw_resident_fill(resident, first, count, values.data()), outside_host_memory);
    refused(gw_resident_access(resident, first, count, GW_ACCESS_WRITE, &address), outside_host_memory);
    refused(gw_resident_refresh_range(resident, GW_SIDE_DEVICE, first, count, 0), outside_host_memory);
  }
  CHECK(info(resident).status == GW_RESIDENT_HOST_NEEDS_REFRESH);
  CHECK(values == Ints(4, -1));
  CHECK(content(resident) == Ints{2, 3, 4});
}

TEST_CASE("empty resident arrays work") {
  for (const uint32_t flags : {0U, uint32_t{GW_RESIDENT_ZERO_COPY}}) {
    const Handle empty = resident_of({}, flags);
    ok(gw_resident_refresh(empty, GW_SIDE_DEVICE, 0));
    add_one(empty);
    ok(gw_resident_refresh(empty, GW_SIDE_HOST, 0));
    CHECK(get(gw_resident_marshal, empty) == 0);
    CHECK(content(empty).empty());
  }
}

TEST_CASE("elements of any size are filled and moved whole") {
  const Handle resident = make_resident({.count = 70'000, .element_size = 3});
  const Bytes element{1, 2, 3};
  ok(gw_resident_refresh(resident, GW_SIDE_DEVICE, 0));
  ok(gw_resident_fill(resident, 69'997, 2, element.data()));
  Bytes tail(12);
  const uint64_t device_side = get(gw_resident_marshal, resident);
  ok(copy(host(tail), endpoint(GW_ENDPOINT_POINTER, device_side + 3 * 69'996), bytes(12)));
  CHECK(tail == Bytes{0, 0, 0, 1, 2, 3, 1, 2, 3, 0, 0, 0});
}

TEST_CASE("a device pointer that is set is borrowed, and must be large enough") {
  const Handle buffer = buffer_of(Ints{5, 6});
  const uint64_t address = get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE);
  Handle resident = resident_ints(2);
  refused(gw_resident_set_device_pointer(resident, address + 4), GW_ERROR_OUT_OF_RANGE);
  ok(gw_resident_set_device_pointer(resident, address));
  CHECK(get(gw_resident_get_pointer, resident, GW_SIDE_DEVICE) == address);
  ok(gw_resident_refresh(resident, GW_SIDE_HOST, 0));
  CHECK(content(resident) == Ints{5, 6});
  add_one(resident);
  CHECK(content(resident) == Ints{6, 7});

  SECTION("until it is unset") {
    ok(gw_resident_set_device_pointer(resident, 0));
    add_one(resident);
    CHECK(content(resident) == Ints{7, 8});
  }
  SECTION("until disposal") { resident.reset(); }
  CHECK(download<int32_t>(buffer) == Ints{6, 7});
}

TEST_CASE("host access waits for the array's work on any stream", "[stalls]") {
  test_kernel("add_one");
  const Handle stream = make_stream();
  for (const uint32_t flags : {0U, uint32_t{GW_RESIDENT_ZERO_COPY}}) {
    const Handle resident = resident_of({1}, flags);
    const Indexer indexer(resident);
    add_one(resident);
    Stall stall(stream);
    add_one(resident, stream);
    CHECK_FALSE(indexer.allows(GW_ACCESS_READ));
    const auto releaser = release_soon(stall);
    CHECK(indexer.read(0) == 3);
    CHECK(indexer.allows(GW_ACCESS_READ));
  }
}

TEST_CASE("a write waits for a queued upload or read-only launch", "[stalls]") {
  const Handle move = test_kernel("move");
  const Handle stream = make_stream();
  const Handle seen = device_buffer(4);
  for (const uint32_t flags : {0U, uint32_t{GW_RESIDENT_ZERO_COPY}}) {
    const Handle resident = resident_of({7}, flags);
    Stall stall(stream);
    ok(launch(move, shape(), {arg(seen), read_only(resident), arg(1)}, stream));
    const auto releaser = release_soon(stall);
    Indexer(resident).write(0, 9);
    CHECK(download<int32_t>(seen) == Ints{7});
  }
}

TEST_CASE("refreshing a zero-copy array waits for a kernel that got its raw pointer", "[stalls]") {
  const Handle kernel = test_kernel("add_one");
  const Handle resident = resident_of({1}, GW_RESIDENT_ZERO_COPY);
  const auto* element = reinterpret_cast<int32_t*>(get(gw_resident_get_pointer, resident, GW_SIDE_HOST));
  const uint64_t address = get(gw_resident_get_pointer, resident, GW_SIDE_DEVICE);
  Stall stall(0);
  ok(launch(kernel, shape(), {{GW_ARGUMENT_BITS, 8, address}, arg(1)}));
  const auto releaser = release_soon(stall);
  ok(gw_resident_refresh(resident, GW_SIDE_HOST, 0));
  CHECK(*element == 2);
}

TEST_CASE("many threads index one array, as its first use and after a launch") {
  constexpr int thread_count = 8;
  constexpr uint64_t count = 40'000;
  const Handle resident = resident_ints(count);
  for (int32_t round = 1; round <= 3; ++round) {
    std::latch start(thread_count);
    std::vector<std::jthread> workers;
    workers.reserve(thread_count);
    for (uint64_t worker = 0; worker < thread_count; ++worker) {
      workers.emplace_back([&, worker] {
        start.arrive_and_wait();
        const Indexer indexer(resident);
        for (uint64_t i = worker; i < count; i += thread_count) indexer.write(i, indexer.read(i) + 10);
      });
    }
    workers.clear();
    add_one(resident);
  }
  CHECK(same(content(resident), Ints(count, 33)));
}
