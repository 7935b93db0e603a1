#include "runtime/devices.hpp"

#include <charconv>
#include <cstdlib>

#include "cuda/open.hpp"
#include "host/host_device.hpp"
#include "platform/system.hpp"
#include "support/log.hpp"
#include "support/process.hpp"

namespace gw {
namespace {

struct Devices {
  std::vector<std::unique_ptr<Context>> contexts;
  size_t default_ordinal = 0;
};

/// A thread's stack of current devices. It has no destructor, since calls still come during exit.
struct Current {
  Context* context;
  Current* below;
};

thread_local Current current{};

std::optional<size_t> parse_number(std::string_view text) {
  size_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return number;
}

std::vector<std::unique_ptr<Device>> open_host() {
  constexpr size_t most = 16;
  const std::string text = environment("GANGWAY_HOST_DEVICES").value_or("1");
  const size_t count = parse_number(text).value_or(0);
  if (count < 1 || count > most) {
    fail(GW_ERROR_NO_DEVICE, "GANGWAY_HOST_DEVICES is \"{}\", not a number from 1 to {}", text, most);
  }
  std::vector<std::unique_ptr<Device>> devices;
  while (devices.size() < count) {
    devices.push_back(std::make_unique<host::HostDevice>(static_cast<int32_t>(devices.size())));
  }
  return devices;
}

std::vector<std::unique_ptr<Device>> open_chosen(const std::string& choice) {
  if (choice == "host") return open_host();
  cuda::Gpus gpus = cuda::open_gpus();
  if (!gpus.devices.empty()) return std::move(gpus.devices);
  if (!choice.empty()) {
    fail(GW_ERROR_NO_DEVICE, CudaResult::no_device, "GANGWAY_DEVICE is {}, but {}", choice, gpus.why_none);
  }
  auto devices = open_host();
  log(GW_LOG_NOTICE,
      std::format("using the host device, since {}. GANGWAY_DEVICE=host chooses it with no notice",
                  gpus.why_none));
  return devices;
}

Devices* open_devices() {
  const std::string choice = environment("GANGWAY_DEVICE").value_or("");
  constexpr std::string_view prefix = "cuda:";
  const auto ordinal = choice.starts_with(prefix) ? parse_number(choice.substr(prefix.size())) : std::nullopt;
  if (!ordinal && !choice.empty() && choice != "cuda" && choice != "host") {
    fail(GW_ERROR_NO_DEVICE, "GANGWAY_DEVICE is \"{}\", not cuda, cuda:N or host", choice);
  }

  auto devices = std::make_unique<Devices>();
  for (auto& device : open_chosen(choice)) {
    devices->contexts.push_back(std::make_unique<Context>(std::move(device)));
  }
  devices->default_ordinal = ordinal.value_or(0);
  if (devices->default_ordinal >= devices->contexts.size()) {
    fail(GW_ERROR_NO_DEVICE, CudaResult::invalid_device, "GANGWAY_DEVICE is {}, but the GPU count is {}",
         choice, devices->contexts.size());
  }
  on_fork_in_child([] { forked = true; });
  // Registered after the driver's own handler, so it runs before it.
  std::atexit([] { exiting = true; });
  return devices.release();
}

const Devices& devices() {
  static const Devices& opened = *open_devices();
  return opened;
}

}  // namespace

int32_t context_count() { return static_cast<int32_t>(devices().contexts.size()); }

Context& context_at(int32_t ordinal) {
  if (ordinal < 0 || ordinal >= context_count()) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_device,
         "ordinal {} is out of range: the device count is {}", ordinal, context_count());
  }
  return *devices().contexts[static_cast<size_t>(ordinal)];
}

Context& current_context() {
  return current.context ? *current.context : *devices().contexts[devices().default_ordinal];
}

void set_current(Context& context) {
  context.device.set_current();
  current.context = &context;
}

void push_current(Context& context) {
  auto below = current.context ? std::make_unique<Current>(current) : nullptr;
  context.device.push_current();
  current = {&context, below.release()};
}

void pop_current() {
  if (!current.context) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_context, "this thread has made no device current");
  }
  current.context->device.pop_current();
  const std::unique_ptr<Current> below(current.below);
  current = below ? *below : Current{};
}

}  // namespace gw
