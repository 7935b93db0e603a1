#include "transfer/copy.hpp"

#include "capi/support/handles.hpp"
#include "exchange/typed_fill.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

Endpoint endpoint_of(const gw_endpoint* given, const char* name) {
  const auto& end = sized(given, name);
  Endpoint endpoint{.kind = end.kind,
                    .address = end.value,
                    .length = end.length,
                    .origin = {end.x, end.y, end.z},
                    .pitch = end.pitch,
                    .rows = end.rows,
                    .element_size = end.element_size};
  if (end.kind < GW_ENDPOINT_OBJECT || end.kind > GW_ENDPOINT_SPAN) {
    refuse("{}: kind {} is no gw_endpoint_kind", name, int32_t{end.kind});
  }
  if (end.kind == GW_ENDPOINT_OBJECT && kind_of(end.value, name) == GW_KIND_ARRAY) {
    endpoint.array = find<Array>(end.value, name);
  } else if (end.kind == GW_ENDPOINT_OBJECT) {
    endpoint.buffer = find<Buffer>(end.value, name);
  } else if (end.kind == GW_ENDPOINT_MOVABLE) {
    const auto& movable = sized(pointer_to<const gw_movable>(end.value), name);
    if (!movable.acquire || !movable.release)
      fail(GW_ERROR_INVALID_ARGUMENT, "{}: acquire or release is null", name);
    endpoint.movable = {movable.acquire, movable.release, movable.context};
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
