// OpenGL objects whose memory a device shares.
#pragma once

#include "device/code.hpp"
#include "device/place.hpp"

namespace gw {

/// An object of the calling thread's OpenGL context.
struct GlName {
  uint32_t name = 0;
  uint32_t target = 0;  ///< A texture's, or 0 for a buffer.

  bool is_buffer() const { return target == 0; }
};

/// One registration with the driver. Its destructor leaves that standing, since to end it needs OpenGL.
class SharedGl {
 public:
  virtual ~SharedGl() = default;

  virtual Raw raw() const = 0;
  virtual void set_map_flags(uint32_t flags) = 0;
  virtual void map(Raw stream) = 0;
  virtual void unmap(Raw stream) = 0;
  /// Unmaps first, if need be.
  virtual void unregister() = 0;

  /// These three give what lasts until the next unmap.
  virtual Range memory() = 0;
  virtual Raw array(uint32_t layer, uint32_t level) = 0;
  virtual Raw mipmap() = 0;
};

}  // namespace gw
