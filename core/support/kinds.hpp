#pragma once

#include <gangway/values.h>

#include <array>
#include <cstddef>

namespace gw {

/// For messages, as in "buffer".
inline const char* kind_name(gw_kind kind) {
  constexpr std::array names{"device", "buffer", "resident", "array",  "surface", "texture",
                             "stream", "event",  "program",  "module", "kernel"};
  return names.at(static_cast<size_t>(kind - GW_KIND_DEVICE));
}

}  // namespace gw
