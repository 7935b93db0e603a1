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
    'dynarray_test.cpp',
    dependencies: [gangway_cpp_dep, test_support_dep, boost_serialization],
    override_options: ['optimization=0'],
  ),
  env: {'TEST_DATA': meson.current_source_dir() / 'data'},
  suite: 'native',
  timeout: 120,
)
