#include "capi/support/handles.hpp"
#include "exchange/sharing.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

Export request_of(const gw_dlpack_desc* desc, const int64_t* shape, const int64_t* strides,
                  gw_stream stream) {
  const auto& wanted = sized(desc, "desc");
  return {.type = element_type(wanted.element),
          .side = checked(wanted.side),
          .offset = wanted.offset,
          .rank = wanted.rank,
          .shape = shape,
          .strides = strides,
          .read_only = wanted.read_only != 0,
          .label_as_cpu = wanted.label_as_cpu != 0,
          .consumer = optional_stream(stream)};
}

int64_t along(const std::vector<int64_t>& values, uint32_t axis) {
  if (axis >= values.size())
    fail(GW_ERROR_OUT_OF_RANGE, "axis is {}, but the rank is {}", axis, values.size());
  return values[axis];
}

}  // namespace

gw_status gw_buffer_export_dlpack(gw_buffer buffer, const gw_dlpack_desc* desc, const int64_t* shape,
                                  const int64_t* strides, gw_stream stream, uint64_t* tensor) {
  return give(tensor, "tensor",
              [&] { return export_tensor(find<Buffer>(buffer), request_of(desc, shape, strides, stream)); });
}

gw_status gw_resident_export_dlpack(gw_resident resident, const gw_dlpack_desc* desc, const int64_t* shape,
                                    const int64_t* strides, gw_stream stream, uint64_t* tensor) {
  return give(tensor, "tensor", [&] {
    return export_tensor(*find<Resident>(resident), request_of(desc, shape, strides, stream));
  });
}

gw_status gw_buffer_import_dlpack(gw_device device, uint64_t tensor, gw_stream stream, gw_buffer* buffer) {
  std::optional<Import> pending;
  const gw_status status = give_handle(buffer, "buffer", GW_BORROW, [&] {
    return pending.emplace(placing_context(device), tensor, optional_stream(stream).get()).buffer();
  });
  if (status == GW_OK && pending) pending->take_over();
  return status;
}

gw_status gw_dlpack_get_info(uint64_t tensor, gw_dlpack_info* info) {
  return describe(info, "info", [&] {
    const Tensor found = read_tensor(tensor);
    return gw_dlpack_info{.element = found.element,
                          .side = found.space == Tensor::Space::device ? GW_SIDE_DEVICE : GW_SIDE_HOST,
                          .element_size = found.element_size,
                          .count = found.layout.count,
                          .offset = found.layout.before,
                          .rank = static_cast<uint32_t>(found.layout.shape.size()),
                          .read_only = found.read_only,
                          .contiguous = found.layout.contiguous,
                          .copied = found.copied};
  });
}

gw_status gw_dlpack_check_element(uint64_t tensor, gw_element element, uint64_t element_size) {
  return guard([&] { read_tensor(tensor).require_element(element, element_size); });
}

gw_status gw_dlpack_get_extent(uint64_t tensor, uint32_t axis, int64_t* extent) {
  return give(extent, "extent", [&] { return along(read_tensor(tensor).layout.shape, axis); });
}

gw_status gw_dlpack_get_stride(uint64_t tensor, uint32_t axis, int64_t* stride) {
  return give(stride, "stride", [&] { return along(read_tensor(tensor).layout.strides, axis); });
}

gw_status gw_dlpack_dispose(uint64_t tensor) {
  if (orphaned()) return GW_OK;  // A forked child must not free what belongs to its parent.
  return guard([&] { delete_tensor(tensor); });
}

gw_status gw_dlpack_from_unversioned(uint64_t unversioned, uint64_t* tensor) {
  return give(tensor, "tensor", [&] { return from_unversioned(unversioned); });
}

gw_status gw_dlpack_to_unversioned(uint64_t tensor, uint64_t* unversioned) {
  return give(unversioned, "unversioned", [&] { return to_unversioned(tensor); });
}
