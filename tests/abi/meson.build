test(
  'abi-frozen-client',
  executable('frozen_client', 'frozen_client.c', include_directories: 'frozen', link_with: libgangway),
  suite: 'native',
  timeout: 120,
)

test(
  'abi-growth',
  executable('growth', 'growth.cpp', dependencies: [test_helpers_dep, gangway_static_dep], override_options: ['optimization=0']),
  suite: 'native',
)

test(
  'abi-freeze',
  import('python').find_installation('python3'),
  args: [
    files('freeze_test.py'),
    meson.project_source_root() / 'capi/include',
    libgangway,
    meson.get_compiler('c').cmd_array(),
  ],
  suite: 'toolchain',
  timeout: 120,
)

dlopen_test = executable('dlopen', 'dlopen.c', include_directories: public_include, dependencies: dependency('dl'))
test('dlopen', dlopen_test, args: libgangway, suite: 'native')
