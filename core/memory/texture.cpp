#include "memory/texture.hpp"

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

/// The sampler as the hardware will apply it.
Sampler effective(Sampler sampler, const TextureSource& source) {
  const ArrayShape& shape = source.shape;
  const bool by_index = source.array == 0 && shape.height == 0;
  const bool promoted = channel_size(shape.format) < 4 && (sampler.flags & GW_TEXTURE_READ_AS_INTEGER) == 0;
  const bool floats = shape.format == GW_FORMAT_FLOAT || shape.format == GW_FORMAT_HALF || promoted;
  if (sampler.filter == GW_FILTER_LINEAR && !floats && !by_index) {
    refuse("filter is linear, which needs texels that are read as floats");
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
  std::shared_ptr<Resource> memory = recipe.array;
  if (recipe.array) {
    source = {.array = recipe.array->raw(), .shape = recipe.array->shape};
    recipe.format = source.shape.format;
    recipe.channels = source.shape.channels;
  } else {
    source = linear_source(*recipe.buffer, recipe.format, recipe.channels);
    memory = recipe.buffer->slice.block;
  }
  const Sampler sampler = effective(recipe.sampler, source);
  memory->context.prepare_allocation();
  return make_resource<Texture>(memory, source, sampler, std::move(recipe));
}

}  // namespace gw
