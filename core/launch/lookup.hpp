// Finds kernels: in a module by name, and anywhere by the raw values that Gangway gave out.
#pragma once

#include "launch/kernel.hpp"

namespace gw {

/// Sorted. Refused if the driver is too old to tell.
std::vector<std::string> kernel_names(const Module& module);
/// Refuses a name that the module lacks, and says which it has.
Raw find_function(const Module& module, const std::string& name);

/// The raw value, for a user.
Raw exposed_function(const Kernel& kernel);
/// Refuses any value but those, while their modules live.
std::shared_ptr<Kernel> wrap_function(Context& context, Raw function);

}  // namespace gw
