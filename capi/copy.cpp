#include "transfer/copy.hpp"

#include "capi/support/handles.hpp"
#include "exchange/typed_fill.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

class OneMovable final : public Movable {
 public:
  OneMovable(const gw_movable& given, const char* name) : Movable(too_large, true), given_(given) {
    if (!given.acquire || !given.release)
      fail(GW_ERROR_INVALID_ARGUMENT, "{}: acquire or release is null", name);
  }

  bool acquire(uint64_t /*first*/, std::span<void*> addresses) const override {
    addresses[0] = given_.acquire(given_.context);
    return addresses[0] != nullptr;
  }
  void release(uint64_t /*first*/, std::span<void* const> addresses, bool written) const noexcept override {
    given_.release(given_.context, addresses[0], written ? 1 : 0);
  }

 private:
  const gw_movable given_;
};

class Stack final : public Movable {
 public:
  Stack(const gw_stack& given, uint64_t length, const char* name)
      : Movable(length, given.slices == nullptr), given_(given) {
    if (capped_product(given.count, length) == too_large)
      fail(GW_ERROR_INVALID_ARGUMENT, "{}: count {} times length {} overflows", name, given.count, length);
    if (moves && (!given.acquire || !given.release) && given.count > 0)
      fail(GW_ERROR_INVALID_ARGUMENT, "{}: slices is null, and so is acquire or release", name);
    for (uint64_t slice = 0; !moves && length > 0 && slice < given.count; ++slice) {
      if (!given.slices[slice]) fail(GW_ERROR_INVALID_ARGUMENT, "{}: slice {} is null", name, slice);
    }
  }

  bool acquire(uint64_t first, std::span<void*> addresses) const override {
    if (moves) return given_.acquire(given_.context, first, addresses.size(), addresses.data()) != 0;
    std::copy_n(given_.slices + first, addresses.size(), addresses.begin());
    return true;
  }
  void release(uint64_t first, std::span<void* const> addresses, bool written) const noexcept override {
    if (moves) given_.release(given_.context, first, addresses.size(), addresses.data(), written ? 1 : 0);
  }

 private:
  const gw_stack given_;
};

Endpoint endpoint_of(const gw_endpoint* given, const char* name) {
  const auto& end = sized(given, name);
  Endpoint endpoint{.kind = end.kind,
                    .address = end.value,
                    .length = end.length,
                    .origin = {end.x, end.y, end.z},
                    .pitch = end.pitch,
                    .rows = end.rows,
                    .element_size = end.element_size};
  if (end.kind < GW_ENDPOINT_OBJECT || end.kind > GW_ENDPOINT_STACK) {
    refuse("{}: kind {} is no gw_endpoint_kind", name, int32_t{end.kind});
  }
  if (end.kind == GW_ENDPOINT_OBJECT) {
    const gw_kind kind = kind_of(end.value, name);
    if (kind == GW_KIND_ARRAY) {
      endpoint.array = find<Array>(end.value, name);
    } else if (kind == GW_KIND_RESIDENT) {
      endpoint.resident = find<Resident>(end.value, name);
    } else {
      endpoint.buffer = find<Buffer>(end.value, name);
    }
  } else if (end.kind == GW_ENDPOINT_MOVABLE) {
    endpoint.movable =
        std::make_shared<OneMovable>(sized(pointer_to<const gw_movable>(end.value), name), name);
  } else if (end.kind == GW_ENDPOINT_STACK) {
    const auto stack = sized(pointer_to<const gw_stack>(end.value), name);
    endpoint.movable = std::make_shared<Stack>(stack, end.length, name);
    endpoint.length = stack.count * end.length;
  }
  return endpoint;
}

Box box_of(const gw_box* given) {
  const auto& box = sized(given, "box");
  return {{box.width, box.height, box.depth},
          one_of(box.extent, GW_EXTENT_BYTES, GW_EXTENT_SHORTER, "box: extent"),
          box.texel_size};
}

}  // namespace

gw_status gw_copy(const gw_endpoint* destination, const gw_endpoint* source, const gw_box* box,
                  gw_stream stream) {
  return guard([&] {
    const Endpoint to = endpoint_of(destination, "destination");
    const Endpoint from = endpoint_of(source, "source");
    copy(to, from, box_of(box), optional_stream(stream).get());
  });
}

gw_status gw_fill(const gw_endpoint* destination, const gw_box* box, const void* pattern,
                  uint64_t pattern_size, gw_stream stream) {
  return guard([&] {
    const Endpoint to = endpoint_of(destination, "destination");
    const auto* bytes = static_cast<const std::byte*>(not_null(pattern, "pattern"));
    fill(to, box_of(box), {bytes, pattern_size}, optional_stream(stream).get());
  });
}

gw_status gw_fill_numbers(const gw_endpoint* destination, const gw_box* box, gw_element element,
                          const void* pattern, uint64_t pattern_size, gw_stream stream) {
  return guard([&] {
    const std::span numbers(static_cast<const std::byte*>(not_null(pattern, "pattern")), pattern_size);
    fill_numbers(endpoint_of(destination, "destination"), box_of(box), element_type(element), numbers,
                 optional_stream(stream).get());
  });
}
