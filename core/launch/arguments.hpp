#pragma once

#include <map>
#include <memory_resource>

#include "launch/parameters.hpp"
#include "memory/resident.hpp"
#include "runtime/submission.hpp"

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

  /// Submits a launch of code in `module`, after bringing resident arrays to the device. `launch` gets
  /// each argument's address and the raw stream.
  template <class Launch>
  void submit(Resource& module, Stream& stream, Launch&& launch) {
    const Locks locks = lock_residents();
    prepare(locks, stream);
    uses_.push_back({&module, Access::read});
    const Device::Visit visit(context_.device);
    Submission(context_, &stream, uses_)
        .queue([&](Raw raw) { launch(std::span(addresses_), raw); }, GW_NODE_KERNEL);
    note_writes(locks, stream);
  }

 private:
  struct Bound {
    uint64_t value = 0;
    std::shared_ptr<Resource> resource = {};
    Resident* resident = nullptr;
  };
  using Locks = std::pmr::map<Resident*, Resident::Lock>;

  Locks lock_residents();
  void prepare(const Locks& locks, Stream& stream);
  void note_writes(const Locks& locks, Stream& stream);
  Access access(size_t position) const;
  Bound bind_pointer(size_t position) const;

  Bound bind(size_t position, const Parameter& parameter) const;
  Bound bind_object(size_t position) const;
  void require_reachable(size_t position, Resource& resource) const;
  [[noreturn]] void refuse_argument(size_t position, const std::string& why) const;

  Context& context_;
  const std::string& kernel_;
  std::span<const Argument> given_;
  std::array<std::byte, 2048> storage_;
  std::pmr::monotonic_buffer_resource arena_{storage_.data(), storage_.size()};
  std::pmr::vector<Bound> bound_{&arena_};
  std::pmr::vector<void*> addresses_{bound_.get_allocator()};
  std::pmr::vector<Use> uses_{bound_.get_allocator()};
};

}  // namespace gw
