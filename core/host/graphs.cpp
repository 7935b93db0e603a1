// The host device's graphs: lists of tasks, which a launch runs one after another.
#include "host/host_device.hpp"
#include "support/arithmetic.hpp"

namespace gw::host {
namespace {

/// A graph or an executable: the tasks of each part. A launch keeps those that it was given.
using Parts = std::vector<Scheduler::Tasks>;
using SharedParts = std::shared_ptr<const Parts>;

SharedParts& parts_of(Raw raw) { return *pointer_to<SharedParts>(raw); }
Raw raw_of(Parts parts) { return address_of(new SharedParts(std::make_shared<Parts>(std::move(parts)))); }

Scheduler::Tasks tasks_of(Raw graph) {
  Scheduler::Tasks all;
  for (const Scheduler::Tasks& tasks : *parts_of(graph)) all.insert(all.end(), tasks.begin(), tasks.end());
  return all;
}

}  // namespace

Raw HostDevice::record_graph(const std::function<void()>& work) { return raw_of({Scheduler::record(work)}); }

Raw HostDevice::join_graphs(std::span<const GraphPart> parts) {
  Parts joined;
  for (const GraphPart& part : parts) joined.push_back(tasks_of(part.graph));
  return raw_of(std::move(joined));
}

void HostDevice::destroy_graph(Raw graph) noexcept { delete &parts_of(graph); }

Raw HostDevice::instantiate(Raw graph) {
  check_alive();
  return raw_of(*parts_of(graph));
}

bool HostDevice::replace_part(Raw executable, Raw, size_t position, Raw part) {
  auto changed = std::make_shared<Parts>(*parts_of(executable));
  changed->at(position) = tasks_of(part);
  parts_of(executable) = std::move(changed);
  return true;
}

void HostDevice::launch_graph(Raw executable, Raw stream) {
  scheduler_.enqueue(stream, [parts = parts_of(executable)] {
    for (const Scheduler::Tasks& tasks : *parts) {
      for (const auto& task : tasks) task();
    }
  });
}

void HostDevice::destroy_executable(Raw executable) noexcept { destroy_graph(executable); }

}  // namespace gw::host
