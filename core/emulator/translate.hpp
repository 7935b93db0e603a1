// Turns preprocessed CUDA C++ into C++, where a macro cannot do it.
#pragma once

#include <string>
#include <string_view>

namespace gw::emulator {

struct Translation {
  std::string text;  ///< Each token keeps its line number, so errors point into the user's source.
  std::string log;
  bool refused = false;
  bool uses_volatile = false;
  bool uses_dynamic_shared = false;
};

/// Each kernel, launch bound and variable gets a gangway_abi::Symbol.
Translation translate(std::string_view preprocessed);

/// The definition of the gangway_abi::Symbol for a name expression.
std::string define_expression(size_t index, std::string_view expression);

}  // namespace gw::emulator
