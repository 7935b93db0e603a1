#include "platform/compiler.hpp"

#include "platform/processor.hpp"

namespace gw {

std::string default_compiler() { return "c++"; }

std::vector<std::string> library_options() {
  std::vector<std::string> options = processor_options();
  options.insert(options.end(), {"-shared", "-fPIC", "-fvisibility=hidden"});
  return options;
}

std::vector<std::string> library_link_options() {
  return {"-Wl,--no-undefined,-z,separate-code,-z,norelro", "-nostdlib", "-lm", "-lc", "-lgcc"};
}

std::string library_suffix() { return ".so"; }

std::string library_target() { return "linux-" + processor_name(); }

}  // namespace gw
