#pragma once

#include "device/graphics.hpp"
#include "memory/mipmap.hpp"
#include "runtime/stream.hpp"

namespace gw {

/// What a device works on while an OpenGL object is mapped: OpenGL's own memory, or else a copy of it.
class GlMemory {
 public:
  /// Registers the object.
  static std::unique_ptr<GlMemory> open(Context& context, const GlName& object, uint32_t flags);

  virtual ~GlMemory() = default;

  /// What all work on the memory is noted on.
  virtual std::shared_ptr<Resource> resource() const = 0;
  /// 0 for a copy.
  virtual Raw raw() const = 0;

  virtual void set_map_flags(uint32_t flags) = 0;
  /// `access` is GW_GRAPHICS_READ_ONLY, GW_GRAPHICS_WRITE_DISCARD or 0.
  virtual void map(Stream& stream, uint32_t access) = 0;
  virtual void unmap(Stream& stream, uint32_t access) = 0;
  virtual void unregister() = 0;

  /// These three are for a mapped object of their kind. The last two make a part of `whole`.
  virtual Range range() = 0;
  virtual std::shared_ptr<Mipmap> mipmap(PartOf whole) = 0;
  virtual std::shared_ptr<Array> array(PartOf whole, uint32_t layer, uint32_t level) = 0;
};

}  // namespace gw
