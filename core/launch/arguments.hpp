#pragma once

#include <memory_resource>

#include "launch/parameters.hpp"
#include "memory/resident.hpp"
#include "runtime/usage.hpp"

namespace gw {

/// A kernel argument as the caller gave it; see gw_argument.
struct Argument {
  gw_argument_kind kind{};
  uint32_t size = 0;
  uint64_t value = 0;
  gw_kind object_kind{};
  std::shared_ptr<Object> object;
};

/// One launch's arguments, checked against the kernel's parameters. A usual launch allocates nothing.
class Arguments {
 public:
  /// Checks them all, and changes nothing.
  Arguments(Context& context, const std::string& kernel, const FunctionInfo& info,
            std::span<const Argument> given);

  /// Brings resident arrays to the device, and gives each argument's address.
  std::span<void*> prepare(Stream& stream);
  /// Notes the launch on everything that it uses.
  void launched(const Stamp& stamp);

 private:
  struct Bound {
    uint64_t value = 0;
    std::shared_ptr<Resource> resource = {};
    Resident* resident = nullptr;
  };

  Bound bind(size_t position, const Parameter& parameter) const;
  Bound bind_object(size_t position) const;
  void require_reachable(size_t position, Resource& resource) const;
  [[noreturn]] void refuse_argument(size_t position, const std::string& why) const;

  Context& context_;
  const std::string& kernel_;
  std::span<const Argument> given_;
  std::array<std::byte, 1024> storage_;
  std::pmr::monotonic_buffer_resource arena_{storage_.data(), storage_.size()};
  std::pmr::vector<Bound> bound_{&arena_};
  std::pmr::vector<void*> addresses_{bound_.get_allocator()};
};

}  // namespace gw
