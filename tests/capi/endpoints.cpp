// Stacks of slices, and resident arrays, as the ends of a copy.
#include <catch2/generators/catch_generators.hpp>
#include <cstring>

#include "common.hpp"

using namespace support;

namespace {

/// Slices that are given by their addresses, or else move whenever they are let go.
class SliceStack {
 public:
  SliceStack(const Bytes& flat, uint64_t length, bool moving) : length_(length) {
    for (auto at = flat.begin(); at != flat.end(); at += static_cast<ptrdiff_t>(length))
      addresses.push_back(slices_.emplace_back(at, at + static_cast<ptrdiff_t>(length)).data());
    stack = {sizeof stack, slices_.size(), moving ? nullptr : addresses.data(), acquire, release, this};
  }
  SliceStack(const SliceStack&) = delete;

  gw_endpoint place() const {
    return endpoint(GW_ENDPOINT_STACK, reinterpret_cast<uint64_t>(&stack), length_);
  }

  Bytes flat() const {
    Bytes all;
    for (const Bytes& slice : slices_) all.insert(all.end(), slice.begin(), slice.end());
    return all;
  }

  gw_stack stack;
  std::vector<void*> addresses;
  uint64_t held = 0;
  uint64_t most_held = 0;
  bool refusing = false;
  bool misused = false;

 private:
  static int32_t acquire(void* context, uint64_t first, uint64_t count, void** addresses) {
    auto& self = *static_cast<SliceStack*>(context);
    if (self.refusing) return 0;
    self.misused |= self.held != 0 || std::this_thread::get_id() != self.thread_;
    self.held = count;
    self.most_held = std::max(self.most_held, count);
    for (uint64_t index = 0; index < count; ++index) addresses[index] = self.slices_.at(first + index).data();
    return 1;
  }

  static void release(void* context, uint64_t first, uint64_t count, void* const* addresses, int32_t) {
    auto& self = *static_cast<SliceStack*>(context);
    self.misused |= std::exchange(self.held, 0) != count;
    for (uint64_t index = 0; index < count; ++index) {
      Bytes& slice = self.slices_.at(first + index);
      self.misused |= addresses[index] != slice.data();
      Bytes(slice).swap(slice);
    }
  }

  uint64_t length_;
  std::vector<Bytes> slices_;
  std::thread::id thread_ = std::this_thread::get_id();
};

Handle resident_holding(const Ints& values, uint32_t flags = 0) {
  Handle resident = make_resident({.count = values.size(), .element_size = 4, .flags = flags});
  ok(gw_resident_set(resident, 0, values.size(), values.data()));
  return resident;
}

Ints held_by(gw_resident resident) {
  Ints values(get(gw_resident_get_info, resident).count);
  ok(gw_resident_get(resident, 0, values.size(), values.data()));
  return values;
}

}  // namespace

TEST_CASE("a stack is copied as its slices end to end") {
  const bool moving = GENERATE(false, true);
  const Handle stream = make_stream();
  // By way of the stack, in one piece, many slices to a piece, and slices longer than a piece.
  for (const gw_box& box : {texels(3, 2, 5), texels(31, 17, 19), texels(3, 1, 9001), texels(701, 403, 3)}) {
    const uint64_t length = 4 * box.width * box.height;
    const uint64_t size = length * box.depth;
    for (const Handle& remote :
         {float_array(box.width, box.height, box.depth), device_buffer(size), pinned_buffer(size)}) {
      for (const gw_stream queue : {gw_stream{0}, gw_stream{stream}}) {
        CAPTURE(moving, length, box.depth, queue);
        const Bytes values = random_bytes(size, size + queue);
        SliceStack source(values, length, moving);
        SliceStack destination(Bytes(size), length, moving);
        ok(copy(object(remote), source.place(), whole(GW_EXTENT_DESTINATION), queue));
        CHECK(same(download<uint8_t>(remote), values));
        ok(copy(destination.place(), object(remote), whole(GW_EXTENT_SOURCE), queue));
        CHECK(same(destination.flat(), values));
        CHECK_FALSE((source.held || source.misused || destination.held || destination.misused));
        CHECK(std::max(source.most_held, destination.most_held) <= 8192);
      }
    }
  }
}

TEST_CASE("a box within a stack leaves the rest of each slice alone") {
  constexpr uint64_t pitch = 1001;
  constexpr uint64_t rows = 203;
  const Bytes values = random_bytes(pitch * rows * 9);
  SliceStack source(values, pitch * rows, GENERATE(false, true));
  SliceStack destination(Bytes(values.size()), pitch * rows, true);
  const gw_box box = bytes(900, 200, 6);
  const Handle buffer = device_buffer(900 * 200 * 6);
  const auto inside = [&](const SliceStack& stack) {
    return pitched(at(stack.place(), 7, 2, 3), pitch, rows);
  };
  ok(copy(object(buffer), inside(source), box));
  ok(copy(inside(destination), object(buffer), box));

  Bytes expected(values.size());
  for (uint64_t row = 0; row < box.height * box.depth; ++row) {
    const uint64_t start = ((3 + row / box.height) * rows + 2 + row % box.height) * pitch + 7;
    std::memcpy(&expected[start], &values[start], box.width);
  }
  CHECK(same(destination.flat(), expected));
}

TEST_CASE("a stack of rows fills a 2D array") {
  const Bytes values = random_bytes(40 * 7);
  const Handle array = float_array(10, 7);
  ok(copy(object(array), SliceStack(values, 40, false).place(), whole(GW_EXTENT_DESTINATION)));
  CHECK(download<uint8_t>(array) == values);
}

TEST_CASE("a stack of the wrong shape is refused") {
  const Handle volume = float_array(4, 4, 4);
  const gw_box all = whole(GW_EXTENT_DESTINATION);
  refused(copy(object(volume), SliceStack(Bytes(256), 32, true).place(), all), invalid_value, "32 bytes");
  refused(copy(object(volume), SliceStack(Bytes(4 * 68), 68, true).place(), all), invalid_value, "68 bytes");
  refused(copy(object(volume), SliceStack(Bytes(3 * 64), 64, true).place(), all), outside_host_memory,
          "stack");
  refused(copy(object(float_array(4, 4)), SliceStack(Bytes(80), 20, true).place(), all), invalid_value);

  SliceStack stack(Bytes(256), 64, false);
  refused(fill(stack.place(), bytes(4), 0), GW_ERROR_INVALID_ARGUMENT);
  refused(copy(stack.place(), stack.place(), bytes(4)), GW_ERROR_INVALID_ARGUMENT);
  stack.addresses[2] = nullptr;
  refused(copy(object(volume), stack.place(), all), GW_ERROR_INVALID_ARGUMENT, "slice 2");
  stack.stack.slices = nullptr;
  stack.refusing = true;
  refused(copy(object(volume), stack.place(), all), GW_ERROR_OUT_OF_MEMORY);
  stack.stack.release = nullptr;
  refused(copy(object(volume), stack.place(), all), GW_ERROR_INVALID_ARGUMENT, "release");
  stack.stack.count = GW_ALL;
  refused(copy(object(volume), stack.place(), all), GW_ERROR_INVALID_ARGUMENT, "overflows");
}

TEST_CASE("a copy sees a resident array's latest values, on whichever side they are") {
  const uint32_t flags = GENERATE(0U, uint32_t{GW_RESIDENT_ZERO_COPY});
  const Handle stream = make_stream();
  const gw_stream queue = GENERATE(false, true) ? gw_stream{stream} : 0;
  const Handle resident = resident_holding({1, 2, 3, 4}, flags);
  const Handle array = float_array(2, 2);
  ok(copy(object(array), object(resident), whole(GW_EXTENT_DESTINATION), queue));
  CHECK(download<int32_t>(array) == Ints{1, 2, 3, 4});

  ok(launch(test_kernel("add_one"), threads(4), {arg(resident), arg(4)}, queue));
  Ints back(4);
  ok(copy(host(back), object(resident), whole(GW_EXTENT_SOURCE), queue));
  CHECK(back == Ints{2, 3, 4, 5});

  const int32_t nine = 9;
  ok(gw_resident_set(resident, 0, 1, &nine));
  ok(copy(at(object(resident), 8), object(array), bytes(8), queue));
  CHECK(held_by(resident) == Ints{9, 3, 1, 2});
  ok(copy(at(object(resident), 4), object(resident), bytes(12), queue));
  CHECK(held_by(resident) == Ints{9, 9, 3, 1});
  ok(fill(at(object(resident), 4), bytes(8), 7, queue));
  const Handle other = resident_holding({0, 0, 0, 0, 6});
  ok(copy(object(other), object(resident), whole(GW_EXTENT_SHORTER), queue));
  CHECK(held_by(other) == Ints{9, 7, 7, 1, 6});
}

TEST_CASE("a refused copy leaves a resident array as it was") {
  const Handle resident = resident_holding({1, 2});
  refused(copy(object(resident), host(Ints(3)), bytes(12)), outside_device_memory, "resident array");
  const gw_resident_info info = get(gw_resident_get_info, resident);
  CHECK((info.status == GW_RESIDENT_DEVICE_NEEDS_REFRESH && info.uploads == 0));
}

TEST_CASE("a copy of a resident array follows its work on other streams", "[stalls]") {
  const Handle kernel = test_kernel("add_one");
  const Handle resident = resident_holding({1, 2});
  const Handle buffer = buffer_of(Ints(2));
  const Handle first = make_stream();
  const Handle second = make_stream();
  ok(gw_resident_refresh(resident, GW_SIDE_DEVICE, 0));
  Stall stall(first);
  ok(launch(kernel, threads(2), {arg(resident), arg(2)}, first));
  ok(copy(object(buffer), object(resident), bytes(8), second));
  const auto releaser = release_soon(stall);
  CHECK(download<int32_t>(buffer) == Ints{2, 3});
}
