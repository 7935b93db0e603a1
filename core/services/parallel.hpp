// The threads that move and touch host memory.
#pragma once

#include <cstdint>

#include "services/workers.hpp"

namespace gw {

Workers& copy_workers();

/// Splits [0, bytes) into runs that are multiples of `step` but for the last, and gives each to
/// `work`, on several threads if that pays.
void for_each_share(uint64_t bytes, const std::function<void(uint64_t offset, uint64_t length)>& work,
                    uint64_t step = 1);

}  // namespace gw
