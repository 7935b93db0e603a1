#pragma once

#include <map>

#include "launch/parameters.hpp"
#include "memory/resident.hpp"
#include "runtime/submission.hpp"
#include "support/small_list.hpp"

namespace gw {

/// A kernel argument as the caller gave it; see gw_argument. Binding turns its value into the kernel's.
struct Argument {
  gw_argument_kind kind{};
  uint32_t size = 0;
  uint64_t value = 0;
  gw_kind object_kind{};
  std::shared_ptr<Object> object = {};  ///< What the value names, or once bound what it points into.
};

/// Few kernels have more arguments, so most launches allocate nothing for them.
template <class T>
using ArgumentList = SmallList<T, 24>;

/// One launch's arguments, checked against the kernel's parameters.
class Arguments {
 public:
  /// Checks and binds them all, and changes none of their objects.
  Arguments(Context& context, const std::string& kernel, const FunctionInfo& info, std::span<Argument> given);

  /// Submits a launch of code in `module`, after bringing resident arrays to the device. `launch` gets
  /// each argument's address and the raw stream.
  template <class Launch>
  void submit(Resource& module, Stream& stream, Launch&& launch) {
    if (!residents_.empty()) bind_residents(stream);
    uses_.add(&module, Access::read);
    const Device::Visit visit(context_.device);
    Submission(context_, &stream, uses_.items())
        .queue([&](Raw raw) { launch(addresses_.items(), raw); }, GW_NODE_KERNEL);
    if (!residents_.empty()) note_writes(stream);
  }

 private:
  void bind(size_t position, const Parameter& parameter);
  void bind_pointer(size_t position);
  void bind_object(size_t position);
  /// Locks them until the launch is over, and brings them to the device.
  void bind_residents(Stream& stream);
  void note_writes(Stream& stream);
  void use(size_t position, Resource& resource);
  [[noreturn]] void refuse_argument(size_t position, const std::string& why) const;

  Context& context_;
  const std::string& kernel_;
  std::span<Argument> given_;
  ArgumentList<void*> addresses_{given_.size()};
  ArgumentList<Use> uses_{given_.size() + 1};
  /// In the order of their addresses, so that two launches cannot wait for each other.
  std::map<Resident*, Resident::Lock> residents_;
};

}  // namespace gw
