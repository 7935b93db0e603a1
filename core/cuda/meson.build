core_sources += files('copy_plan.cpp')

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

nvcc = find_program('nvcc', version: '>=12.8', required: false)
if is_disabler(cuda_headers)
  core_sources += files('absent.cpp')
else
  core_sources += files(
    'code.cpp',
    'copy.cpp',
    'copy_kernels.cpp',
    'cuda_device.cpp',
    'driver.cpp',
    'graphics.cpp',
    'graphs.cpp',
    'image.cpp',
    'jit.cpp',
    'memory.cpp',
    'nvrtc.cpp',
    'open.cpp',
    'options.cpp',
    'peers.cpp',
  )
  core_deps += cuda_headers
  if cpp.has_header('nvtx3/nvToolsExt.h', dependencies: cuda_headers)
    core_args += '-DGW_WITH_NVTX'
  endif
endif
summary('CUDA device', not is_disabler(cuda_headers), bool_yn: true)

if nvcc.found() and not is_disabler(cuda_headers)
  # A cubin serves its whole generation. On any other GPU the driver copies.
  generations = []
  foreach generation : [75, 80, 90, 100, 120]
    generations += f'--generate-code=arch=compute_75,code=sm_@generation@'
  endforeach
  copy_kernels = custom_target(
    input: 'copy_kernels.cu',
    output: 'copy_kernels.fatbin',
    command: [nvcc, '--fatbin', generations, '--output-file', '@OUTPUT@', '@INPUT@'],
    depend_files: 'copy_job.hpp',
  )
  core_sources += custom_target(
    input: copy_kernels,
    output: 'copy_kernels_image.h',
    command: [find_program('bin2c'), '--static', '--const', '--type', 'longlong', '--name', 'copy_kernels_image', '@INPUT@'],
    capture: true,
  )
  core_args += '-DGW_WITH_COPY_KERNELS'
endif
summary('Copy kernels', core_args.contains('-DGW_WITH_COPY_KERNELS'), bool_yn: true)
