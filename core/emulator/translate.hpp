// Turns preprocessed CUDA C++ into C++, where a macro cannot do it.
#pragma once

#include <string>
#include <string_view>

namespace gw::emulator {

/// Each kernel gets a gangway_abi::Entry, whose symbol has this prefix.
inline constexpr std::string_view kernel_entry_prefix = "gangway_entry_kernel_";
/// A kernel with __launch_bounds__ gets a static int, whose name has this prefix.
inline constexpr std::string_view launch_bounds_name = "gangway_launch_bounds";

struct Translation {
  std::string text;  ///< Each token keeps its line number, so errors point into the user's source.
  std::string log;
  bool refused = false;
};

Translation translate(std::string_view preprocessed);

/// The definition of a gangway_abi::Entry for a kernel's or a variable's address.
std::string define_entry(std::string_view symbol, std::string_view address);

}  // namespace gw::emulator
