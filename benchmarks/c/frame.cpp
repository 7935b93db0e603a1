// A frame that a device has drawn, on its way into an OpenGL texture: mapped, or by way of the host.
#include <numeric>

#include "headless.h"
#include "works.hpp"

namespace bench {

void frame(const Work& work, Contender& who) {
  if (open_headless_gl() == 0) return;
  const auto width = static_cast<int>(work.numbers.at(0));
  const auto height = static_cast<int>(work.numbers.at(1));
  const Box run{4 * work.numbers[0] * work.numbers[1]};
  const Memory drawn = who.allocate(Memory::device, run.bytes());
  const Memory pinned = who.allocate(Memory::pinned, run.bytes());
  unsigned texture = 0;
  gl.GenTextures(1, &texture);
  gl.BindTexture(GL_TEXTURE_2D, texture);
  gl.TexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);

  uint32_t first_pixel = 0;
  const auto show = [&](const std::string& way, auto&& move) {
    std::vector<uint32_t> pixels(run.bytes() / 4);
    std::iota(pixels.begin(), pixels.end(), ++first_pixel);
    who.copy(drawn, Memory::of(pixels.data()), run);
    measure(work, "show", way, [&] {
      move();
      gl.Finish();
    });
    std::vector<uint32_t> shown(pixels.size());
    gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, shown.data());
    verify(shown == pixels, work, way);
  };

  show("upload", [&] {
    who.copy(pinned, drawn, run);
    gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pinned.host);
  });

  gw_graphics screen = 0;
  ok(gw_graphics_register_texture(0, texture, GL_TEXTURE_2D, GW_GRAPHICS_WRITE_DISCARD, &screen));
  show(who.name, [&] {
    gw_array array = 0;
    ok(gw_graphics_map(screen, 0));
    ok(gw_graphics_get_array(screen, 0, 0, &array));
    who.copy({Memory::array, array}, drawn, {4 * work.numbers[0], work.numbers[1]});
    ok(gw_array_dispose(array));
    ok(gw_graphics_unmap(screen, 0));
  });
  ok(gw_graphics_dispose(screen));
}

}  // namespace bench
