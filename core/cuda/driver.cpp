#include "cuda/driver.hpp"

namespace gw::cuda {
namespace {

constexpr int oldest_version = 12000;

template <class Function>
Function exported(const Library& library, const char* name) {
  void* function = library.find(name);
  if (!function)
    fail(GW_ERROR_NO_DEVICE, CudaResult::not_initialized, "{} has no {}", library.path().string(), name);
  return reinterpret_cast<Function>(function);
}

gw_status status_of(CUresult result) {
  switch (result) {
    case CUDA_ERROR_INVALID_VALUE:
    case CUDA_ERROR_INVALID_HANDLE:
    case CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED:
    case CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE:
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES: return GW_ERROR_INVALID_ARGUMENT;
    case CUDA_ERROR_OUT_OF_MEMORY: return GW_ERROR_OUT_OF_MEMORY;
    case CUDA_ERROR_UNSUPPORTED_LIMIT:
    case CUDA_ERROR_NOT_SUPPORTED: return GW_ERROR_NOT_SUPPORTED;
    case CUDA_ERROR_NOT_FOUND: return GW_ERROR_NOT_FOUND;
    case CUDA_ERROR_INVALID_IMAGE:
    case CUDA_ERROR_NO_BINARY_FOR_GPU:
    case CUDA_ERROR_INVALID_PTX:
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
    case CUDA_ERROR_INVALID_SOURCE: return GW_ERROR_BAD_FILE;
    default: return GW_ERROR_DRIVER;
  }
}

}  // namespace

CUresult Driver::start(const Library& library) {
  int found = 0;
  const CUresult asked = exported<PFN_cuDriverGetVersion_v2020>(library, "cuDriverGetVersion")(&found);
  if (asked != CUDA_SUCCESS) return asked;
  if (found < oldest_version) {
    fail(GW_ERROR_NO_DEVICE, CudaResult::not_initialized,
         "the driver supports CUDA {}.{}, but Gangway needs 12.0 or later", found / 1000, found % 1000 / 10);
  }
  return exported<PFN_cuInit_v2000>(library, "cuInit")(0);
}

Driver::Driver(const Library& library) {
  exported<PFN_cuDriverGetVersion_v2020>(library, "cuDriverGetVersion")(&version);
  const auto look_up = exported<PFN_cuGetProcAddress_v12000>(library, "cuGetProcAddress_v2");
  const auto load = [&]<class Function>(Entry<Function>& entry, const char* name, int since, bool required) {
    void* function = nullptr;
    CUdriverProcAddressQueryResult status{};
    if (since <= version &&
        look_up(name, &function, since, CU_GET_PROC_ADDRESS_LEGACY_STREAM, &status) != CUDA_SUCCESS) {
      function = nullptr;
    }
    if (!function && required) {
      fail(GW_ERROR_NO_DEVICE, CudaResult::not_initialized, "the CUDA driver has no {}", name);
    }
    entry = {name, reinterpret_cast<Function>(function)};
  };
#define GW_LOAD(name, since) load(name, "cu" #name, since, required);
  bool required = true;
  GW_DRIVER_ENTRIES(GW_LOAD)
  required = false;
  GW_LOAD(GraphicsGLRegisterBuffer, 3000)
  GW_LOAD(GraphicsGLRegisterImage, 3000)
  GW_LOAD(FuncGetParamInfo, 12040)
  GW_LOAD(FuncGetName, 12030)
  GW_LOAD(ModuleGetFunctionCount, 12040)
  GW_LOAD(ModuleEnumerateFunctions, 12040)
  GW_LOAD(CtxRecordEvent, 12050)
#undef GW_LOAD
}

std::string Driver::describe(CUresult result, const char* call) const {
  if (exiting) return std::format("{} was not called, since the process is exiting", call);
  const char* name = nullptr;
  const char* text = nullptr;
  GetErrorName(result, &name);
  GetErrorString(result, &text);
  return std::format("{} gave {} ({}): {}", call, name ? name : "an unknown error", static_cast<int>(result),
                     text ? text : "no description");
}

void Driver::raise(CUresult result, const char* call) const {
  throw Error(status_of(result), describe(result, call), static_cast<CudaResult>(result));
}

}  // namespace gw::cuda
