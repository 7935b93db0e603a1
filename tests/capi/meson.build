rapidcheck = meson.get_compiler('cpp').find_library(
  'rapidcheck',
  has_headers: 'rapidcheck.h',
  required: get_option('tests'),
  disabler: true,
)

capi_tests = executable(
  'capi_tests',
  'arrays.cpp',
  'bad_copies.cpp',
  'bad_exchange.cpp',
  'bad_graphs.cpp',
  'bad_input.cpp',
  'bad_kernels.cpp',
  'copies.cpp',
  'endpoints.cpp',
  'graphs.cpp',
  'kernels.cpp',
  'memory.cpp',
  'mipmaps.cpp',
  'numbers.cpp',
  'objects.cpp',
  'order.cpp',
  'paths.cpp',
  'peers.cpp',
  'pipelines.cpp',
  'processes.cpp',
  'residents.cpp',
  'staging.cpp',
  'sweep.cpp',
  'threads.cpp',
  system_folder / 'system.cpp',
  'tuning.cpp',
  dependencies: [test_support_dep, rapidcheck, dependency('dl')],
  override_options: ['optimization=0', 'unity=on', 'unity_size=6'],
)

seeded = {'RC_PARAMS': 'seed=1 max_success=600 max_size=60'}
test('capi', capi_tests, args: ['--order=decl', '~[large]~[soak]'], env: seeded, suite: 'native', timeout: 300)
test('capi-large', capi_tests, args: ['--order=decl', '[large]'], suite: 'native', timeout: 300)
test('capi-soak', capi_tests, args: '[soak]', suite: 'native', timeout: 900)
