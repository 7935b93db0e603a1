if not cuda_headers.found()
  subdir_done()
endif
subdir('fake')

driver_tests = executable(
  'driver_tests',
  'capture.cpp',
  'compiler.cpp',
  'foreign.cpp',
  'linker.cpp',
  'loader.cpp',
  'mipmaps.cpp',
  'peers.cpp',
  'scarcity.cpp',
  dependencies: [test_support_dep, cuda_headers, dependency('dl')],
  override_options: ['optimization=0', 'unity=on'],
)
fake_driver = {'FAKE_DRIVER': fake_driver_folder}
test('driver', driver_tests, args: '~[alone]', env: fake_driver, depends: fakes, suite: 'native', timeout: 600)
# These fill the GPU, or measure its free memory.
test('driver-alone', driver_tests, args: ['[alone]', '--allow-running-no-tests'], env: fake_driver, depends: fakes, suite: 'native', timeout: 300, is_parallel: false)

# The copies of the C API's own tests, through the CUDA device, on any machine.
test(
  'driver-copies',
  capi_tests,
  args: ['--filenames-as-tags', '[#copies],[#staging]~[stalls]~[large]'],
  env: seeded + {'GANGWAY_DEVICE': 'cuda', 'LD_LIBRARY_PATH': fake_driver_folder},
  depends: fakes,
  suite: 'native',
  timeout: 300,
)
