// What the CUDA device passes to the driver's linker, limits and callbacks.
#include "driver/other_library.hpp"

using namespace support;

TEST_CASE("a link ends PTX, gives an input its own options, and leaves nothing behind") {
  on_fake_driver([] {
    const Handle linker = make(gw_linker_create, 0);
    const int before = fake_driver->live_objects();
    ok(gw_linker_set_option(linker, CU_JIT_LOG_VERBOSE, 1));
    ok(gw_linker_add(linker, GW_INPUT_PTX, "a", 1, nullptr));
    ok(gw_linker_set_option(linker, CU_JIT_MAX_REGISTERS, 32));
    ok(gw_linker_add(linker, GW_INPUT_PTX, "b", 1, nullptr));
    ok(gw_linker_set_option(linker, CU_JIT_MAX_REGISTERS, -1));
    ok(gw_linker_link(linker));
    std::string image(4, 0);
    get(gw_linker_get_image, linker, image.data(), image.size());
    expect(image == "a0b1");

    ok(gw_linker_add(linker, GW_INPUT_PTX, "bad", 3, "third.ptx"));
    refused(gw_linker_link(linker), {GW_ERROR_BAD_FILE, CUDA_ERROR_INVALID_PTX}, "fatal in third.ptx");
    expect(fake_driver->live_objects() == before);
  });
}

TEST_CASE("limits and callbacks reach the driver, and a callback never calls it") {
  on_fake_driver([] {
    ok(gw_device_set_option(current_device(), GW_OPTION_HEAP_BYTES, 4096));
    size_t heap = 0;
    succeeds(CU(CtxGetLimit, 3010)(&heap, CU_LIMIT_MALLOC_HEAP_SIZE));
    expect(heap == 4096);

    // The fake runs a callback under its one lock, so a call from there would never return.
    static const gw_stream stream = make_stream().release();
    static const gw_event event = get(gw_event_create, 0, 0);
    static gw_status waited = GW_OK;
    const gw_done_callback callback = [](gw_status, void*) {
      waited = gw_stream_wait(stream);
      gw_event_dispose(event);
    };
    ok(gw_stream_add_callback(stream, callback, nullptr));
    ok(gw_stream_wait(stream));
    expect(waited == GW_ERROR_NOT_SUPPORTED);
  });
}
