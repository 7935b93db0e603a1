#include "support/log.hpp"

#include <cstdio>
#include <mutex>
#include <utility>

namespace gw {
namespace {

std::mutex log_mutex;
LogCallback log_callback = nullptr;
void* log_context = nullptr;
size_t last_printed = 0;

}  // namespace

void set_log_callback(LogCallback callback, void* context) {
  const std::lock_guard lock(log_mutex);
  log_callback = callback;
  log_context = context;
}

void log(gw_log_level level, const std::string& message) {
  const std::lock_guard lock(log_mutex);
  if (log_callback) return log_callback(level, message.c_str(), log_context);
  // A loop that earns a warning should not flood the terminal.
  const size_t hash = std::hash<std::string>{}(message);
  if (std::exchange(last_printed, hash) == hash) return;
  std::fprintf(stderr, "gangway: %s%s\n", level == GW_LOG_WARNING ? "warning: " : "", message.c_str());
}

}  // namespace gw
