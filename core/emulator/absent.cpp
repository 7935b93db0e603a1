// Stands in for the emulator in a build without it.
#include "emulator/emulator.hpp"

namespace gw::emulator {
namespace {

[[noreturn]] void refuse_kernels() {
  fail(GW_ERROR_NOT_SUPPORTED, CudaResult::not_supported,
       "the host device runs no kernels: this Gangway was built with -Demulator=disabled");
}

}  // namespace

Compilation compile(const Source&, std::span<const std::string>) { refuse_kernels(); }
std::unique_ptr<Module> Module::load(std::string_view) { refuse_kernels(); }

}  // namespace gw::emulator
