#pragma once

#include <exception>
#include <functional>

#include "runtime/stream.hpp"

namespace gw {

/// Receives null, or why the work will never be done.
using DoneCallback = std::function<void(const std::exception_ptr& failure)>;

/// Calls `done` once the work so far on `stream` is done. One thread serves all such waits, and sleeps
/// while there are none. The driver's own callbacks would not do: they hold up their stream, and never
/// come on a lost device.
void when_done(Stream& stream, DoneCallback done);

}  // namespace gw
