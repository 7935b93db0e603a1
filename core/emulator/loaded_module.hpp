#pragma once

#include <map>
#include <string>
#include <vector>

#include "emulator/abi.hpp"
#include "emulator/emulator.hpp"
#include "emulator/shared_object.hpp"

namespace gw::emulator {

inline constexpr int32_t max_static_shared_bytes = 48 << 10;

/// The prefix of every gangway_abi::Entry's symbol.
inline constexpr std::string_view entry_prefix = "gangway_entry_";

class Kernel final : public Function {
 public:
  Kernel(std::string name, const gangway_abi::Entry& entry, const SharedObject& object);

  FunctionInfo info() const override { return info_; }
  void run(const LaunchShape& shape, std::span<void* const> arguments) const override;

 private:
  std::string name_;
  const gangway_abi::Entry& entry_;
  FunctionInfo info_;
};

class LoadedModule final : public Module {
 public:
  explicit LoadedModule(std::string library);

  const Function* find_function(const std::string& name) const override;
  std::vector<std::string> function_names() const override;
  std::optional<Range> find_variable(const std::string& name) const override;

  const std::map<std::string, Kernel>& kernels() const { return kernels_; }

  /// The name of the kernel or variable that an entry stands for.
  std::string lowered_name(const std::string& entry_symbol) const;

 private:
  const SharedObject::Symbol* target_of(const gangway_abi::Entry& entry) const;

  SharedObject object_;
  std::map<std::string, Kernel> kernels_;
};

}  // namespace gw::emulator
