# Only the headers: the driver and NVRTC are loaded at run time.
cuda_headers = disabler()
if get_option('cuda').allowed()
  toolkit = dependency('cuda-12.9', method: 'pkg-config', required: false, include_type: 'system')
  if not toolkit.found()
    toolkit = dependency('cuda', version: '>=12.0', required: get_option('cuda'), include_type: 'system')
  endif
  if toolkit.found()
    cuda_headers = toolkit.partial_dependency(compile_args: true, includes: true)
  endif
endif

if is_disabler(cuda_headers)
  core_sources += files('absent.cpp')
else
  core_sources += files('code.cpp', 'copy.cpp', 'cuda_device.cpp', 'driver.cpp', 'image.cpp', 'memory.cpp', 'nvrtc.cpp', 'open.cpp')
  core_deps += cuda_headers
  if cpp.has_header('nvtx3/nvToolsExt.h', dependencies: cuda_headers)
    core_args += '-DGW_WITH_NVTX'
  endif
endif
summary('CUDA device', not is_disabler(cuda_headers), bool_yn: true)
