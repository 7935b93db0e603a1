// The two states of a process in which no driver may be called.
#pragma once

#include <atomic>

namespace gw {

/// Set once exit has begun: the driver may be gone, so whatever is disposed is left to the system.
inline std::atomic<bool> exiting = false;

/// Set in a child forked after the devices were opened, which has neither them nor their threads.
inline std::atomic<bool> forked = false;

}  // namespace gw
