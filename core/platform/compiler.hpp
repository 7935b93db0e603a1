// How GCC or Clang makes a library that `Library::from_bytes` can load.
#pragma once

#include <string>
#include <vector>

namespace gw {

/// The program to look for on PATH.
std::string default_compiler();

/// For preprocessing and compiling alike.
std::vector<std::string> library_options();

/// These follow the inputs. They link the C library, and no C++ library.
std::vector<std::string> library_link_options();

std::string library_suffix();

/// Names the systems and processors that can run such a library.
std::string library_target();

}  // namespace gw
