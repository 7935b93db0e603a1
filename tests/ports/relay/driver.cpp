// nvcuda.dll. Gangway asks cuGetProcAddress for all but three entries, and gets a thunk for each.
#include <array>
#include <atomic>
#include <utility>

#include "relay.hpp"

namespace {

std::array<Entry, 256> targets;
std::atomic<size_t> used = 0;

template <size_t slot>
int64_t thunk(PARAMETERS) {
  return targets[slot](ARGUMENTS);
}

constexpr auto thunks = []<size_t... slots>(std::index_sequence<slots...>) {
  return std::array{&thunk<slots>...};
}(std::make_index_sequence<targets.size()>());

}  // namespace

EXPORT int64_t cuInit(PARAMETERS) { return entry("cuInit")(ARGUMENTS); }
EXPORT int64_t cuDriverGetVersion(PARAMETERS) { return entry("cuDriverGetVersion")(ARGUMENTS); }

EXPORT int cuGetProcAddress_v2(PARAMETERS) {
  const auto result = static_cast<int>(entry("cuGetProcAddress_v2")(ARGUMENTS));
  void*& found = *reinterpret_cast<void**>(b);
  if (result != 0 || !found) return result;
  const size_t slot = used++;
  targets.at(slot) = reinterpret_cast<Entry>(found);
  found = reinterpret_cast<void*>(thunks.at(slot));
  return 0;
}
