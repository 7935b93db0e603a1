#pragma once

#include <map>
#include <string>
#include <vector>

#include "emulator/abi.hpp"
#include "emulator/emulator.hpp"
#include "platform/library.hpp"

namespace gw::emulator {

inline constexpr int32_t max_static_shared_bytes = 48 << 10;

class LoadedModule;

class Kernel final : public Function {
 public:
  Kernel(std::string lowered_name, const gangway_abi::Entry& its_entry, const LoadedModule& owner);

  /// Takes in a launch bound or a shared variable of its own body.
  void declare(const gangway_abi::Symbol& symbol);

  FunctionInfo info() const override { return info_; }
  void run(const LaunchShape& shape, std::span<void* const> arguments, const Device& device) const override;

  const std::string name;
  const gangway_abi::Entry& entry;
  const LoadedModule& module;
  /// What each block has of its own: all shared and built-in variables but those of other kernels.
  std::vector<const gangway_abi::Symbol*> block_variables;

 private:
  FunctionInfo info_;
};

/// A private copy of a compiled library.
class LoadedModule final : public Module {
 public:
  explicit LoadedModule(std::string_view library);
  LoadedModule(const LoadedModule&) = delete;
  ~LoadedModule() override;

  const Function* find_function(const std::string& name) const override;
  std::vector<std::string> function_names() const override;
  std::optional<Range> find_variable(const std::string& name) const override;

  const gangway_abi::Table& table() const { return *table_; }
  std::span<const gangway_abi::Listing> listings() const { return {table_->listings, table_->listing_count}; }
  const std::map<std::string, Kernel>& kernels() const { return kernels_; }
  const std::map<std::string, Range>& variables() const { return variables_; }

  /// The name of the kernel or variable that a name expression stands for.
  std::string lowered_name(size_t expression) const;

  /// The place in the source of a check, from the address that it returns to. Null if it is not known.
  const gangway_abi::Site* site(const void* address) const noexcept;

 private:
  void read_table();
  void assign_block_variables();

  Library library_;
  const gangway_abi::Table* table_ = nullptr;
  std::map<std::string, Kernel> kernels_;
  std::map<std::string, Range> variables_;
  std::vector<const gangway_abi::Site*> sites_;  ///< By address.
};

}  // namespace gw::emulator
