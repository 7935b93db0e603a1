#include "platform/compiler.hpp"

namespace gw {

std::string default_compiler() { return "c++"; }

std::vector<std::string> library_options() {
  // No AVX: GCC aligns the stack to only 16 bytes here, and yet spills vectors as if to 32.
  return {"-shared"};
}

std::vector<std::string> library_link_options() {
  return {"-static",        "-Wl,--export-all-symbols",
          "-nodefaultlibs", "-Wl,--start-group",
          "-lmingw32",      "-lgcc",
          "-lgcc_eh",       "-lmingwex",
          "-lmsvcrt",       "-lkernel32",
          "-Wl,--end-group"};
}

std::string library_suffix() { return ".dll"; }

std::string library_target() { return "win-x64"; }

}  // namespace gw
