#pragma once

#include <gangway/values.h>

#include <cstdint>

namespace gw {

inline constexpr unsigned max_copy_threads = 16;

uint64_t get_setting(gw_setting setting);
void set_setting(gw_setting setting, uint64_t value);

/// GW_SETTING_COPY_THREADS, with its default worked out.
unsigned copy_threads();

}  // namespace gw
