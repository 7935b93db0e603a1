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

const char* nvrtcGetErrorString(nvrtcResult) { return "a fake error"; }
nvrtcResult nvrtcGetNumSupportedArchs(int* count) { return give(count, architectures.size()); }
nvrtcResult nvrtcAddNameExpression(nvrtcProgram, const char*) { return NVRTC_SUCCESS; }
nvrtcResult nvrtcGetLoweredName(nvrtcProgram, const char*, const char** name) { return give(name, "move"); }
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram, size_t* size) { return give(size, 1); }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram, char* log) { return give(log, '\0'); }
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t* size) { return give(size, image_size(program)); }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* image) { return nvrtcGetPTX(program, image); }

nvrtcResult nvrtcVersion(int* major, int* minor) {
  *minor = 0;
  return give(major, FAKE_MAJOR);
}

nvrtcResult nvrtcGetSupportedArchs(int* supported) {
  std::ranges::copy(architectures, supported);
  return NVRTC_SUCCESS;
}

// It uses calloc, since a test may be making operator new fail.
nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char*, const char*, int, const char* const*,
                               const char* const*) {
  if (fake_control()->fails()) return NVRTC_ERROR_OUT_OF_MEMORY;
  ++fake_control()->programs;
  *program = static_cast<nvrtcProgram>(std::calloc(1, sizeof **program));
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) {
  --fake_control()->programs;
  std::free(*program);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char* const* options) {
  constexpr std::string_view prefix = "--gpu-architecture=";
  const auto* option =
      std::find_if(options, options + count, [&](std::string_view word) { return word.starts_with(prefix); });
  if (option == options + count) return NVRTC_ERROR_INVALID_OPTION;
  const char* target = *option + prefix.size();
  if (std::ranges::count(architectures, std::strtol(std::strchr(target, '_') + 1, nullptr, 10)) == 0) {
    return NVRTC_ERROR_INVALID_OPTION;
  }
  std::snprintf(program->image.data(), program->image.size(), "NVRTC %d for %s", FAKE_MAJOR, target);
  return give(&program->has_cubin, std::string_view(target).starts_with("sm_"));
}

nvrtcResult nvrtcGetPTX(nvrtcProgram program, char* image) {
  std::memcpy(image, program->image.data(), image_size(program));
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* size) {
  return give(size, program->has_cubin ? image_size(program) : 0);
}
