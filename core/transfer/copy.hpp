// The one copy, and the one fill.
#pragma once

#include "memory/array.hpp"
#include "memory/buffer.hpp"
#include "memory/resident.hpp"
#include "transfer/movable.hpp"

namespace gw {

class Stream;

/// One end of a copy as the caller gave it; see gw_endpoint.
struct Endpoint {
  gw_endpoint_kind kind = GW_ENDPOINT_OBJECT;
  std::shared_ptr<Buffer> buffer;  ///< An object is one of these three.
  std::shared_ptr<Array> array;
  std::shared_ptr<Resident> resident;
  uint64_t address = 0;  ///< Of host memory, a pointer or a raw array.
  std::shared_ptr<const Movable> movable;
  uint64_t length = UINT64_MAX;
  Offset origin;
  uint64_t pitch = 0;
  uint64_t rows = 0;
  uint64_t element_size = 0;

  std::string label() const {
    return buffer ? buffer->label() : array ? array->label() : resident ? resident->label() : "";
  }

  static Endpoint of(std::shared_ptr<Buffer> buffer, uint64_t offset = 0) {
    return {.buffer = std::move(buffer), .origin = {offset}};
  }
  static Endpoint of(const void* host, uint64_t length) {
    return {.kind = GW_ENDPOINT_HOST, .address = address_of(host), .length = length};
  }
};

/// See gw_box.
struct Box {
  Extent extent;
  gw_extent unit = GW_EXTENT_BYTES;
  uint64_t texel_size = 0;
};

/// With no stream, these return when done.
void copy(const Endpoint& destination, const Endpoint& source, const Box& box, Stream* stream);
void fill(const Endpoint& destination, const Box& box, std::span<const std::byte> pattern, Stream* stream);

}  // namespace gw
