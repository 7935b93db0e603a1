// OpenGL's objects on the current device: through copies on the host device, and shared on a GPU.
#include <algorithm>

#include "capi/sweep.hpp"
#include "context.hpp"

using namespace support;

#define SWEEP(function, ...) sweep.check<function>(#function, {__VA_ARGS__})

namespace {

enum : unsigned {
  GL_R8 = 0x8229,
  GL_R32F = 0x822E,
  GL_RG16F = 0x822F,
  GL_RG16I = 0x8239,
  GL_RGB8 = 0x8051,
  GL_RGB10_A2 = 0x8059,
  GL_RGBA32UI = 0x8D70,
  GL_RED = 0x1903,
  GL_RG = 0x8227,
  GL_RG_INTEGER = 0x8228,
  GL_RGBA_INTEGER = 0x8D99,
  GL_SHORT = 0x1402,
  GL_UNSIGNED_INT = 0x1405,
  GL_FLOAT = 0x1406,
  GL_HALF_FLOAT = 0x140B,
  GL_TEXTURE_RECTANGLE = 0x84F5,
  GL_TEXTURE_2D_ARRAY = 0x8C1A,
  GL_TEXTURE_BINDING_2D = 0x8069,
  GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
};

const Refusal unmapped{GW_ERROR_INVALID_HANDLE, 211};

int gl_integer(unsigned name) {
  int value = 0;
  gl.GetIntegerv(name, &value);
  return value;
}

/// Random bytes that are no NaN, infinity or subnormal in any format, which OpenGL may change.
Bytes plain_bytes(uint64_t count, uint64_t seed) {
  Bytes bytes = random_bytes(count, seed);
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>((byte & 0xb7U) | 0x20U);
  return bytes;
}

}  // namespace

TEST_CASE("a kernel works on a buffer object, and OpenGL sees all that was queued", "[stalls]") {
  need_opengl();
  const Handle add_one = test_kernel("add_one");
  const unsigned name = gl_buffer({1, 2, 3});
  const Handle graphics = make(gw_graphics_register_buffer, 0, name, 0);
  CHECK(get(gw_graphics_get_info, graphics).shared == (on_gpu() ? 1 : 0));
  const Handle stream = make_stream();
  const Handle other = make_stream();
  for (const int32_t frame : {1, 2}) {
    ok(gw_graphics_map(graphics, stream));
    const Handle buffer = make(gw_graphics_get_buffer, graphics);
    CHECK(download<int32_t>(buffer) == Ints{frame, frame + 1, frame + 2});
    Stall stall(other);
    ok(launch(add_one, shape({1}, {3}), {arg(buffer), arg(3)}, other));
    const auto releaser = release_soon(stall);
    ok(gw_graphics_unmap(graphics, stream));
    CHECK(gl_values(name, 3) == Ints{frame + 1, frame + 2, frame + 3});
  }
}

TEST_CASE("each format's texels travel both ways, at each level") {
  need_opengl();
  struct Format {
    unsigned internal, layout, type;
    gw_format format;
    uint32_t channels;
  };
  for (const Format& one : {Format{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GW_FORMAT_UINT8, 4},
                            Format{GL_R8, GL_RED, GL_UNSIGNED_BYTE, GW_FORMAT_UINT8, 1},
                            Format{GL_R32F, GL_RED, GL_FLOAT, GW_FORMAT_FLOAT, 1},
                            Format{GL_RG16F, GL_RG, GL_HALF_FLOAT, GW_FORMAT_HALF, 2},
                            Format{GL_RG16I, GL_RG_INTEGER, GL_SHORT, GW_FORMAT_INT16, 2},
                            Format{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, GW_FORMAT_UINT32, 4}}) {
    for (const unsigned target :
         std::array<unsigned, 3>{GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_RECTANGLE}) {
      CAPTURE(one.internal, target);
      const int level = target == GL_TEXTURE_RECTANGLE ? 0 : 1;
      const int depth = target == GL_TEXTURE_3D ? 2 : 0;
      const unsigned name =
          gl_texture(target, one.internal, level + 1, 5 << level, 3 << level, depth << level);
      const Bytes first = plain_bytes(5 * 3 * 2 * 16, 1);
      depth == 0 ? gl.TexSubImage2D(target, level, 0, 0, 5, 3, one.layout, one.type, first.data())
                 : gl.TexSubImage3D(target, level, 0, 0, 0, 5, 3, depth, one.layout, one.type, first.data());

      const Handle graphics = make(gw_graphics_register_texture, 0, name, target, 0);
      ok(gw_graphics_map(graphics, 0));
      const Handle array = make(gw_graphics_get_array, graphics, 0, level);
      const gw_array_info info = get(gw_array_get_info, array);
      REQUIRE(std::tuple(info.width, info.height, info.depth) ==
              std::tuple<uint64_t, uint64_t, uint64_t>(5, 3, depth));
      REQUIRE((info.format == one.format && info.channels == one.channels));
      CHECK(download<uint8_t>(array) == Bytes(first.data(), first.data() + info.bytes));
      const Bytes second = plain_bytes(info.bytes, 2);
      upload(level == 0 ? make(gw_handle_duplicate, array)
                        : make(gw_mipmap_get_level, make(gw_graphics_get_mipmap, graphics), level),
             second);
      ok(gw_graphics_unmap(graphics, 0));

      Bytes seen(info.bytes);
      gl.GetTexImage(target, level, one.layout, one.type, seen.data());
      CHECK(seen == second);
      CHECK(gl.GetError() == 0);
    }
  }
}

TEST_CASE("an unmap ends a buffer and its pointer") {
  need_opengl();
  const Handle add_one = test_kernel("add_one");
  const Handle graphics = mapped_buffer(gl_buffer({1, 2}));
  Handle buffer = make(gw_graphics_get_buffer, graphics);
  const uint64_t address = get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE);
  Ints values(3);
  const gw_endpoint raw = endpoint(GW_ENDPOINT_POINTER, address);
  refused(copy(host(values), raw, bytes(12)), outside_device_memory);
  const gw_buffer_desc all{.struct_size = sizeof all, .count = GW_ALL};
  Handle wrapper = make(gw_buffer_wrap, &all, address, GW_BORROW);
  ok(gw_graphics_unmap(graphics, 0));

  uint64_t late = 0;
  refused(gw_buffer_get_pointer(buffer, GW_SIDE_DEVICE, &late), unmapped, "unmapped");
  refused(fill(object(wrapper), bytes(4), 0), unmapped);
  wrapper.reset();
  refused(launch(add_one, shape(), {arg(buffer), arg(1)}), unmapped);
  refused(launch(add_one, shape(), {pointer(address), arg(1)}), unmapped);
  refused(copy(host(values), raw, bytes(4)), unmapped);

  ok(gw_graphics_map(graphics, 0));
  refused(copy(host(values), object(buffer), bytes(4)), unmapped);
  const uint64_t again = get(gw_buffer_get_pointer, make(gw_graphics_get_buffer, graphics), GW_SIDE_DEVICE);
  buffer.reset();
  ok(copy(host(values), endpoint(GW_ENDPOINT_POINTER, again), bytes(8)));
  CHECK(values == Ints{1, 2, 0});
}

TEST_CASE("an unmap ends an array, and what stands on it") {
  need_opengl();
  const Handle stamp = test_kernel("stamp_float");
  const unsigned name = gl_texture(GL_TEXTURE_3D, GL_R32F, 1, 2, 2, 2);
  Handle graphics = make(gw_graphics_register_texture, 0, name, GL_TEXTURE_3D, GW_GRAPHICS_SURFACE);
  ok(gw_graphics_map(graphics, 0));
  const Handle array = make(gw_graphics_get_array, graphics, 0, 0);
  const gw_endpoint raw = endpoint(GW_ENDPOINT_RAW_ARRAY, get(gw_array_get_raw, array));
  const Handle surface = make(gw_surface_create, array);
  const Handle texture = make_texture({.source = array, .flags = GW_TEXTURE_NORMALIZED_COORDINATES});
  ok(launch(stamp, shape({1}, {2, 2, 2}), {arg(surface)}));
  ok(gw_graphics_unmap(graphics, 0));
  Floats cells(8);
  gl.GetTexImage(GL_TEXTURE_3D, 0, GL_RED, GL_FLOAT, cells.data());
  CHECK(cells == Floats{0, 1, 10, 11, 100, 101, 110, 111});

  gw_surface late = 0;
  refused(copy(host(cells), raw, whole(GW_EXTENT_SOURCE)), unmapped);
  graphics.reset();
  refused(copy(host(cells), object(array), whole(GW_EXTENT_SOURCE)), unmapped);
  refused(gw_surface_create(array, &late), unmapped);
  refused(launch(stamp, shape(), {arg(surface)}), unmapped);
  refused(launch(test_kernel("sample_float"), shape(), {arg(device_buffer(4)), arg(texture)}), unmapped);
}

TEST_CASE("a disposal unmaps, and what is only read cannot be written") {
  need_opengl();
  unsigned name = 0;
  gl.GenBuffers(1, &name);
  gl.BindBuffer(GL_ARRAY_BUFFER, name);
  gl.BufferStorage(GL_ARRAY_BUFFER, 4, nullptr, 0);  // Immutable, so that the host cannot write it.
  upload(make(gw_graphics_get_buffer, mapped_buffer(name, GW_GRAPHICS_WRITE_DISCARD)), Ints{7});
  CHECK(gl_values(name, 1) == Ints{7});

  const Handle graphics = make(gw_graphics_register_buffer, 0, name, 0);
  ok(gw_graphics_set_map_flags(graphics, GW_GRAPHICS_READ_ONLY));
  ok(gw_graphics_map(graphics, 0));
  const Handle buffer = make(gw_graphics_get_buffer, graphics);
  CHECK(download<int32_t>(buffer) == Ints{7});
  refused(fill(object(buffer), bytes(4), 0), GW_ERROR_INVALID_ARGUMENT, "read-only");
  CHECK(gl.GetError() == 0);
}

TEST_CASE("misuse gets the driver's codes") {
  need_opengl();
  const auto with = [](int32_t code) { return Refusal{GW_ERROR_INVALID_ARGUMENT, code}; };
  const unsigned name = gl_buffer({1});
  const Handle buffer = mapped_buffer(name);
  const Handle texture =
      make(gw_graphics_register_texture, 0, gl_texture(GL_TEXTURE_2D, GL_RGBA8, 1, 2, 2), GL_TEXTURE_2D, 0);
  gw_handle out = 0;
  refused(gw_graphics_map(buffer, 0), with(208));
  refused(gw_graphics_set_map_flags(buffer, 0), with(208));
  refused(gw_graphics_get_array(buffer, 0, 0, &out), with(212));
  refused(gw_graphics_unmap(texture, 0), with(211));
  refused(gw_graphics_get_array(texture, 0, 0, &out), with(211));
  ok(gw_graphics_map(texture, 0));
  refused(gw_graphics_get_buffer(texture, &out), with(213));

  const auto elsewhere = [](auto call) {
    return std::async(std::launch::async, [&] { return call() == GW_OK ? 0 : gw_error_get_cuda_result(); })
        .get();
  };
  CHECK(elsewhere([&] { return gw_graphics_unmap(buffer, 0); }) == 219);
  CHECK(elsewhere([&] { return gw_graphics_register_buffer(0, name, 0, &out); }) == 219);
  CHECK(get(gw_graphics_get_info, buffer).mapped == 1);
  ok(gw_graphics_unregister(buffer));
  refused(gw_graphics_map(buffer, 0), GW_ERROR_INVALID_HANDLE, "unregistered");

  for (const unsigned format : {GL_RGB8, GL_RGB10_A2}) {
    refused(
        gw_graphics_register_texture(0, gl_texture(GL_TEXTURE_2D, format, 1, 2, 2), GL_TEXTURE_2D, 0, &out),
        invalid_value, "GL_RGBA8");
  }
  refused(gw_graphics_register_texture(0, gl_texture(GL_TEXTURE_2D, GL_R8, 1, 2, 2), GL_TEXTURE_3D, 0, &out),
          invalid_value, "target");
  refused(gw_graphics_register_buffer(0, gl_buffer({}), 0, &out), invalid_value, "no storage");
  CHECK(gl.GetError() == 0);
}

TEST_CASE("only shared memory has layers") {
  need_opengl();
  const unsigned name = gl_texture(GL_TEXTURE_2D_ARRAY, GL_R32F, 1, 1, 1, 2);
  const Floats layers{3, 4};
  gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, 1, 1, 2, GL_RED, GL_FLOAT, layers.data());
  gw_graphics graphics = 0;
  const gw_status status = gw_graphics_register_texture(0, name, GL_TEXTURE_2D_ARRAY, 0, &graphics);
  if (!on_gpu()) return refused(status, GW_ERROR_NOT_SUPPORTED, "array textures");
  const Handle registered(graphics);
  ok(gw_graphics_map(registered, 0));
  CHECK(download<float>(make(gw_graphics_get_array, registered, 1, 0)) == Floats{4});
}

TEST_CASE("the context's state neither changes a copy nor is changed by it") {
  need_opengl();
  const unsigned name = gl_texture(GL_TEXTURE_2D, GL_R8, 1, 3, 2);
  const Handle graphics = make(gw_graphics_register_texture, 0, name, GL_TEXTURE_2D, 0);
  const auto bound = static_cast<int>(gl_texture(GL_TEXTURE_2D, GL_R8, 1, 1, 1));
  const auto source = static_cast<int>(gl_buffer({0, 0, 0, 0}));
  gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, source);
  gl.PixelStorei(GL_PACK_ROW_LENGTH, 9);
  gl.PixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
  gl.PixelStorei(GL_UNPACK_ALIGNMENT, 8);

  const Bytes values{1, 2, 3, 4, 5, 6};
  ok(gw_graphics_map(graphics, 0));
  upload(make(gw_graphics_get_array, graphics, 0, 0), values);
  ok(gw_graphics_unmap(graphics, 0));
  ok(gw_graphics_map(graphics, 0));
  CHECK(download<uint8_t>(make(gw_graphics_get_array, graphics, 0, 0)) == values);
  CHECK(Ints{gl_integer(GL_TEXTURE_BINDING_2D), gl_integer(GL_PIXEL_UNPACK_BUFFER_BINDING),
             gl_integer(GL_PACK_ROW_LENGTH), gl_integer(GL_UNPACK_SKIP_PIXELS),
             gl_integer(GL_UNPACK_ALIGNMENT)} == Ints{bound, source, 9, 1, 8});
}

TEST_CASE("a copy refuses an object whose storage has changed") {
  need_opengl();
  const Handle graphics = make(gw_graphics_register_buffer, 0, gl_buffer({1, 2}), 0);
  if (get(gw_graphics_get_info, graphics).shared != 0) SKIP("needs memory that is copied");
  gl.BufferData(GL_ARRAY_BUFFER, 4, nullptr, GL_DYNAMIC_DRAW);
  refused(gw_graphics_map(graphics, 0), invalid_value, "register it again");
}

TEST_CASE("every OpenGL function refuses bad input, names it and changes nothing") {
  need_opengl();
  Sweep sweep;
  const auto new_texture = [] { return gl_texture(GL_TEXTURE_2D, GL_RGBA8, 2, 2, 2); };
  const Parameter device = sweep.optional("device");
  const Parameter flags{0, {{3, "flags"}, {16, "flags"}, {GW_ALL, "flags"}}};
  const auto name = [](unsigned good) { return Parameter{good, {{0, "name"}, {9999, "name"}}}; };
  SWEEP(gw_graphics_register_buffer, device, name(gl_buffer({1})), flags, sweep.new_handle("graphics"));
  SWEEP(gw_graphics_register_texture, device, name(new_texture()),
        {GL_TEXTURE_2D, {{0, "target"}, {GL_ARRAY_BUFFER, "target"}}}, flags, sweep.new_handle("graphics"));

  const Handle buffer = mapped_buffer(gl_buffer({1}));
  const Handle texture = make(gw_graphics_register_texture, 0, new_texture(), GL_TEXTURE_2D, 0);
  const Parameter it = sweep.handle("graphics", texture);
  SWEEP(gw_graphics_get_buffer, sweep.handle("graphics", buffer), sweep.new_handle("buffer"));
  SWEEP(gw_graphics_get_info, it, sweep.descriptor<gw_graphics_info>("info"));
  SWEEP(gw_graphics_get_raw, it, sweep.output("raw"));
  SWEEP(gw_graphics_set_map_flags, it, flags);
  const Handle queue = make_stream();
  SWEEP(gw_graphics_map, it, sweep.optional("stream", queue));
  SWEEP(gw_graphics_get_array, it, Sweep::choice("layer", 0), Sweep::choice("level", 1),
        sweep.new_handle("array"));
  SWEEP(gw_graphics_get_mipmap, it, sweep.new_handle("mipmap"));
  SWEEP(gw_graphics_unmap, it, sweep.optional("stream", queue));
  SWEEP(gw_graphics_unregister, it);
  SWEEP(gw_graphics_dispose, sweep.handle("graphics", get(gw_handle_duplicate, buffer)));
  CHECK(get(gw_graphics_get_info, buffer).mapped == 1);
  CHECK(std::ranges::none_of(
      sweep.missing(), [](const std::string& function) { return function.starts_with("gw_graphics"); }));
}
