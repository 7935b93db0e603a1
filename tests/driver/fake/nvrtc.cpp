// A libnvrtc.so.FAKE_MAJOR. Its image is text that names the compiler and the architecture, but a
// source that is PTX already is its own PTX. Its log lists the include paths.
#include <nvrtc.h>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string_view>

#include "control.hpp"

struct _nvrtcProgram {  // NOLINT(bugprone-reserved-identifier): nvrtc.h names it.
  std::array<char, 64> image;
  std::array<char, 1024> log;
  const char* source;
  bool has_cubin;
};

namespace {

#if FAKE_MAJOR == 12
constexpr std::array architectures{50, 70, 75, 80, 90, 100, 120};
#else
constexpr std::array architectures{75, 80, 90, 100, 120};
#endif

template <class T>
nvrtcResult give(T* output, std::type_identity_t<T> value) {
  if (fake_control()->fails()) return NVRTC_ERROR_OUT_OF_MEMORY;
  *output = value;
  return NVRTC_SUCCESS;
}

const char* ptx_of(nvrtcProgram program) {
  return std::strstr(program->source, ".version") ? program->source : program->image.data();
}

nvrtcResult give_text(char* output, const char* text) {
  std::memcpy(output, text, std::strlen(text) + 1);
  return NVRTC_SUCCESS;
}

}  // namespace

// Parameters have the names that nvrtc.h gives them.

const char* nvrtcGetErrorString(nvrtcResult) { return "a fake error"; }
nvrtcResult nvrtcGetNumSupportedArchs(int* numArchs) { return give(numArchs, architectures.size()); }
nvrtcResult nvrtcAddNameExpression(nvrtcProgram, const char*) { return NVRTC_SUCCESS; }
nvrtcResult nvrtcGetLoweredName(nvrtcProgram, const char*, const char** name) { return give(name, "move"); }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram prog, char* log) { return give_text(log, prog->log.data()); }
nvrtcResult nvrtcGetPTX(nvrtcProgram prog, char* ptx) { return give_text(ptx, ptx_of(prog)); }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram prog, char* cubin) { return give_text(cubin, prog->image.data()); }

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram prog, size_t* logSizeRet) {
  return give(logSizeRet, std::strlen(prog->log.data()) + 1);
}

nvrtcResult nvrtcGetPTXSize(nvrtcProgram prog, size_t* ptxSizeRet) {
  return give(ptxSizeRet, std::strlen(ptx_of(prog)) + 1);
}

nvrtcResult nvrtcVersion(int* major, int* minor) {
  *minor = 0;
  return give(major, FAKE_MAJOR);
}

nvrtcResult nvrtcGetSupportedArchs(int* supported) {
  std::ranges::copy(architectures, supported);
  return NVRTC_SUCCESS;
}

// It uses calloc, since a test may be making operator new fail.
nvrtcResult nvrtcCreateProgram(nvrtcProgram* prog, const char* src, const char*, int, const char* const*,
                               const char* const*) {
  if (fake_control()->fails()) return NVRTC_ERROR_OUT_OF_MEMORY;
  ++fake_control()->programs;
  *prog = static_cast<nvrtcProgram>(std::calloc(1, sizeof **prog));
  (*prog)->source = src;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* prog) {
  --fake_control()->programs;
  std::free(*prog);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram prog, int numOptions, const char* const* options) {
  uselocale(LC_GLOBAL_LOCALE);  // As NVRTC 12.4 does.
  for (const char* word : std::span(options, options + numOptions)) {
    if (!std::string_view(word).starts_with("--include-path=")) continue;
    const size_t used = std::strlen(prog->log.data());
    std::snprintf(&prog->log.at(used), prog->log.size() - used, "%s\n", word);
  }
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

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram prog, size_t* cubinSizeRet) {
  return give(cubinSizeRet, prog->has_cubin ? std::strlen(prog->image.data()) + 1 : 0);
}
