#include <algorithm>
#include <atomic>

#include "emulator/block_runner.hpp"
#include "emulator/image.hpp"
#include "emulator/loaded_module.hpp"
#include "emulator/translate.hpp"
#include "platform/system.hpp"
#include "services/workers.hpp"

namespace gw::emulator {
namespace {

using gangway_abi::Entry;
using Symbol = SharedObject::Symbol;

/// The prefix that name mangling gives the static variables inside a function.
std::string scope_prefix(const std::string& function) {
  return function.starts_with("_Z") ? std::format("_ZZ{}E", function.substr(2))
                                    : std::format("_ZZ{}{}E", function.size(), function);
}

/// The host's compiler mangles a file's static variable as "_ZL", a length and the name. NVRTC keeps the
/// plain name, which is what users ask for.
std::string variable_name(const std::string& symbol) {
  return symbol.starts_with("_ZL") ? symbol.substr(symbol.find_first_not_of("0123456789", 3)) : symbol;
}

const Entry& entry_at(const Symbol& symbol) { return *reinterpret_cast<const Entry*>(symbol.address); }

}  // namespace

Kernel::Kernel(std::string name, const Entry& entry, const SharedObject& object)
    : name_(std::move(name)),
      entry_(entry),
      info_{.max_threads_per_block = max_block_threads,
            .ptx_version = architecture,
            .binary_version = architecture} {
  auto& sizes = info_.parameter_sizes.emplace();
  for (const gangway_abi::Parameter* parameter = entry.parameters; parameter->size > 0; ++parameter) {
    sizes.push_back(parameter->size);
    info_.parameter_kinds.push_back(static_cast<ParameterKind>(parameter->kind));
  }

  const std::string scope = scope_prefix(name_);
  for (const Symbol& symbol : object.symbols()) {
    if (!symbol.name.starts_with(scope)) continue;
    if (symbol.name.ends_with(launch_bounds_name))
      info_.max_threads_per_block =
          std::min(*reinterpret_cast<const int32_t*>(symbol.address), max_block_threads);
    if (symbol.kind == Symbol::Kind::thread_local_variable)
      info_.static_shared_bytes += static_cast<int32_t>(symbol.size);
  }
  info_.max_dynamic_shared_bytes = max_static_shared_bytes - info_.static_shared_bytes;
}

void Kernel::run(const LaunchShape& shape, std::span<void* const> arguments) const {
  static Workers& workers = *new Workers("gangway-kernel");
  const uint64_t blocks = uint64_t{shape.grid[0]} * shape.grid[1] * shape.grid[2];
  const auto threads = static_cast<unsigned>(std::min<uint64_t>(usable_cpus(), blocks));
  // Neighbouring blocks share cache lines, so a worker takes several.
  const uint64_t share = std::clamp<uint64_t>(blocks / (threads * uint64_t{16}), 1, 256);
  std::atomic<uint64_t> next = 0;
  std::atomic<bool> failed = false;

  workers.run(threads, [&] {
    auto runner = BlockRunner::borrow();
    for (uint64_t first = 0; (first = next.fetch_add(share)) < blocks;) {
      for (uint64_t block = first; block < std::min(first + share, blocks) && !failed; ++block) {
        if (const auto fault = runner->run(entry_, shape, block, arguments.data())) {
          failed = true;
          fail(GW_ERROR_DEVICE_LOST, fault->result, "kernel {}, {}", name_, fault->message);
        }
      }
      if (failed) break;
    }
    BlockRunner::give_back(std::move(runner));
  });
}

LoadedModule::LoadedModule(std::string library) : object_(std::move(library), "gangway_host") {
  *static_cast<gangway_abi::Host*>(object_.anchor()) = BlockRunner::services();
  for (const Symbol& symbol : object_.symbols()) {
    if (!symbol.name.starts_with(entry_prefix) || !entry_at(symbol).function) continue;
    if (const Symbol* function = target_of(entry_at(symbol)))
      kernels_.try_emplace(function->name, function->name, entry_at(symbol), object_);
  }
}

const Symbol* LoadedModule::target_of(const Entry& entry) const {
  const volatile void* address = entry.function ? reinterpret_cast<void*>(entry.function) : entry.variable;
  const auto found = std::ranges::find_if(object_.symbols(), [&](const Symbol& symbol) {
    return symbol.address == address && symbol.size > 0 && symbol.kind != Symbol::Kind::thread_local_variable;
  });
  return found == object_.symbols().end() ? nullptr : &*found;
}

std::string LoadedModule::lowered_name(const std::string& entry_symbol) const {
  const auto entry = std::ranges::find(object_.symbols(), entry_symbol, &Symbol::name);
  const Symbol* target = entry == object_.symbols().end() ? nullptr : target_of(entry_at(*entry));
  if (!target) return {};
  return target->kind == Symbol::Kind::variable ? variable_name(target->name) : target->name;
}

const Function* LoadedModule::find_function(const std::string& name) const {
  const auto found = kernels_.find(name);
  return found == kernels_.end() ? nullptr : &found->second;
}

std::vector<std::string> LoadedModule::function_names() const {
  std::vector<std::string> names;
  for (const auto& entry : kernels_) names.push_back(entry.first);
  return names;
}

std::optional<Range> LoadedModule::find_variable(const std::string& name) const {
  for (const Symbol& symbol : object_.symbols())
    if (symbol.kind == Symbol::Kind::variable && symbol.size > 0 && variable_name(symbol.name) == name &&
        name.find("gangway_") == name.npos)
      return Range{reinterpret_cast<uint64_t>(symbol.address), symbol.size};
  return std::nullopt;
}

std::unique_ptr<Module> Module::load(std::string_view image) {
  return std::make_unique<LoadedModule>(decode_image(image));
}

}  // namespace gw::emulator
