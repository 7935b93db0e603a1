#pragma once

#include <gangway/values.h>

#include <string>

namespace gw {

using LogCallback = void (*)(gw_log_level level, const char* message, void* context);

/// Null logs to stderr. Once this returns, the earlier callback is not called again.
void set_log_callback(LogCallback callback, void* context);

void log(gw_log_level level, const std::string& message);

}  // namespace gw
