// One clock for all devices, by which core knows what was queued or disposed before what.
#pragma once

#include <atomic>
#include <cstdint>

namespace gw {

using Tick = uint64_t;

inline std::atomic<Tick> last_tick = 0;

/// Later than every tick so far.
inline Tick next_tick() noexcept { return ++last_tick; }

}  // namespace gw
