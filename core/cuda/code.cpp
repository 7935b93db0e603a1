// The modules and launches of a GPU.
#include "cuda/cuda_device.hpp"
#include "cuda/nvrtc.hpp"
#include "support/arithmetic.hpp"

namespace gw::cuda {
namespace {

CompileTarget target_of(CudaDevice& device, const Driver& driver) {
  return {driver.version,
          10 * device.attribute(GW_ATTRIBUTE_COMPUTE_MAJOR) + device.attribute(GW_ATTRIBUTE_COMPUTE_MINOR)};
}

}  // namespace

int32_t CudaDevice::compiler_version() { return nvrtc_version(target_of(*this, driver_)); }

std::vector<int32_t> CudaDevice::compiler_architectures() {
  return nvrtc_architectures(target_of(*this, driver_));
}

Compilation CudaDevice::compile(const Source& source, std::vector<std::string> options) {
  return nvrtc_compile(target_of(*this, driver_), source, std::move(options));
}

std::optional<std::vector<std::string>> CudaDevice::list_functions(Raw module) {
  if (!driver_.ModuleEnumerateFunctions) return std::nullopt;
  unsigned count = 0;
  call(driver_.ModuleGetFunctionCount, &count, as<CUmodule>(module));
  std::vector<CUfunction> functions(count);
  if (count > 0) call(driver_.ModuleEnumerateFunctions, functions.data(), count, as<CUmodule>(module));
  std::vector<std::string> names;
  for (CUfunction function : functions) {
    const char* name = nullptr;
    call(driver_.FuncGetName, &name, function);
    names.emplace_back(name);
  }
  return names;
}

Raw CudaDevice::find_function(Raw module, const std::string& name) {
  CUfunction function = nullptr;
  const CUresult result = try_call(driver_.ModuleGetFunction, &function, as<CUmodule>(module), name.c_str());
  if (result == CUDA_ERROR_NOT_FOUND || name.empty()) return 0;
  check(result, driver_.ModuleGetFunction.name);
  return address_of(function);
}

std::optional<Range> CudaDevice::find_variable(Raw module, const std::string& name) {
  CUdeviceptr address = 0;
  size_t length = 0;
  const CUresult result =
      try_call(driver_.ModuleGetGlobal, &address, &length, as<CUmodule>(module), name.c_str());
  if (result == CUDA_ERROR_NOT_FOUND || name.empty()) return std::nullopt;
  check(result, driver_.ModuleGetGlobal.name);
  return Range{address, length};
}

FunctionInfo CudaDevice::describe_function(Raw function) {
  auto* handle = as<CUfunction>(function);
  const auto get = [&](CUfunction_attribute attribute) {
    int value = 0;
    call(driver_.FuncGetAttribute, &value, attribute, handle);
    return value;
  };
  FunctionInfo info{.max_threads_per_block = get(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
                    .static_shared_bytes = get(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES),
                    .max_dynamic_shared_bytes = get(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES),
                    .constant_bytes = get(CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES),
                    .local_bytes = get(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES),
                    .registers = get(CU_FUNC_ATTRIBUTE_NUM_REGS),
                    .ptx_version = get(CU_FUNC_ATTRIBUTE_PTX_VERSION),
                    .binary_version = get(CU_FUNC_ATTRIBUTE_BINARY_VERSION)};
  if (!driver_.FuncGetParamInfo) return info;

  // No call gives the number of parameters, so ask for each until the driver refuses the index.
  auto& sizes = info.parameter_sizes.emplace();
  while (true) {
    size_t offset = 0;
    size_t size = 0;
    const CUresult result = try_call(driver_.FuncGetParamInfo, handle, sizes.size(), &offset, &size);
    if (result == CUDA_ERROR_INVALID_VALUE) return info;
    check(result, driver_.FuncGetParamInfo.name);
    sizes.push_back(static_cast<uint32_t>(size));
  }
}

void CudaDevice::allow_dynamic_shared(Raw function, uint32_t bytes) {
  call(driver_.FuncSetAttribute, as<CUfunction>(function), CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
       static_cast<int>(bytes));
}

void CudaDevice::launch(Raw function, const LaunchShape& shape, std::span<void*> arguments, Raw stream) {
  const auto& [grid, block, shared_bytes, cooperative, regions] = shape;
  if (recording_) {
    return record_node({as<CUfunction>(function), grid[0], grid[1], grid[2], block[0], block[1], block[2],
                        shared_bytes, arguments.data()},
                       cooperative);
  }
  if (cooperative) {
    return call(driver_.LaunchCooperativeKernel, as<CUfunction>(function), grid[0], grid[1], grid[2],
                block[0], block[1], block[2], shared_bytes, as<CUstream>(stream), arguments.data());
  }
  call(driver_.LaunchKernel, as<CUfunction>(function), grid[0], grid[1], grid[2], block[0], block[1],
       block[2], shared_bytes, as<CUstream>(stream), arguments.data(), nullptr);
}

}  // namespace gw::cuda
