// What buffers and resident arrays share.
#pragma once

#include "handles.hpp"
#include "memory/view.hpp"

namespace gw::capi {

inline gw_view as_c(const View& view) {
  return {.data = address_of(view.data),
          .count = view.count,
          .state = address_of(view.state),
          .dirty = address_of(view.dirty),
          .dirty_shift = view.dirty_shift};
}

/// gw_buffer_access and gw_resident_access.
template <class T>
gw_status give_access(gw_handle handle, uint64_t first, uint64_t count, uint32_t access, uint64_t* address) {
  return give(address, "address", [&] {
    const auto found = find<T>(handle);
    if ((access & (GW_ACCESS_READ | GW_ACCESS_WRITE)) == 0)
      refuse("access is {}: it neither reads nor writes", access);
    only_bits(access, GW_ACCESS_READ | GW_ACCESS_WRITE | GW_ACCESS_KEEP | GW_ACCESS_UNCOUNTED, "access");
    const std::byte* start = found->access(first, count, access);
    if ((access & GW_ACCESS_UNCOUNTED) != 0) {
      edit_handle(handle, kind_name(T::kind), [](HandleEntry& entry) { entry.viewed = true; });
    }
    return address_of(start);
  });
}

}  // namespace gw::capi
