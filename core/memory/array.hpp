#pragma once

#include "runtime/raw_resource.hpp"

namespace gw {

class Array : public RawResource<GW_KIND_ARRAY, Allocation> {
 public:
  static std::shared_ptr<Array> create(Context& context, const ArrayShape& shape);
  static std::shared_ptr<Array> wrap(Context& context, Raw raw, gw_ownership ownership);

  Array(Context& context, Raw raw, gw_ownership ownership, const ArrayShape& shape)
      : RawResource(raw, context, ownership), shape(shape) {}
  Array(Context& context, const ArrayShape& shape)
      : Array(context, context.device.create_array(shape), GW_OWN, shape) {}
  Array(PartOf whole, Raw raw, const ArrayShape& shape) : RawResource(raw, std::move(whole)), shape(shape) {}

  const ArrayShape shape;

  uint64_t footprint() const override { return shape.extent().bytes(); }
  Place place() const { return {Place::array, raw()}; }
};

/// Refuses a shape that the device's arrays, or the first levels of its mipmaps, cannot have.
void check_shape(Context& context, const ArrayShape& shape, bool mipmapped);

/// Refuses a format or channel count that texels cannot have.
void check_texel(gw_format format, uint32_t channels);

}  // namespace gw
