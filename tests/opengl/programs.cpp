// The model test's random programs, with mapped buffer objects among their memory.
#include "context.hpp"
#include "model/memories.hpp"
#include "model/program.hpp"

TEST_CASE("random programs on mapped buffer objects give the bytes of a plain model") {
  using namespace support;
  need_opengl();
  model::map_buffer_object = [](gw_device device, uint64_t count) {
    Handle graphics = make(gw_graphics_register_buffer, device, gl_buffer(Ints(count)), 0);
    ok(gw_graphics_map(graphics, 0));
    return graphics;
  };
  std::vector<model::Device> devices;
  devices.emplace_back(current_device());
  for (uint64_t seed = 1; seed <= 10; ++seed) CHECK_NOTHROW(model::run_program(seed, 200, devices));
}
