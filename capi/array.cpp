// Arrays and mipmaps, and the surfaces and textures over them.
#include "capi/support/handles.hpp"
#include "memory/surface.hpp"
#include "memory/texture.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

ArrayShape shape_of(const gw_array_desc& desc) {
  only_bits(desc.flags, GW_ARRAY_LAYERED | GW_ARRAY_SURFACE | GW_ARRAY_CUBEMAP | GW_ARRAY_GATHER, "flags");
  return {desc.width, desc.height, desc.depth, desc.format, desc.channels, desc.flags};
}

template <class T>
gw_status describe_texels(gw_handle handle, gw_array_info* info) {
  return describe(info, "info", [&] {
    const auto found = find<T>(handle);
    const ArrayShape& shape = found->shape;
    return gw_array_info{.device = handle_of(found->context),
                         .width = shape.width,
                         .height = shape.height,
                         .depth = shape.depth,
                         .format = shape.format,
                         .channels = shape.channels,
                         .flags = shape.flags,
                         .ownership = found->ownership(),
                         .texel_size = shape.texel_size(),
                         .bytes = found->footprint()};
  });
}

}  // namespace

gw_status gw_array_create(const gw_array_desc* desc, gw_array* array) {
  return give_handle(array, "array", GW_OWN, [&] {
    const auto& wanted = sized(desc, "desc");
    return Array::create(placing_context(wanted.device), shape_of(wanted));
  });
}

gw_status gw_array_wrap(gw_device device, uint64_t raw, gw_ownership ownership, gw_array* array) {
  return give_handle(array, "array", ownership,
                     [&] { return Array::wrap(placing_context(device), raw, checked(ownership)); });
}

gw_status gw_array_get_info(gw_array array, gw_array_info* info) {
  return describe_texels<Array>(array, info);
}

gw_status gw_array_get_raw(gw_array array, uint64_t* raw) {
  return give(raw, "raw", [&] { return find<Array>(array)->exposed_raw(); });
}

gw_status gw_array_dispose(gw_array array) { return dispose(array, GW_KIND_ARRAY); }

gw_status gw_mipmap_create(const gw_array_desc* desc, uint32_t levels, gw_mipmap* mipmap) {
  return give_handle(mipmap, "mipmap", GW_OWN, [&] {
    const auto& wanted = sized(desc, "desc");
    return Mipmap::create(placing_context(wanted.device), shape_of(wanted), levels);
  });
}

gw_status gw_mipmap_wrap(gw_device device, uint64_t raw, gw_ownership ownership, gw_mipmap* mipmap) {
  return give_handle(mipmap, "mipmap", ownership,
                     [&] { return Mipmap::wrap(placing_context(device), raw, checked(ownership)); });
}

gw_status gw_mipmap_get_info(gw_mipmap mipmap, gw_array_info* info) {
  return describe_texels<Mipmap>(mipmap, info);
}

gw_status gw_mipmap_get_level_count(gw_mipmap mipmap, uint32_t* count) {
  return give(count, "count", [&] { return find<Mipmap>(mipmap)->level_count(); });
}

gw_status gw_mipmap_get_level(gw_mipmap mipmap, uint32_t level, gw_array* array) {
  return give_handle(array, "array", GW_BORROW, [&] { return find<Mipmap>(mipmap)->level(level); });
}

gw_status gw_mipmap_get_raw(gw_mipmap mipmap, uint64_t* raw) {
  return give(raw, "raw", [&] { return find<Mipmap>(mipmap)->exposed_raw(); });
}

gw_status gw_mipmap_dispose(gw_mipmap mipmap) { return dispose(mipmap, GW_KIND_MIPMAP); }

gw_status gw_surface_create(gw_array array, gw_surface* surface) {
  return give_handle(surface, "surface", GW_OWN, [&] { return Surface::create(find<Array>(array)); });
}

gw_status gw_surface_get_array(gw_surface surface, gw_array* array) {
  return give_handle(array, "array", GW_BORROW, [&] { return find<Surface>(surface)->array(); });
}

gw_status gw_surface_get_raw(gw_surface surface, uint64_t* raw) {
  return give(raw, "raw", [&] { return find<Surface>(surface)->exposed_raw(); });
}

gw_status gw_surface_dispose(gw_surface surface) { return dispose(surface, GW_KIND_SURFACE); }

gw_status gw_texture_create(const gw_texture_desc* desc, gw_texture* texture) {
  return give_handle(texture, "texture", GW_OWN, [&] {
    const auto& wanted = sized(desc, "desc");
    const auto mode = [](gw_address_mode value, const char* name) {
      return one_of(value, GW_ADDRESS_WRAP, GW_ADDRESS_BORDER, name);
    };
    constexpr uint32_t known_flags = GW_TEXTURE_READ_AS_INTEGER | GW_TEXTURE_NORMALIZED_COORDINATES |
                                     GW_TEXTURE_SRGB | GW_TEXTURE_NO_TRILINEAR_OPTIMIZATION |
                                     GW_TEXTURE_SEAMLESS_CUBEMAP;
    Texture::Recipe recipe{
        .format = wanted.format,
        .channels = wanted.channels,
        .sampler = {{mode(wanted.address_x, "address_x"), mode(wanted.address_y, "address_y"),
                     mode(wanted.address_z, "address_z")},
                    one_of(wanted.filter, GW_FILTER_POINT, GW_FILTER_LINEAR, "filter"),
                    only_bits(wanted.flags, known_flags, "flags"),
                    wanted.max_anisotropy,
                    {wanted.border_r, wanted.border_g, wanted.border_b, wanted.border_a},
                    one_of(wanted.level_filter, GW_FILTER_POINT, GW_FILTER_LINEAR, "level_filter"),
                    wanted.level_bias,
                    wanted.min_level,
                    wanted.max_level},
        .view = {one_of(wanted.view_format, GW_VIEW_SAME, GW_VIEW_BC7, "view_format"), wanted.first_level,
                 wanted.level_count, wanted.first_layer, wanted.layer_count}};
    only_bits(wanted.reserved, 0, "reserved");
    if (const gw_kind kind = kind_of(wanted.source, "source"); kind == GW_KIND_BUFFER) {
      recipe.buffer = find<Buffer>(wanted.source, "source");
    } else if (kind == GW_KIND_MIPMAP) {
      recipe.mipmap = find<Mipmap>(wanted.source, "source");
    } else {
      recipe.array = find<Array>(wanted.source, "source");
    }
    return Texture::create(std::move(recipe));
  });
}

gw_status gw_texture_get_desc(gw_texture texture, gw_texture_desc* desc) {
  const void* caller = __builtin_return_address(0);
  return describe(desc, "desc", [&] {
    const auto found = find<Texture>(texture);
    const auto& [array, mipmap, buffer, format, channels, sampler, view] = found->recipe;
    const Reference source = array    ? Reference{GW_KIND_ARRAY, array}
                             : mipmap ? Reference{GW_KIND_MIPMAP, mipmap}
                                      : Reference{GW_KIND_BUFFER, buffer};
    return gw_texture_desc{.source = insert_handle({source, caller}),
                           .format = format,
                           .channels = channels,
                           .address_x = sampler.address[0],
                           .address_y = sampler.address[1],
                           .address_z = sampler.address[2],
                           .filter = sampler.filter,
                           .flags = sampler.flags,
                           .max_anisotropy = sampler.max_anisotropy,
                           .border_r = sampler.border[0],
                           .border_g = sampler.border[1],
                           .border_b = sampler.border[2],
                           .border_a = sampler.border[3],
                           .level_filter = sampler.level_filter,
                           .level_bias = sampler.level_bias,
                           .min_level = sampler.min_level,
                           .max_level = sampler.max_level,
                           .view_format = view.format,
                           .first_level = view.first_level,
                           .level_count = view.level_count,
                           .first_layer = view.first_layer,
                           .layer_count = view.layer_count};
  });
}

gw_status gw_texture_get_raw(gw_texture texture, uint64_t* raw) {
  return give(raw, "raw", [&] { return find<Texture>(texture)->exposed_raw(); });
}

gw_status gw_texture_dispose(gw_texture texture) { return dispose(texture, GW_KIND_TEXTURE); }
