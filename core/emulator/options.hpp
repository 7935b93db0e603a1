#pragma once

#include <span>
#include <string>
#include <vector>

namespace gw::emulator {

/// What NVRTC's options mean to the host's compiler.
struct Options {
  std::string macros;    ///< As #define lines, so that no value reaches the compiler's command line.
  std::string includes;  ///< As #include lines.
  std::vector<std::string> arguments;
  bool debug = false;
  std::string error;  ///< For the log, if an option is refused.
};

Options parse_options(std::span<const std::string> options);

}  // namespace gw::emulator
