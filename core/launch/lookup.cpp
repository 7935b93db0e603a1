#include "launch/lookup.hpp"

#include "support/scope.hpp"

namespace gw {
namespace {

struct ExposedFunctions {
  struct Origin {
    std::weak_ptr<Module> module;
    std::string name;
  };

  std::mutex mutex;
  std::map<Raw, Origin> origins;
  size_t prune_at = 0;
};

ExposedFunctions& exposed_functions() {
  static auto& all = *new ExposedFunctions;
  return all;
}

std::string list_for_message(const std::vector<std::string>& names) {
  constexpr size_t most = 20;
  if (names.empty()) return "none";
  std::string list;
  for (size_t i = 0; i < std::min(names.size(), most); ++i) list += (i == 0 ? "" : ", ") + names[i];
  return names.size() > most ? std::format("{} and {} more", list, names.size() - most) : list;
}

}  // namespace

std::vector<std::string> kernel_names(const Module& module) {
  auto names = module.context.device.list_functions(module.raw());
  if (!names) {
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::not_supported,
         "a driver before 12.4 cannot list a module's kernels");
  }
  std::ranges::sort(*names);
  return std::move(*names);
}

Raw find_function(const Module& module, const std::string& name) {
  const Raw function = module.context.device.find_function(module.raw(), name);
  if (function != 0) return function;
  std::string others;
  attempt([&] { others = ". It has " + list_for_message(kernel_names(module)); });
  fail(GW_ERROR_NOT_FOUND, CudaResult::not_found,
       "name: the module has no kernel \"{}\"; one that is not extern \"C\" goes by its lowered name{}", name,
       others);
}

Raw exposed_function(const Kernel& kernel) {
  kernel.module->expose();
  auto& [mutex, origins, prune_at] = exposed_functions();
  const std::lock_guard lock(mutex);
  if (origins.size() >= prune_at) {
    std::erase_if(origins, [](const auto& entry) { return entry.second.module.expired(); });
    prune_at = 2 * origins.size() + 16;
  }
  origins[kernel.function] = {kernel.module, kernel.name};
  return kernel.function;
}

std::shared_ptr<Kernel> wrap_function(Context& context, Raw function) {
  ExposedFunctions& all = exposed_functions();
  std::unique_lock lock(all.mutex);
  const auto found = all.origins.find(function);
  const auto origin = found == all.origins.end() ? ExposedFunctions::Origin{} : found->second;
  lock.unlock();
  if (auto module = origin.module.lock()) return std::make_shared<Kernel>(std::move(module), origin.name);
  fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_handle,
       "raw value {:#x} is no kernel that Gangway gave out on device {}, or its module is gone", function,
       context.ordinal());
}

}  // namespace gw
