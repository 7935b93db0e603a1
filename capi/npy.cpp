#include "exchange/npy.hpp"

#include "capi/support/handles.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

Endpoint memory_of(gw_handle handle, const char* name) {
  const gw_kind kind = kind_of(handle, name);
  if (kind == GW_KIND_ARRAY) return {.array = find<Array>(handle, name)};
  if (kind == GW_KIND_RESIDENT) return {.resident = find<Resident>(handle, name)};
  return Endpoint::of(find<Buffer>(handle, name));
}

NpyShape shape_of(const int64_t* extents, uint32_t rank) {
  if (rank > max_rank) fail(GW_ERROR_INVALID_ARGUMENT, "rank {} is above {}", rank, max_rank);
  NpyShape shape;
  for (const int64_t extent : std::span(rank == 0 ? extents : not_null(extents, "shape"), rank)) {
    if (extent < 0) fail(GW_ERROR_INVALID_ARGUMENT, "shape has the negative extent {}", extent);
    shape.push_back(static_cast<uint64_t>(extent));
  }
  return shape;
}

}  // namespace

gw_status gw_npy_get_info(const char* path, gw_npy_info* info) {
  return describe(info, "info", [&] {
    const NpyFile file(not_null(path, "path"));
    const NpyReader& reader = file.reader;
    return gw_npy_info{.element = reader.type().element,
                       .rank = static_cast<uint32_t>(reader.shape().size()),
                       .element_size = reader.type().size,
                       .count = reader.count()};
  });
}

gw_status gw_npy_get_extent(const char* path, uint32_t axis, uint64_t* extent) {
  return give(extent, "extent", [&] {
    const NpyShape shape = NpyFile(not_null(path, "path")).reader.shape();
    if (axis < shape.size()) return shape[axis];
    fail(GW_ERROR_OUT_OF_RANGE, "axis is {}, but '{}' has the shape {}", axis, path, shape_text(shape));
  });
}

gw_status gw_npy_get_array_desc(const char* path, uint64_t first, uint64_t count, uint32_t channels,
                                gw_array_desc* desc) {
  return describe(desc, "desc", [&] {
    NpyFile file(not_null(path, "path"));
    file.reader.select(first, count);
    const ArrayShape shape = file.array_shape(channels);
    return gw_array_desc{.width = shape.width,
                         .height = shape.height,
                         .depth = shape.depth,
                         .format = shape.format,
                         .channels = shape.channels};
  });
}

gw_status gw_npy_load(const char* path, uint64_t first, uint64_t count, gw_element element,
                      gw_handle destination) {
  return guard([&] {
    const Endpoint memory = memory_of(destination, "destination");
    const bool stated = !memory.array || element != gw_element{};
    NpyFile file(not_null(path, "path"), stated ? &element_type(element) : nullptr);
    file.reader.select(first, count);
    file.load(memory);
  });
}

gw_status gw_npy_save(const char* path, gw_handle object, gw_element element, const int64_t* shape,
                      uint32_t rank) {
  return guard([&] {
    const Endpoint memory = memory_of(object, "object");
    const auto given = shape || rank > 0 ? std::optional(shape_of(shape, rank)) : std::nullopt;
    save_npy(not_null(path, "path"), memory, &element_type(element), given);
  });
}

gw_status gw_npy_save_header(const char* path, gw_element element, const int64_t* shape, uint32_t rank) {
  return guard(
      [&] { save_npy_header(not_null(path, "path"), element_type(element), shape_of(shape, rank)); });
}

gw_status gw_array_save_npy(gw_array array, const char* path) {
  return guard([&] {
    const Endpoint memory{.array = find<Array>(array)};
    save_npy(not_null(path, "path"), memory, nullptr, std::nullopt);
  });
}

gw_status gw_buffer_save_npy(gw_buffer buffer, gw_element element, const char* path) {
  return guard([&] {
    const auto found = find<Buffer>(buffer);
    const ElementType& type = element_type(element);
    if (found->layout.rows != 0)
      fail(GW_ERROR_INVALID_ARGUMENT, "{} is pitched: gw_npy_save keeps its rows", found->named("buffer"));
    save_npy(not_null(path, "path"), Endpoint::of(found), &type, std::nullopt);
  });
}

gw_status gw_buffer_load_npy(gw_device device, gw_element element, const char* path, gw_buffer* buffer) {
  return give_handle(buffer, "buffer", GW_OWN, [&] {
    Context& context = placing_context(device);
    const ElementType& type = element_type(element);
    NpyFile file(not_null(path, "path"), &type);
    auto loaded = Buffer::create(context, GW_MEMORY_DEVICE, {file.reader.count(), type.size}, false);
    file.load(Endpoint::of(loaded));
    return loaded;
  });
}
