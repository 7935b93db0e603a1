#pragma once

#include "memory/array.hpp"

namespace gw {

class Surface : public RawResource<GW_KIND_SURFACE> {
 public:
  static std::shared_ptr<Surface> create(const std::shared_ptr<Array>& array) {
    array->require_usable();
    array->context.prepare_allocation();
    return make_resource<Surface>(array);
  }

  explicit Surface(const std::shared_ptr<Array>& array)
      : RawResource(array->context.device.create_surface(array->raw()), array->context, GW_OWN, array) {}

  std::shared_ptr<Array> array() const { return std::static_pointer_cast<Array>(parent()); }
};

}  // namespace gw
