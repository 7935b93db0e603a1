// What the driver's compiler and linker exchange with core.
#pragma once

#include <gangway/values.h>

#include <map>
#include <string>

namespace gw {

/// Numbers, by CUjit_option.
using JitOptions = std::map<int32_t, int64_t>;

/// One load or link: what it is asked for, and what it reports, whether or not it fails.
struct Jit {
  JitOptions options;
  std::map<std::string, uint64_t> symbols;  ///< Addresses, by name.
  std::string info_log;
  std::string error_log;
};

struct LinkInput {
  gw_linker_input kind{};
  std::string image;
  std::string name;
  JitOptions options;
};

}  // namespace gw
