#include "opengl/graphics.hpp"

#include "capi/support/handles.hpp"
#include "support/scope.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

constexpr uint32_t buffer_flags = GW_GRAPHICS_READ_ONLY | GW_GRAPHICS_WRITE_DISCARD;
constexpr uint32_t texture_flags = buffer_flags | GW_GRAPHICS_SURFACE | GW_GRAPHICS_GATHER;

}  // namespace

gw_status gw_graphics_register_buffer(gw_device device, uint32_t name, uint32_t flags,
                                      gw_graphics* graphics) {
  return give_handle(graphics, "graphics", GW_OWN, [&] {
    return std::make_shared<Graphics>(placing_context(device), GlName{name},
                                      only_bits(flags, buffer_flags, "flags"));
  });
}

gw_status gw_graphics_register_texture(gw_device device, uint32_t name, uint32_t target, uint32_t flags,
                                       gw_graphics* graphics) {
  return give_handle(graphics, "graphics", GW_OWN, [&] {
    if (target == 0) refuse("target is 0");
    return std::make_shared<Graphics>(placing_context(device), GlName{name, target},
                                      only_bits(flags, texture_flags, "flags"));
  });
}

gw_status gw_graphics_get_info(gw_graphics graphics, gw_graphics_info* info) {
  return describe(info, "info", [&] {
    const auto found = find<Graphics>(graphics);
    return gw_graphics_info{.device = handle_of(found->context),
                            .mapped = found->mapped() ? 1 : 0,
                            .shared = found->raw() != 0 ? 1 : 0};
  });
}

gw_status gw_graphics_get_raw(gw_graphics graphics, uint64_t* raw) {
  return give(raw, "raw", [&] { return find<Graphics>(graphics)->raw(); });
}

gw_status gw_graphics_set_map_flags(gw_graphics graphics, uint32_t flags) {
  return guard([&] { find<Graphics>(graphics)->set_map_flags(only_bits(flags, buffer_flags, "flags")); });
}

gw_status gw_graphics_map(gw_graphics graphics, gw_stream stream) {
  return guard([&] { find<Graphics>(graphics)->map(optional_stream(stream).get()); });
}

gw_status gw_graphics_unmap(gw_graphics graphics, gw_stream stream) {
  return guard([&] { find<Graphics>(graphics)->unmap(optional_stream(stream).get()); });
}

gw_status gw_graphics_get_buffer(gw_graphics graphics, gw_buffer* buffer) {
  return give_handle(buffer, "buffer", GW_BORROW, [&] { return find<Graphics>(graphics)->buffer(); });
}

gw_status gw_graphics_get_array(gw_graphics graphics, uint32_t layer, uint32_t level, gw_array* array) {
  return give_handle(array, "array", GW_BORROW,
                     [&] { return find<Graphics>(graphics)->array(layer, level); });
}

gw_status gw_graphics_get_mipmap(gw_graphics graphics, gw_mipmap* mipmap) {
  return give_handle(mipmap, "mipmap", GW_BORROW, [&] { return find<Graphics>(graphics)->mipmap(); });
}

gw_status gw_graphics_unregister(gw_graphics graphics) {
  return guard([&] { find<Graphics>(graphics)->unregister(); });
}

gw_status gw_graphics_dispose(gw_graphics graphics) {
  std::shared_ptr<Graphics> kept;
  if (!forked && !exiting && !in_stream_callback) attempt([&] { kept = find<Graphics>(graphics); });
  const gw_status status = dispose(graphics, GW_KIND_GRAPHICS);
  if (kept.use_count() == 1) attempt([&] { kept->unregister(); });
  return status;
}
