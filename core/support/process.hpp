// The states of a process or a thread in which no driver may be called.
#pragma once

#include <atomic>

namespace gw {

/// Set once exit has begun: the driver may be gone, so whatever is disposed is left to the system.
inline std::atomic<bool> exiting = false;

/// Set in a child forked after the devices were opened, which has neither them nor their threads.
inline std::atomic<bool> forked = false;

/// Set while a thread runs a callback that holds up its stream, where a wait might never end.
inline thread_local bool in_stream_callback = false;

}  // namespace gw
