// Several devices, which are host devices. tests/driver/peers.cpp has the same on the fake driver.
#include <catch2/generators/catch_generators.hpp>

#include "common.hpp"
#include "support/process.hpp"

using namespace support;

TEST_CASE("peers") {
  run_child("two host devices as peers", {"GANGWAY_DEVICE=host", "GANGWAY_HOST_DEVICES=2"});
}

TEST_CASE("two host devices as peers", "[.child]") {
  const gw_device first = get(gw_device_get, 0);
  const gw_device second = get(gw_device_get, 1);
  const Handle add_one = test_kernel("add_one", first);
  const gw_stream_desc desc{sizeof desc, second, GW_STREAM_NON_BLOCKING};
  const Handle near_stream = make_stream();
  const Handle far_stream = make(gw_stream_create, &desc);
  Handle here = buffer_of(Ints{1, 2});
  Handle there = make_buffer({.device = second, .flags = GW_BUFFER_ZEROED, .count = 2, .element_size = 4});

  SECTION("a copy is queued on a stream of either device, and keeps its memory") {
    const Handle& stream = GENERATE(true, false) ? near_stream : far_stream;
    Stall stall(stream);
    ok(copy(object(there), object(here), whole(GW_EXTENT_SOURCE), stream));
    here.reset();
    const Handle reuser = buffer_of(Ints{8, 9});
    CHECK_FALSE(stall.expired());
    stall.release();
    CHECK(download<int32_t>(there) == Ints{1, 2});
  }
  SECTION("a copy follows the work on its far end, with no wait") {
    Stall stall(near_stream);
    ok(launch(add_one, shape({1}, {2}), {arg(here), arg(2)}, near_stream));
    ok(copy(object(there), object(here), whole(GW_EXTENT_SOURCE), far_stream));
    CHECK(get(gw_stream_query, far_stream) == 0);
    CHECK_FALSE(stall.expired());
    stall.release();
    CHECK(download<int32_t>(there) == Ints{2, 3});
  }
  SECTION("a copy with no stream follows both default streams") {
    const gw_argument unseen{GW_ARGUMENT_BITS, 8, get(gw_buffer_get_pointer, here, GW_SIDE_DEVICE)};
    Stall stall(make(gw_stream_wrap, first, 0, GW_BORROW));
    ok(launch(add_one, shape({1}, {2}), {unseen, arg(2)}));
    const auto releaser = release_soon(stall);
    ok(copy(object(there), object(here), whole(GW_EXTENT_SOURCE)));
    CHECK(download<int32_t>(there) == Ints{2, 3});
  }
  SECTION("a kernel takes a peer's memory while access is enabled") {
    const auto add_there = [&] { return launch(add_one, shape({1}, {2}), {arg(there), arg(2)}); };
    CHECK(get(gw_device_can_access_peer, first, 1) == 1);
    CHECK(get(gw_device_can_access_peer, first, 0) == 0);
    refused(add_there(), GW_ERROR_INVALID_ARGUMENT, "peer access");
    refused(gw_device_disable_peer_access(first, 1), {GW_ERROR_INVALID_ARGUMENT, 705});
    refused(gw_device_enable_peer_access(first, 0), {GW_ERROR_NOT_SUPPORTED, 217});
    ok(gw_device_enable_peer_access(first, 1));
    refused(gw_device_enable_peer_access(first, 1), {GW_ERROR_INVALID_ARGUMENT, 704});
    ok(add_there());
    CHECK(download<int32_t>(there) == Ints{1, 1});
    refused(launch(test_kernel("add_one", second), shape(), {arg(here), arg(1)}), GW_ERROR_INVALID_ARGUMENT,
            "peer access");
    ok(gw_device_disable_peer_access(first, 1));
    refused(add_there(), GW_ERROR_INVALID_ARGUMENT, "peer access");
  }
  SECTION("memory whose pointer a peer may have is not reused before that peer is done") {
    ok(gw_device_enable_peer_access(first, 1));
    const gw_argument unseen{GW_ARGUMENT_BITS, 8, get(gw_buffer_get_pointer, there, GW_SIDE_DEVICE)};
    Stall stall(near_stream);
    ok(launch(add_one, shape({1}, {2}), {unseen, arg(2)}, near_stream));
    there.reset();
    ok(gw_device_wait(second));
    hasten_reuse(second);
    const Handle fresh =
        make_buffer({.device = second, .flags = GW_BUFFER_ZEROED, .count = 2, .element_size = 4});
    stall.release();
    ok(gw_stream_wait(near_stream));
    CHECK(download<int32_t>(fresh) == Ints{0, 0});
    ok(gw_device_disable_peer_access(first, 1));
  }
}
