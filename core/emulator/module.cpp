#include <algorithm>

#include "emulator/accesses.hpp"
#include "emulator/block_runner.hpp"
#include "emulator/image.hpp"
#include "emulator/loaded_module.hpp"
#include "emulator/table.hpp"
#include "platform/pages.hpp"
#include "support/arithmetic.hpp"
#include "support/scope.hpp"

namespace gw::emulator {
namespace {

using gangway_abi::Listing;
using gangway_abi::Site;
using gangway_abi::Symbol;

/// The prefix that name mangling gives the static variables inside a function.
std::string scope_prefix(const std::string& function) {
  return function.starts_with("_Z") ? std::format("_ZZ{}E", function.substr(2))
                                    : std::format("_ZZ{}{}E", function.size(), function);
}

bool is_kernel(const Listing& listing) { return listing.symbol->entry && listing.symbol->entry->run_threads; }

/// The host's compiler mangles a file's static variable as "_ZL", a length and the name. NVRTC keeps the
/// plain name, which is what users ask for.
std::string name_of(const Listing& listing) {
  const std::string name = listing.target;
  const bool file_static = !is_kernel(listing) && name.starts_with("_ZL");
  return file_static ? name.substr(name.find_first_not_of("0123456789", 3)) : name;
}

const void* code_of(const Site* site) { return site->code.get(); }

}  // namespace

Kernel::Kernel(std::string lowered_name, const gangway_abi::Entry& its_entry, const LoadedModule& owner)
    : name(std::move(lowered_name)),
      entry(its_entry),
      module(owner),
      info_{.max_threads_per_block = max_block_threads,
            .max_dynamic_shared_bytes = max_static_shared_bytes,
            .ptx_version = architecture,
            .binary_version = architecture} {
  auto& sizes = info_.parameter_sizes.emplace();
  for (const gangway_abi::Parameter* parameter = entry.parameters; parameter->size > 0; ++parameter) {
    sizes.push_back(parameter->size);
    info_.parameter_kinds.push_back(static_cast<ParameterKind>(parameter->kind));
  }
}

void Kernel::declare(const Symbol& symbol) {
  const auto number = static_cast<int32_t>(std::min<uint64_t>(symbol.number, 1 << 24));
  if (symbol.kind == Symbol::launch_bounds && number > 0)
    info_.max_threads_per_block = std::min(number, max_block_threads);
  if (symbol.kind == Symbol::shared) {
    info_.static_shared_bytes += number;
    info_.max_dynamic_shared_bytes -= number;
  }
  if (symbol.locate) block_variables.push_back(&symbol);
}

LoadedModule::LoadedModule(std::string_view library) : library_(Library::from_bytes(library)) {
  if (!library_)
    fail(GW_ERROR_BAD_FILE, CudaResult::invalid_image, "cannot load the module: {}", library_.error());
  const OnFailure unload([&] { library_.close(); });
  table_ = static_cast<const gangway_abi::Table*>(library_.find(table_symbol));
  if (!table_) fail(GW_ERROR_BAD_FILE, CudaResult::invalid_image, "the module has no table of its symbols");
  *table_->host = BlockRunner::services();
  read_table();
  assign_block_variables();
  admit_module(library_.extent());
}

LoadedModule::~LoadedModule() {
  dismiss_module(library_.extent());
  library_.close();
}

void LoadedModule::read_table() {
  for (const Listing& listing : listings()) {
    const Symbol& symbol = *listing.symbol;
    if (is_kernel(listing)) {
      kernels_.try_emplace(listing.target, listing.target, *symbol.entry, *this);
    } else if (symbol.address) {
      const Range range{address_of(const_cast<const void*>(symbol.address)),
                        symbol.entry ? symbol.entry->variable_bytes : symbol.number};
      if (!make_writable(pointer_to(range.address), range.length))
        fail(GW_ERROR_IO, "cannot make the module's variable {} writable", name_of(listing));
      // A name expression may give an array's first element.
      Range& known = variables_[name_of(listing)];
      if (range.length > known.length) known = range;
    }
  }
  for (const Site& site : std::span(table_->sites, table_->site_count)) sites_.push_back(&site);
  std::ranges::sort(sites_, {}, code_of);
}

void LoadedModule::assign_block_variables() {
  std::vector<std::pair<std::string, Kernel*>> scopes;
  scopes.reserve(kernels_.size());
  for (auto& [name, kernel] : kernels_) scopes.emplace_back(scope_prefix(name), &kernel);
  for (const Listing& listing : listings()) {
    if (listing.symbol->address) continue;
    const auto owner = std::ranges::find_if(
        scopes, [&](const auto& scope) { return std::string_view(listing.label).starts_with(scope.first); });
    if (owner != scopes.end()) {
      owner->second->declare(*listing.symbol);
    } else if (listing.symbol->locate) {
      for (auto& [name, kernel] : kernels_) kernel.block_variables.push_back(listing.symbol);
    }
  }
}

std::string LoadedModule::lowered_name(size_t expression) const {
  for (const Listing& listing : listings()) {
    if (listing.symbol->kind == Symbol::expression && listing.symbol->number == expression)
      return name_of(listing);
  }
  return {};
}

const Site* LoadedModule::site(const void* address) const noexcept {
  const auto found = std::ranges::lower_bound(sites_, address, {}, code_of);
  return found != sites_.end() && code_of(*found) == address ? *found : nullptr;
}

const Function* LoadedModule::find_function(const std::string& name) const {
  const auto found = kernels_.find(name);
  return found == kernels_.end() ? nullptr : &found->second;
}

std::vector<std::string> LoadedModule::function_names() const {
  std::vector<std::string> names;
  names.reserve(kernels_.size());
  for (const auto& entry : kernels_) names.push_back(entry.first);
  return names;
}

std::optional<Range> LoadedModule::find_variable(const std::string& name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() ? std::nullopt : std::optional(found->second);
}

std::unique_ptr<Module> Module::load(std::string_view image) {
  return std::make_unique<LoadedModule>(decode_image(image));
}

}  // namespace gw::emulator
