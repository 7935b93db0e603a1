// Two GPUs, which only the fake driver has.
#include "driver/other_library.hpp"

using namespace support;

TEST_CASE("runs, boxes and arrays cross by the driver's peer copies") {
  in_new_process([] {
    fake::Control& control = fake::install();
    control.device_count = 2;
    const gw_device second = get(gw_device_get, 1);
    const Bytes values = random_bytes(4 * 6 * 5);
    const Handle run = make_buffer({.device = second, .count = values.size()});
    const Handle array = float_array(6, 5);
    const Handle rows = make_buffer({.device = second, .count = 24, .rows = 5});
    const Handle back = make_buffer({.count = 24, .rows = 5, .pitch = 32});
    const Handle stream = make_stream();
    ok(copy(object(run), object(buffer_of(values)), whole(GW_EXTENT_SOURCE), stream));
    ok(copy(object(array), object(run), whole(GW_EXTENT_DESTINATION), stream));
    ok(copy(object(rows), object(array), whole(GW_EXTENT_SOURCE)));
    ok(copy(object(back), object(rows), whole(GW_EXTENT_SOURCE), stream));
    expect(download<uint8_t>(back) == values);
    expect(control.peer_copies == 4 && control.stacked_contexts() == 0);
  });
}

TEST_CASE("exposed memory is not reused under another device's copy of it") {
  in_new_process([] {
    fake::install().device_count = 2;
    const gw_device second = get(gw_device_get, 1);
    const Bytes values = random_bytes(64);
    const Handle target = device_buffer(values.size());
    const Handle stream = make_stream();
    for (const bool is_array : {false, true}) {
      const auto exposed_with = [&](const Bytes& content) {
        Handle memory =
            is_array ? make_array({.device = second, .width = 64, .format = GW_FORMAT_UINT8, .channels = 1})
                     : make_buffer({.device = second, .count = 64});
        is_array ? get(gw_array_get_raw, memory) : get(gw_buffer_get_pointer, memory, GW_SIDE_DEVICE);
        upload(memory, content);
        return memory;
      };
      ok(copy(object(target), object(exposed_with(values)), bytes(64), stream));
      ok(gw_device_wait(second));
      hasten_reuse(second);
      const Handle next = exposed_with(Bytes(64));
      expect(download<uint8_t>(target) == values);
    }
  });
}

TEST_CASE("peer access is the driver's, which another library may have enabled") {
  in_new_process([] {
    fake::Control& control = fake::install();
    control.device_count = 2;
    const gw_device first = get(gw_device_get, 0);
    auto* peer = reinterpret_cast<CUcontext>(get(gw_device_get_raw, get(gw_device_get, 1)));
    ok(gw_device_set_current(first));
    ok(gw_device_enable_peer_access(first, 1));
    expect(CU(CtxEnablePeerAccess, 4000)(peer, 0) == CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED);
    ok(gw_device_disable_peer_access(first, 1));
    succeeds(CU(CtxEnablePeerAccess, 4000)(peer, 0));
    ok(gw_device_enable_peer_access(first, 1));

    control.peer_access = false;
    expect(get(gw_device_can_access_peer, first, 1) == 0);
    refused(gw_device_enable_peer_access(get(gw_device_get, 1), 0),
            {GW_ERROR_NOT_SUPPORTED, CUDA_ERROR_PEER_ACCESS_UNSUPPORTED});
  });
}
