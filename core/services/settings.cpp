#include "services/settings.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "platform/system.hpp"
#include "support/error.hpp"

namespace gw {
namespace {

struct Setting {
  std::atomic<uint64_t> value;
  uint64_t maximum;
};

Setting& find_setting(gw_setting setting) {
  static std::array<Setting, 4> settings{{
      {0, max_copy_threads},
      {environment("GANGWAY_LEAKS").value_or("0") != "0", 1},
      {1, 1},
      {1, 1},
  }};
  const auto index = static_cast<uint32_t>(setting);
  if (index >= settings.size()) {
    fail(GW_ERROR_INVALID_ARGUMENT, "setting {} is no gw_setting", int32_t{setting});
  }
  return settings[index];
}

}  // namespace

uint64_t get_setting(gw_setting setting) { return find_setting(setting).value; }

void set_setting(gw_setting setting, uint64_t value) {
  Setting& found = find_setting(setting);
  if (value > found.maximum) {
    fail(GW_ERROR_INVALID_ARGUMENT, "value {} is above this setting's maximum of {}", value, found.maximum);
  }
  found.value = value;
}

unsigned copy_threads() {
  // Twelve fill a PCIe 5 link; more only take CPUs from the program.
  const auto chosen = static_cast<unsigned>(get_setting(GW_SETTING_COPY_THREADS));
  return chosen > 0 ? chosen : std::min(usable_cpus(), 12U);
}

}  // namespace gw
