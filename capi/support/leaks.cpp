#include "leaks.hpp"

#include <cstdio>
#include <set>

#include "platform/library.hpp"
#include "runtime/resource.hpp"
#include "services/settings.hpp"
#include "support/process.hpp"
#include "support/scope.hpp"

namespace gw::capi {
namespace {

std::mutex abandoned_mutex;

/// Lines of the list, by the resource that each is about. A weak pointer tells a reuse from the original.
using Abandoned = std::multimap<std::weak_ptr<const Resource>, std::string, std::owner_less<>>;
std::atomic<Abandoned*> abandoned = nullptr;

bool wanted() { return get_setting(GW_SETTING_REPORT_LEAKS) != 0; }

std::string line_for(const HandleEntry& entry, const char* fate) {
  const uint64_t bytes = entry.object->footprint();
  return std::format("{}{}, {}, made at {}", entry.object->named(kind_name(entry.kind)),
                     bytes > 0 ? std::format(" of {} bytes", bytes) : "", fate,
                     entry.origin.empty() ? describe_code_address(entry.caller) : entry.origin);
}

// This runs after the program's own static destructors, which may still dispose. It goes to stderr,
// since a log callback's runtime may be gone.
[[gnu::destructor]] void report_leaks() {
  if (forked || !wanted()) return;
  attempt([] {
    const auto print = [](const std::string& line) {
      std::fprintf(stderr, "gangway: leak: %s\n", line.c_str());
    };
    std::set<const Object*> listed;
    for_each_handle([&](const HandleEntry& entry) {
      if (listed.insert(entry.object.get()).second) print(line_for(entry, "never disposed"));
    });
    const std::lock_guard lock(abandoned_mutex);
    if (!abandoned) return;
    for (const auto& [resource, line] : *abandoned) print(line);
  });
}

}  // namespace

void note_abandoned(const HandleEntry& entry) noexcept {
  if (!entry.owner || !wanted()) return;
  attempt([&] {
    const auto resource = entry.kind == GW_KIND_KERNEL ? nullptr : entry.object->resources()[0];
    const std::lock_guard lock(abandoned_mutex);
    if (!abandoned) abandoned = std::make_unique<Abandoned>().release();
    abandoned.load()->emplace(resource, line_for(entry, "abandoned"));
  });
}

void forget_abandoned(const HandleEntry& entry) noexcept {
  if (!abandoned || !entry.owns_resources()) return;
  const auto resource = entry.object->resources()[0];
  const std::lock_guard lock(abandoned_mutex);
  if (resource) abandoned.load()->erase(resource);
}

}  // namespace gw::capi
