plain_driver_args = []
plain_driver_deps = []
if not is_disabler(cuda_headers)
  plain_driver_args += '-DWITH_CUDA'
  plain_driver_deps += cuda_headers
endif

benchmark_targets = [
  executable(
    'native',
    'c/calls.cpp',
    'c/compute.cpp',
    'c/contenders.cpp',
    'c/frame.cpp',
    'c/main.cpp',
    'c/transfers.cpp',
    cpp_args: plain_driver_args,
    dependencies: [gangway_dep, dependency('threads'), dependency('dl'), headless_dep, plain_driver_deps],
    build_by_default: false,
    override_options: ['unity=on', 'unity_size=6'],
  ),
]
configure_file(input: 'kernels.cu', output: 'kernels.cu', copy: true)
configure_file(input: '../examples/kernels/volume.cu', output: 'volume.cu', copy: true)

if csharp_enabled
  subdir('csharp')
endif
if csharp_enabled and nvcc.found()
  subdir('peers')
  benchmark_targets += custom_target(
    input: 'kernels.cu',
    output: 'kernels.ptx',
    command: [nvcc, '--ptx', '--gpu-architecture=compute_75', '--output-file', '@OUTPUT@', '@INPUT@'],
  )
endif
if not is_disabler(gangway_jar)
  benchmark_targets += custom_target(
    'java-benchmark',
    input: ['java/Benchmark.java', 'java/Work.java', gangway_jar],
    output: 'benchmark.jar',
    command: [compile_java, '@INPUT@'],
  )
endif

alias_target('benchmarks', benchmark_targets)
