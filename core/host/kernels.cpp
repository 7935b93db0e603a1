// The host device's modules and launches, over the emulator.
#include <cstring>

#include "emulator/emulator.hpp"
#include "host/host_device.hpp"
#include "support/arithmetic.hpp"

namespace gw::host {
namespace {

struct HostFunction {
  const emulator::Function* code;
  FunctionInfo info;
  std::atomic<int32_t> max_dynamic_shared;
  std::array<std::atomic<int32_t>, GW_KERNEL_CLUSTER_POLICY + 1> attributes{};
  std::atomic<int32_t> carveout = -1;

  std::atomic<int32_t>& operator[](gw_kernel_attribute which) {
    return which == GW_KERNEL_CARVEOUT ? carveout : attributes.at(static_cast<size_t>(which));
  }
};

struct HostModule {
  std::unique_ptr<emulator::Module> code;
  std::mutex mutex;
  std::map<std::string, HostFunction> functions;
};

}  // namespace

int32_t HostDevice::compiler_version() { return imitated_version; }

std::vector<int32_t> HostDevice::compiler_architectures() { return {emulator::architecture}; }

Compilation HostDevice::compile(const Source& source, std::vector<std::string> options) {
  return emulator::compile(source, options);
}

Raw HostDevice::load_module(std::string_view image, Jit&) {
  check_alive();
  while (image.ends_with('\0')) image.remove_suffix(1);
  return address_of(new HostModule{emulator::Module::load(image)});
}

void HostDevice::unload_module(Raw module) noexcept {
  when_idle([module] { delete pointer_to<HostModule>(module); });
}

std::optional<std::vector<std::string>> HostDevice::list_functions(Raw module) {
  return pointer_to<HostModule>(module)->code->function_names();
}

Raw HostDevice::find_function(Raw module, const std::string& name) {
  auto& loaded = *pointer_to<HostModule>(module);
  const emulator::Function* code = loaded.code->find_function(name);
  if (!code) return 0;
  const FunctionInfo info = code->info();
  const int32_t allowance = attribute(GW_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK) - info.static_shared_bytes;
  const std::lock_guard lock(loaded.mutex);
  return address_of(&loaded.functions.try_emplace(name, code, info, allowance).first->second);
}

std::optional<Range> HostDevice::find_variable(Raw module, const std::string& name) {
  return pointer_to<HostModule>(module)->code->find_variable(name);
}

FunctionInfo HostDevice::describe_function(Raw function) {
  const auto& found = *pointer_to<HostFunction>(function);
  FunctionInfo info = found.info;
  info.max_dynamic_shared_bytes = found.max_dynamic_shared;
  return info;
}

void HostDevice::allow_dynamic_shared(Raw function, uint32_t bytes) {
  pointer_to<HostFunction>(function)->max_dynamic_shared = static_cast<int32_t>(bytes);
}

int32_t HostDevice::function_attribute(Raw function, gw_kernel_attribute attribute) {
  return (*pointer_to<HostFunction>(function))[attribute];
}

void HostDevice::set_function_attribute(Raw function, gw_kernel_attribute attribute, int32_t value) {
  if (attribute >= GW_KERNEL_CLUSTER_WIDTH && attribute <= GW_KERNEL_CLUSTER_DEPTH && value > 1)
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::not_supported,
         "value is {}, but the host device has no clusters", value);
  if (attribute != GW_KERNEL_CACHE_CONFIG) (*pointer_to<HostFunction>(function))[attribute] = value;
}

void HostDevice::launch(Raw function, const LaunchShape& shape, std::span<void*> arguments, Raw stream) {
  if (shape.cooperative && shape.grid != std::array{1U, 1U, 1U}) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::cooperative_too_large,
         "grid has several blocks, but a cooperative launch on the host device can have one");
  }
  const auto& found = *pointer_to<HostFunction>(function);
  const std::vector<uint32_t> sizes = found.info.parameter_sizes.value_or(std::vector<uint32_t>{});
  using Cell = std::max_align_t;
  size_t cells = 0;
  for (const uint32_t size : sizes) cells += divide_up(size, sizeof(Cell));
  auto values = std::make_shared<std::vector<Cell>>(cells);
  std::vector<void*> addresses;
  Cell* next = values->data();
  for (size_t position = 0; position < sizes.size(); ++position) {
    addresses.push_back(std::memcpy(next, arguments[position], sizes[position]));
    next += divide_up(sizes[position], sizeof(Cell));
  }
  scheduler_.enqueue(stream, [this, code = found.code, shape, values, addresses = std::move(addresses)] {
    code->run(shape, addresses, *this);
  });
}

}  // namespace gw::host
