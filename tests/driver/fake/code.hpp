// The fake driver's modules and linker. Its one kernel is move(int* to, const int* from, int count).
#pragma once

#include <cstring>
#include <string_view>

#include "calls.hpp"

namespace fake {

inline CUresult ModuleUnload(CUmodule module) {
  before_freeing();
  return destroy(module);
}

/// It loads only what the fake NVRTC gives, so Gangway's built-in kernels do not load.
inline CUresult ModuleLoadDataEx(CUmodule* module, const void* image, unsigned, CUjit_option*, void**) {
  return std::strncmp(static_cast<const char*>(image), "NVRTC", 5) == 0 ? create(module, {})
                                                                        : CUDA_ERROR_NO_BINARY_FOR_GPU;
}

inline CUresult ModuleGetFunction(CUfunction* function, CUmodule module, const char*) {
  return give(function, reinterpret_cast<CUfunction>(live(module)));
}

inline CUresult FuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction) {
  return give(value, attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? 1024 : 0);
}

inline CUresult FuncGetParamInfo(CUfunction, size_t index, size_t* offset, size_t* size) {
  if (index > 2) return CUDA_ERROR_INVALID_VALUE;
  *offset = 8 * index;
  return give(size, index == 2 ? 4 : 8);
}

inline CUresult LaunchKernel(CUfunction function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                             unsigned, CUstream stream, void** arguments, void**) {
  const CUdeviceptr to = *static_cast<CUdeviceptr*>(arguments[0]);
  const CUdeviceptr from = *static_cast<CUdeviceptr*>(arguments[1]);
  const size_t bytes = sizeof(int) * *static_cast<int*>(arguments[2]);
  return queue(stream, [=] {
    live(function);
    std::memcpy(device_bytes(to, bytes), device_bytes(from, bytes), bytes);
  });
}

/// The linker joins its inputs, and refuses one that reads "bad".
inline CUresult LinkCreate(unsigned count, CUjit_option* options, void** values, CUlinkState* link) {
  const auto* log = std::find(options, options + count, CU_JIT_ERROR_LOG_BUFFER);
  require(log != options + count, "a link has an error log");
  return create(link, {static_cast<char*>(values[log - options])});
}

inline CUresult LinkAddData(CUlinkState link, CUjitInputType type, void* data, size_t size, const char* name,
                            unsigned count, CUjit_option*, void**) {
  const std::string_view bytes(static_cast<char*>(data), size);
  require(type != CU_JIT_INPUT_PTX || bytes.ends_with('\0'), "PTX ends in a NUL");
  if (bytes.starts_with("bad")) {
    std::snprintf(live(link)->error_log, 64, "fatal in %s", name);
    return CUDA_ERROR_INVALID_PTX;
  }
  live(link)->image += bytes.data() + std::to_string(count);
  return CUDA_SUCCESS;
}

inline CUresult LinkComplete(CUlinkState link, void** cubin, size_t* size) {
  *cubin = live(link)->image.data();
  return give(size, link->image.size());
}

}  // namespace fake
