// What buffers and resident arrays share.
#pragma once

#include "call.hpp"
#include "memory/view.hpp"

namespace gw::capi {

inline gw_view as_c(const View& view) {
  return {.data = address_of(view.data),
          .count = view.count,
          .state = address_of(view.state),
          .dirty = address_of(view.dirty),
          .dirty_shift = view.dirty_shift};
}

inline uint32_t checked_access(uint32_t access) {
  if ((access & (GW_ACCESS_READ | GW_ACCESS_WRITE)) == 0)
    refuse("access is {}: it neither reads nor writes", access);
  return only_bits(access, GW_ACCESS_READ | GW_ACCESS_WRITE | GW_ACCESS_KEEP, "access");
}

}  // namespace gw::capi
