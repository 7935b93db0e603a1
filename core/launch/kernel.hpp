#pragma once

#include "launch/arguments.hpp"
#include "launch/module.hpp"

namespace gw {

class Kernel : public Object {
 public:
  static constexpr gw_kind kind = GW_KIND_KERNEL;

  Kernel(std::shared_ptr<Module> owner, std::string lowered_name);

  const std::shared_ptr<Module> module;
  const std::string name;
  const Raw function;

  Resources resources() override { return {module}; }
  FunctionInfo info() const { return module->describe(function, name); }
  void allow_dynamic_shared(uint32_t bytes);
  int32_t attribute(gw_kernel_attribute attribute) const;
  void set_attribute(gw_kernel_attribute attribute, int32_t value);
  int32_t occupancy(uint32_t threads, uint64_t shared_bytes, uint32_t flags) const;

  /// The arguments that GW_ARGUMENT_ADDRESSES stands for.
  std::vector<Argument> unpack(const void* const* addresses) const;
  void launch(const LaunchShape& shape, std::span<Argument> given, Stream* chosen);
  /// Waits for all streams before and after, and gives the kernel's time in milliseconds.
  float run(const LaunchShape& shape, std::span<Argument> given);

 private:
  bool allows_shared(uint64_t bytes) const;
  void check(const LaunchShape& shape) const;
  void queue(LaunchShape shape, std::span<void*> addresses, Raw stream) const;

  const FunctionInfo info_;
  const std::array<uint32_t, 3> largest_grid_;
  const std::array<uint32_t, 3> largest_block_;
};

}  // namespace gw
