#include "memory/array.hpp"

#include "memory/mipmap.hpp"

namespace gw {
namespace {

/// The attributes that bound width, height and depth. 0 stands where the rank has no such extent.
struct Limits {
  const char* name;
  std::array<int32_t, 3> texture;
  std::array<int32_t, 3> surface;
};

Limits limits_of(const ArrayShape& shape, bool mipmapped) {
  const bool layered = (shape.flags & GW_ARRAY_LAYERED) != 0;
  if ((shape.flags & GW_ARRAY_CUBEMAP) != 0) {
    if (!layered)
      return {"cubemap", {GW_ATTRIBUTE_TEXTURE_CUBEMAP_WIDTH}, {GW_ATTRIBUTE_SURFACE_CUBEMAP_WIDTH}};
    return {"layered cubemap",
            {GW_ATTRIBUTE_TEXTURE_CUBEMAP_LAYERED_WIDTH, 0, GW_ATTRIBUTE_TEXTURE_CUBEMAP_LAYERED_LAYERS},
            {GW_ATTRIBUTE_SURFACE_CUBEMAP_LAYERED_WIDTH, 0, GW_ATTRIBUTE_SURFACE_CUBEMAP_LAYERED_LAYERS}};
  }
  if (layered && shape.height == 0) {
    return {"layered 1D",
            {GW_ATTRIBUTE_TEXTURE_1D_LAYERED_WIDTH, 0, GW_ATTRIBUTE_TEXTURE_1D_LAYERED_LAYERS},
            {GW_ATTRIBUTE_SURFACE_1D_LAYERED_WIDTH, 0, GW_ATTRIBUTE_SURFACE_1D_LAYERED_LAYERS}};
  }
  if (layered) {
    return {"layered 2D",
            {GW_ATTRIBUTE_TEXTURE_2D_LAYERED_WIDTH, GW_ATTRIBUTE_TEXTURE_2D_LAYERED_HEIGHT,
             GW_ATTRIBUTE_TEXTURE_2D_LAYERED_LAYERS},
            {GW_ATTRIBUTE_SURFACE_2D_LAYERED_WIDTH, GW_ATTRIBUTE_SURFACE_2D_LAYERED_HEIGHT,
             GW_ATTRIBUTE_SURFACE_2D_LAYERED_LAYERS}};
  }
  if (shape.height == 0) {
    return {"1D",
            {mipmapped ? GW_ATTRIBUTE_TEXTURE_1D_MIPMAP_WIDTH : GW_ATTRIBUTE_TEXTURE_1D_WIDTH},
            {GW_ATTRIBUTE_SURFACE_1D_WIDTH}};
  }
  if (shape.depth == 0 && mipmapped) {
    return {"mipmapped 2D",
            {GW_ATTRIBUTE_TEXTURE_2D_MIPMAP_WIDTH, GW_ATTRIBUTE_TEXTURE_2D_MIPMAP_HEIGHT},
            {GW_ATTRIBUTE_TEXTURE_2D_MIPMAP_WIDTH, GW_ATTRIBUTE_TEXTURE_2D_MIPMAP_HEIGHT}};
  }
  if (shape.depth == 0) {
    const bool gather = (shape.flags & GW_ARRAY_GATHER) != 0;
    return {"2D",
            {gather ? GW_ATTRIBUTE_TEXTURE_GATHER_WIDTH : GW_ATTRIBUTE_TEXTURE_2D_WIDTH,
             gather ? GW_ATTRIBUTE_TEXTURE_GATHER_HEIGHT : GW_ATTRIBUTE_TEXTURE_2D_HEIGHT},
            {GW_ATTRIBUTE_SURFACE_2D_WIDTH, GW_ATTRIBUTE_SURFACE_2D_HEIGHT}};
  }
  return {"3D",
          {GW_ATTRIBUTE_TEXTURE_3D_WIDTH, GW_ATTRIBUTE_TEXTURE_3D_HEIGHT, GW_ATTRIBUTE_TEXTURE_3D_DEPTH},
          {GW_ATTRIBUTE_SURFACE_3D_WIDTH, GW_ATTRIBUTE_SURFACE_3D_HEIGHT, GW_ATTRIBUTE_SURFACE_3D_DEPTH}};
}

void check_rank(const ArrayShape& shape) {
  const bool layered = (shape.flags & GW_ARRAY_LAYERED) != 0;
  if (shape.width == 0) refuse("width is 0; an array has at least one texel");
  if (layered && shape.depth == 0) refuse("depth is 0, but it counts a layered array's layers");
  if (!layered && shape.height == 0 && shape.depth > 0) {
    refuse("height is 0 and depth is {}, which only a layered array can have", shape.depth);
  }
  if ((shape.flags & GW_ARRAY_CUBEMAP) != 0) {
    if (shape.width != shape.height)
      refuse("a cubemap's width {} and height {} differ", shape.width, shape.height);
    if (layered ? shape.depth % 6 != 0 : shape.depth != 6) {
      refuse("depth is {}, but a cubemap has 6 faces to a layer", shape.depth);
    }
  }
  if ((shape.flags & GW_ARRAY_GATHER) != 0 && (shape.height == 0 || shape.depth > 0)) {
    refuse("flags: only a 2D array can be made for gather");
  }
}

void check_limits(Context& context, const ArrayShape& shape, bool mipmapped) {
  constexpr std::array axes{"width", "height", "depth"};
  const std::array extents{shape.width, shape.height, shape.depth};
  const auto limit = [&](int32_t attribute) { return context.limit(static_cast<gw_attribute>(attribute)); };
  const auto excess = [&](const std::array<int32_t, 3>& attributes) -> std::optional<size_t> {
    for (size_t axis = 0; axis < axes.size(); ++axis) {
      if (attributes[axis] != 0 && extents[axis] > limit(attributes[axis])) return axis;
    }
    return std::nullopt;
  };

  const Limits limits = limits_of(shape, mipmapped);
  const bool surface = (shape.flags & GW_ARRAY_SURFACE) != 0;
  const auto& attributes = surface ? limits.surface : limits.texture;
  const auto axis = excess(attributes);
  if (!axis) return;
  if (attributes[0] == GW_ATTRIBUTE_TEXTURE_3D_WIDTH &&
      !excess({GW_ATTRIBUTE_TEXTURE_3D_WIDTH_ALTERNATE, GW_ATTRIBUTE_TEXTURE_3D_HEIGHT_ALTERNATE,
               GW_ATTRIBUTE_TEXTURE_3D_DEPTH_ALTERNATE})) {
    return;
  }
  refuse("{} {} is above the limit of {} for a {} {}", axes[*axis], static_cast<int64_t>(extents[*axis]),
         limit(attributes[*axis]), limits.name, surface ? "surface array" : "array");
}

}  // namespace

void check_texel(gw_format format, uint32_t channels) {
  if (channel_size(format) == 0)
    refuse("format {:#x} is none of the eight that Gangway supports", int32_t{format});
  if (channels == 3) refuse("channels is 3, which no GPU has: pad to 4");
  if (channels != 1 && channels != 2 && channels != 4) refuse("channels is {}, not 1, 2 or 4", channels);
}

void check_shape(Context& context, const ArrayShape& shape, bool mipmapped) {
  check_texel(shape.format, shape.channels);
  check_rank(shape);
  check_limits(context, shape, mipmapped);
}

std::shared_ptr<Array> Array::create(Context& context, const ArrayShape& shape) {
  check_shape(context, shape, false);
  const uint64_t bytes = shape.extent().bytes();
  const auto make = [&](uint64_t) { return new Array(context, shape); };
  return std::static_pointer_cast<Array>(
      context.pool(GW_MEMORY_ARRAY).acquire({shape, bytes, bytes, bytes}, Need::asked_for, make));
}

std::shared_ptr<Array> Array::wrap(Context& context, Raw raw, gw_ownership ownership) {
  if (raw == 0) fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_handle, "the raw array is 0");
  auto known = raw_map::find<Array>(raw);
  if (known && !known->lent()) return known;
  if (auto level = Mipmap::find_level(raw)) return level;
  context.device.check_foreign(kind, raw);
  const ArrayShape shape = context.device.describe_array(raw);
  check_texel(shape.format, shape.channels);
  // Its owner may have destroyed a borrowed array, and the driver used the value again.
  if (known && known->shape == shape && ownership == GW_BORROW) return known;
  auto array = make_resource<Array>(context, raw, ownership, shape);
  array->expose();
  return array;
}

}  // namespace gw
