kernel_tests = executable(
  'kernel_tests',
  'answers.cpp',
  'checks.cpp',
  'compiling.cpp',
  'faults.cpp',
  'images.cpp',
  'results.cpp',
  'sources.cpp',
  'tools.cpp',
  dependencies: test_support_dep,
  override_options: ['optimization=0', 'unity=on', 'unity_size=16'],
)

test(
  'kernels',
  kernel_tests,
  env: {
    'KERNEL_SOURCES': meson.current_source_dir() / 'cuda',
    'KERNEL_RESULTS': meson.current_source_dir() / 'recorded',
    'RENDER_KERNELS': meson.project_source_root() / 'examples/render/render.cu',
  },
  suite: 'native',
  timeout: 300,
)
test('render', render_example, args: [render_kernels, '/dev/null'], suite: 'native', timeout: 120)
