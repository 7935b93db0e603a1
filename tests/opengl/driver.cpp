// OpenGL beside the fake driver, which shares buffers of its own or refuses the context.
#include "context.hpp"
#include "driver/fakes.hpp"
#include "support/process.hpp"

using namespace support;

TEST_CASE("a GPU that cannot reach the context works on copies, and says so", "[driver]") {
  in_new_process([] {
    need_opengl();
    fake::install();
    const Log log;
    const unsigned name = gl_buffer({1, 2});
    Handle graphics = mapped_buffer(name);
    expect(get(gw_graphics_get_info, graphics).shared == 0 &&
           mentions(log.text, "each map and unmap copies"));
    ok(fill(object(make(gw_graphics_get_buffer, graphics)), bytes(4), 9, make_stream()));
    graphics.reset();
    expect(gl_values(name, 2) == Ints{9, 2});
  });
}

TEST_CASE("a forgotten resource calls nothing, and a later registration ends it", "[driver]") {
  in_new_process([] {
    need_opengl();
    fake::Control& control = fake::install();
    control.shares_opengl = true;
    Handle graphics = mapped_buffer(gl_buffer({1}));
    Handle buffer = make(gw_graphics_get_buffer, graphics);
    expect(get(gw_graphics_get_info, graphics).shared == 1 && control.graphics_resources == 1);

    const int calls = control.calls;
    std::thread([&] { ok(gw_handle_abandon(graphics.release(), GW_ABANDON_FORGOTTEN)); }).join();
    expect(control.calls == calls);
    // What is still mapped keeps the registration.
    mapped_buffer(gl_buffer({1}));
    upload(buffer, Ints{5});
    expect(control.graphics_resources == 1);

    // A disposal with no context leaves it too.
    graphics = mapped_buffer(gl_buffer({1}));
    std::thread([&] {
      graphics.reset();
      buffer.reset();
    }).join();
    expect(control.graphics_resources == 2);
    ok(gw_device_wait(current_device()));
    mapped_buffer(gl_buffer({1}));
    expect(control.graphics_resources == 0);
  });
}
