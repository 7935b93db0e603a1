allocation_tests = executable(
  'allocation_tests',
  'allocation.cpp',
  dependencies: [test_helpers_dep, gangway_static_dep, dependency('dl')],
  override_options: ['optimization=0'],
)
test(
  'allocation',
  allocation_tests,
  env: get_variable('fake_driver', {}),
  depends: get_variable('fakes', []),
  suite: 'native',
  timeout: 600,
)

test(
  'plans',
  executable('plan_tests', 'plans.cpp', dependencies: [test_helpers_dep, gangway_static_dep], override_options: ['optimization=0']),
  env: {'COPY_KERNELS': meson.project_source_root() / 'core/cuda/copy_kernels.cu'},
  suite: 'native',
  timeout: 120,
)

test(
  'locks',
  executable('lock_tests', 'locks.cpp', dependencies: [test_helpers_dep, gangway_static_dep]),
  suite: 'native',
)
