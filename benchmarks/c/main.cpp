// Measures Gangway's C API and the plain driver calls, one after the other.
#include <sstream>

#include "works.hpp"

namespace bench {
namespace {

void describe(const Work& /*work*/, Contender& /*who*/) {
  const char* name = nullptr;
  ok(gw_device_get_name(current_device(), &name));
  std::printf("%s\t%s\n", on_gpu() ? "cuda" : "host", name);
}

Work parse(const std::string& name, const char* kernels) {
  Work work{.name = name, .kernels = kernels};
  std::istringstream text(name);
  std::getline(text, work.kind, ':');
  for (uint64_t number = 0; text >> number; text.ignore()) work.numbers.push_back(number);
  return work;
}

}  // namespace
}  // namespace bench

int main(int count, char** arguments) try {
  using namespace bench;
  Kinds kinds{{"describe", {describe, false}}, {"frame", {frame, false}}};
  for (Kinds group : {transfer_kinds(), call_kinds(), compute_kinds()}) kinds.merge(group);
  const auto gangway = open_gangway();
  gangway->enter();
  const auto driver = open_driver();
  // Whoever makes a process's first upload spoils it for the other, so the driver has a process of its own.
  const bool driver_alone = count > 1 && std::string(arguments[1]) == "driver";
  const int folder = driver_alone ? 2 : 1;
  for (int index = folder + 1; index < count; ++index) {
    const Work work = parse(arguments[index], arguments[folder]);
    const Kind& kind = kinds.at(work.kind);
    if (!driver_alone) kind.run(work, *gangway);
    if (driver && (driver_alone || kind.driver_too)) kind.run(work, *driver);
  }
} catch (const std::exception& failure) {
  std::fprintf(stderr, "benchmark: %s\n", failure.what());
  return 1;
}
