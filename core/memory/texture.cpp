#include "memory/texture.hpp"

#include <cmath>

#include "support/log.hpp"

namespace gw {
namespace {

TextureSource linear_source(const Buffer& buffer, gw_format format, uint32_t channels) {
  check_texel(format, channels);
  Context& context = buffer.context;
  const Layout& layout = buffer.layout;
  TextureSource source{.pitch = layout.pitch,
                       .shape = {.height = layout.rows, .format = format, .channels = channels}};
  source.shape.width = layout.row_bytes() / source.shape.texel_size();
  if (source.shape.width == 0) refuse("source holds no whole texel of {} bytes", source.shape.texel_size());
  source.address = buffer.slice.pointer(GW_SIDE_DEVICE);

  const auto require_multiple = [&](const char* name, uint64_t value, gw_attribute attribute) {
    if (value % context.limit(attribute) == 0) return;
    refuse("source: its {} {:#x} is no multiple of {}", name, value, context.limit(attribute));
  };
  const auto require_within = [&](const char* name, uint64_t value, gw_attribute attribute) {
    if (value <= context.limit(attribute)) return;
    refuse("source: its {} {} is above the limit of {}", name, value, context.limit(attribute));
  };
  require_multiple("address", source.address, GW_ATTRIBUTE_TEXTURE_ALIGNMENT);
  if (layout.rows == 0) {
    require_within("texel count", source.shape.width, GW_ATTRIBUTE_TEXTURE_1D_LINEAR_WIDTH);
    source.pitch = layout.row_bytes();
    return source;
  }
  require_multiple("pitch", layout.pitch, GW_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT);
  require_within("width", source.shape.width, GW_ATTRIBUTE_TEXTURE_2D_LINEAR_WIDTH);
  require_within("height", layout.rows, GW_ATTRIBUTE_TEXTURE_2D_LINEAR_HEIGHT);
  require_within("pitch", layout.pitch, GW_ATTRIBUTE_TEXTURE_2D_LINEAR_PITCH);
  return source;
}

/// Checks a view, and fills in its counts.
TextureView completed(TextureView view, const ArrayShape& shape, uint32_t levels) {
  const ArrayShape seen = view.reinterpret(shape);
  if (view.compressed() ? seen != shape : seen.texel_size() != shape.texel_size()) {
    refuse("view_format needs texels of {} bytes{}, but the source's have {} channels of {} bytes",
           seen.texel_size(), view.compressed() ? " in unsigned 32-bit channels" : "", shape.channels,
           channel_size(shape.format));
  }
  const auto complete = [](const char* noun, uint32_t first, uint32_t& count, uint64_t all) {
    if (first >= all || count > all - first)
      refuse("first_{0} is {1} and {0}_count {2}, but the source has {3}", noun, first, count, all);
    if (count == 0) count = static_cast<uint32_t>(all - first);
  };
  complete("level", view.first_level, view.level_count, levels);
  complete("layer", view.first_layer, view.layer_count, shape.sliced() ? shape.depth / shape.faces() : 1);
  return view;
}

/// The sampler as the hardware will apply it.
Sampler effective(Sampler sampler, const TextureSource& source) {
  const TextureView view = source.view.value_or(TextureView{});
  const ArrayShape shape = view.reinterpret(source.shape);
  const bool by_index = source.address != 0 && shape.height == 0;
  const bool promoted = channel_size(shape.format) < 4 && (sampler.flags & GW_TEXTURE_READ_AS_INTEGER) == 0;
  const bool floats =
      shape.format == GW_FORMAT_FLOAT || shape.format == GW_FORMAT_HALF || promoted || view.compressed();
  if (sampler.filter == GW_FILTER_LINEAR && !floats && !by_index) {
    refuse("filter is linear, which needs texels that are read as floats");
  }
  // A cubemap is read by direction, and wraps whatever the flag says.
  if ((shape.flags & GW_ARRAY_CUBEMAP) != 0) sampler.flags |= GW_TEXTURE_NORMALIZED_COORDINATES;
  if (source.mipmap != 0) {
    if ((sampler.flags & GW_TEXTURE_SEAMLESS_CUBEMAP) != 0 && (shape.flags & GW_ARRAY_CUBEMAP) == 0)
      refuse("flags ask for a seamless cubemap, but the source is no cubemap");
    if (sampler.level_filter == GW_FILTER_LINEAR && !floats)
      refuse("level_filter is linear, which needs texels that are read as floats");
    if (std::isnan(sampler.level_bias) || std::isnan(sampler.min_level) || std::isnan(sampler.max_level))
      refuse("level_bias, min_level or max_level is not a number");
    if ((sampler.flags & GW_TEXTURE_NORMALIZED_COORDINATES) == 0)
      log(GW_LOG_WARNING,
          "a mipmap is always read with normalised coordinates, which this texture did not ask for");
    sampler.flags |= GW_TEXTURE_NORMALIZED_COORDINATES;
  }
  if ((sampler.flags & GW_TEXTURE_NORMALIZED_COORDINATES) != 0) return sampler;

  const size_t rank = by_index                                               ? 0
                      : shape.height == 0                                    ? 1
                      : shape.depth == 0 || (shape.flags & GW_ARRAY_LAYERED) ? 2
                                                                             : 3;
  bool changed = false;
  for (size_t axis = 0; axis < sampler.address.size(); ++axis) {
    gw_address_mode& mode = sampler.address[axis];
    if (mode != GW_ADDRESS_WRAP && mode != GW_ADDRESS_MIRROR) continue;
    mode = GW_ADDRESS_CLAMP;
    changed |= axis < rank;
  }
  if (changed)
    log(GW_LOG_WARNING, "a texture wraps and mirrors only with normalised coordinates; this one clamps");
  return sampler;
}

}  // namespace

std::shared_ptr<Texture> Texture::create(Recipe recipe) {
  TextureSource source;
  std::shared_ptr<Resource> memory;
  if (recipe.array) {
    source = {.array = recipe.array->raw(), .shape = recipe.array->shape};
    memory = recipe.array;
  } else if (recipe.mipmap) {
    source = {.mipmap = recipe.mipmap->raw(), .shape = recipe.mipmap->shape};
    memory = recipe.mipmap;
  } else {
    source = linear_source(*recipe.buffer, recipe.format, recipe.channels);
    memory = recipe.buffer->slice.block;
  }
  memory->require_usable();
  recipe.format = source.shape.format;
  recipe.channels = source.shape.channels;
  if (recipe.view != TextureView{}) {
    if (recipe.buffer) refuse("source is a buffer, which can have no view_format, levels or layers");
    source.view = completed(recipe.view, source.shape, recipe.mipmap ? recipe.mipmap->level_count() : 1);
  }
  const Sampler sampler = effective(recipe.sampler, source);
  memory->context.prepare_allocation();
  return make_resource<Texture>(memory, source, sampler, std::move(recipe));
}

}  // namespace gw
