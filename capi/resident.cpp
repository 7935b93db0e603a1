#include "memory/resident.hpp"

#include "capi/support/handles.hpp"
#include "capi/support/views.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

template <class T>
T* unless_empty(T* pointer, uint64_t count, const char* name) {
  return count == 0 ? pointer : not_null(pointer, name);
}

}  // namespace

gw_status gw_resident_create(const gw_resident_desc* desc, gw_resident* resident) {
  return give_handle(resident, "resident", GW_OWN, [&] {
    const auto& wanted = sized(desc, "desc");
    return std::make_shared<Resident>(
        placing_context(wanted.device), wanted.count, std::max<uint64_t>(wanted.element_size, 1),
        only_bits(wanted.flags,
                  GW_RESIDENT_ZERO_COPY | GW_RESIDENT_UNINITIALIZED | GW_RESIDENT_ALIGNED_STORAGE, "flags"));
  });
}

gw_status gw_resident_get_info(gw_resident resident, gw_resident_info* info) {
  return describe(info, "info", [&] {
    const auto found = find<Resident>(resident);
    const Resident::State state = found->state();
    return gw_resident_info{.device = handle_of(found->context),
                            .count = found->count,
                            .element_size = found->element_size,
                            .flags = found->flags,
                            .status = state.status,
                            .bytes_uploaded = state.up.bytes,
                            .bytes_downloaded = state.down.bytes,
                            .uploads = state.up.refreshes,
                            .downloads = state.down.refreshes};
  });
}

gw_status gw_resident_set_status(gw_resident resident, gw_resident_status status) {
  return guard([&] {
    find<Resident>(resident)->set_status(
        one_of(status, GW_RESIDENT_NO_ACTION, GW_RESIDENT_HOST_NEEDS_REFRESH, "status"));
  });
}

gw_status gw_resident_refresh(gw_resident resident, gw_side side, gw_stream stream) {
  return guard([&] { find<Resident>(resident)->refresh(checked(side), optional_stream(stream).get()); });
}

gw_status gw_resident_refresh_range(gw_resident resident, gw_side side, uint64_t first, uint64_t count,
                                    gw_stream stream) {
  return guard([&] {
    find<Resident>(resident)->refresh_range(checked(side), first, count, optional_stream(stream).get());
  });
}

gw_status gw_resident_get(gw_resident resident, uint64_t first, uint64_t count, void* elements) {
  return guard(
      [&] { find<Resident>(resident)->read(first, count, unless_empty(elements, count, "elements")); });
}

gw_status gw_resident_set(gw_resident resident, uint64_t first, uint64_t count, const void* elements) {
  return guard(
      [&] { find<Resident>(resident)->write(first, count, unless_empty(elements, count, "elements")); });
}

gw_status gw_resident_fill(gw_resident resident, uint64_t first, uint64_t count, const void* element) {
  return guard([&] { find<Resident>(resident)->fill(first, count, not_null(element, "element")); });
}

gw_status gw_resident_get_view(gw_resident resident, gw_view* view) {
  return describe(view, "view", [&] { return as_c(find<Resident>(resident)->view()); });
}

gw_status gw_resident_access(gw_resident resident, uint64_t first, uint64_t count, uint32_t access,
                             uint64_t* address) {
  return give_access<Resident>(resident, first, count, access, address);
}

gw_status gw_resident_get_pointer(gw_resident resident, gw_side side, uint64_t* pointer) {
  return give(pointer, "pointer",
              [&] { return find<Resident>(resident)->expose(checked(side)).pointer(side); });
}

gw_status gw_resident_set_device_pointer(gw_resident resident, uint64_t pointer) {
  return guard([&] { find<Resident>(resident)->borrow_device_side(pointer); });
}

gw_status gw_resident_marshal(gw_resident resident, uint64_t* pointer) {
  return give(pointer, "pointer",
              [&] { return find<Resident>(resident)->marshal().pointer(GW_SIDE_DEVICE); });
}

gw_status gw_resident_dispose(gw_resident resident) { return dispose(resident, GW_KIND_RESIDENT); }
