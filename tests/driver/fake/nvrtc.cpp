// A libnvrtc.so.FAKE_MAJOR. Its image is text that names the compiler and the architecture.
#include <nvrtc.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "control.hpp"

struct _nvrtcProgram {  // NOLINT(bugprone-reserved-identifier): nvrtc.h names it.
  std::array<char, 64> image;
  bool has_cubin;
};

namespace {

constexpr std::array architectures{75, 80, 90, 100, 120};

template <class T>
nvrtcResult give(T* output, std::type_identity_t<T> value) {
  if (fake_control()->fails()) return NVRTC_ERROR_OUT_OF_MEMORY;
  *output = value;
  return NVRTC_SUCCESS;
}

size_t image_size(nvrtcProgram program) { return std::strlen(program->image.data()) + 1; }

}  // namespace

// Parameters have the names that nvrtc.h gives them.

const char* nvrtcGetErrorString(nvrtcResult) { return "a fake error"; }
nvrtcResult nvrtcGetNumSupportedArchs(int* numArchs) { return give(numArchs, architectures.size()); }
nvrtcResult nvrtcAddNameExpression(nvrtcProgram, const char*) { return NVRTC_SUCCESS; }
nvrtcResult nvrtcGetLoweredName(nvrtcProgram, const char*, const char** name) { return give(name, "move"); }
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram, size_t* logSizeRet) { return give(logSizeRet, 1); }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram, char* log) { return give(log, '\0'); }
nvrtcResult nvrtcGetPTXSize(nvrtcProgram prog, size_t* ptxSizeRet) {
  return give(ptxSizeRet, image_size(prog));
}
nvrtcResult nvrtcGetCUBIN(nvrtcProgram prog, char* cubin) { return nvrtcGetPTX(prog, cubin); }

nvrtcResult nvrtcVersion(int* major, int* minor) {
  *minor = 0;
  return give(major, FAKE_MAJOR);
}

nvrtcResult nvrtcGetSupportedArchs(int* supported) {
  std::ranges::copy(architectures, supported);
  return NVRTC_SUCCESS;
}

// It uses calloc, since a test may be making operator new fail.
nvrtcResult nvrtcCreateProgram(nvrtcProgram* prog, const char*, const char*, int, const char* const*,
                               const char* const*) {
  if (fake_control()->fails()) return NVRTC_ERROR_OUT_OF_MEMORY;
  ++fake_control()->programs;
  *prog = static_cast<nvrtcProgram>(std::calloc(1, sizeof **prog));
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* prog) {
  --fake_control()->programs;
  std::free(*prog);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram prog, int numOptions, const char* const* options) {
  constexpr std::string_view prefix = "--gpu-architecture=";
  const auto* option = std::find_if(options, options + numOptions,
                                    [&](std::string_view word) { return word.starts_with(prefix); });
  if (option == options + numOptions) return NVRTC_ERROR_INVALID_OPTION;
  const char* target = *option + prefix.size();
  if (std::ranges::count(architectures, std::strtol(std::strchr(target, '_') + 1, nullptr, 10)) == 0) {
    return NVRTC_ERROR_INVALID_OPTION;
  }
  std::snprintf(prog->image.data(), prog->image.size(), "NVRTC %d for %s", FAKE_MAJOR, target);
  return give(&prog->has_cubin, std::string_view(target).starts_with("sm_"));
}

nvrtcResult nvrtcGetPTX(nvrtcProgram prog, char* ptx) {
  std::memcpy(ptx, prog->image.data(), image_size(prog));
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram prog, size_t* cubinSizeRet) {
  return give(cubinSizeRet, prog->has_cubin ? image_size(prog) : 0);
}
