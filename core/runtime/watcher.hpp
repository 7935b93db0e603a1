#pragma once

#include "runtime/stream.hpp"

namespace gw {

/// Calls `done` once the work so far on `stream` is done. One thread serves all such waits, and sleeps
/// while there are none. The driver's own callbacks would not do: they hold up their stream, and never
/// come on a lost device.
void when_done(Stream& stream, DoneCallback done);

/// Calls `callback` in the stream's turn, and holds up the stream meanwhile.
void add_callback(Stream& stream, DoneCallback callback);

}  // namespace gw
