test_helper_needs = declare_dependency(
  include_directories: [public_include, include_directories('..')],
  dependencies: [catch2, dependency('threads')],
)
test_helpers = static_library(
  'test_helpers',
  'checks.cpp',
  'objects.cpp',
  'process.cpp',
  'sabotage.cpp',
  dependencies: test_helper_needs,
  override_options: ['optimization=0', 'unity=on'],
)

# For tests that link their own copy of the library.
test_helpers_dep = declare_dependency(link_with: test_helpers, dependencies: test_helper_needs)
test_support_dep = [test_helpers_dep, gangway_dep]
