#include "capi/support/call.hpp"
#include "services/settings.hpp"
#include "support/log.hpp"

using namespace gw;
using namespace gw::capi;

const char* gw_library_get_version(void) { return GW_VERSION; }

gw_status gw_log_set_callback(gw_log_callback callback, void* context) {
  return guard([&] { set_log_callback(callback, context); });
}

gw_status gw_setting_get(gw_setting setting, uint64_t* value) {
  return give(value, "value", [&] { return get_setting(setting); });
}

gw_status gw_setting_set(gw_setting setting, uint64_t value) {
  return guard([&] { set_setting(setting, value); });
}
