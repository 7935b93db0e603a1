boost_serialization = dependency(
  'boost',
  modules: 'serialization',
  required: get_option('tests'),
  disabler: true,
  include_type: 'system',
)

test(
  'cpp',
  executable(
    'dynarray_test',
    'cases_test.cpp',
    'dynarray_test.cpp',
    cpp_args: has_dlpack ? '-DWITH_DLPACK' : [],
    dependencies: [gangway_cpp_dep, test_support_dep, boost_serialization],
    override_options: ['optimization=0'],
  ),
  env: {'TEST_DATA': meson.current_source_dir() / 'data', 'TEST_CASES': shared_cases},
  suite: 'native',
  timeout: 120,
)
