test_helper_needs = declare_dependency(
  include_directories: [public_include, include_directories('..')],
  dependencies: [catch2, dependency('threads'), dependency('dl')],
)
# On Windows, children are started as the library starts a compiler.
subprocesses = not windows ? [] : static_library(
  'subprocesses',
  '../../core/platform/windows/subprocess.cpp',
  '../../core/platform/windows/system.cpp',
  include_directories: [core_include, public_include],
  implicit_include_directories: false,
  override_options: ['optimization=0'],
)
test_helpers = static_library(
  'test_helpers',
  'checks.cpp',
  'objects.cpp',
  'process.cpp',
  system_folder / 'process.cpp',
  windows ? [] : 'sabotage.cpp',  # It forks.
  link_with: subprocesses,
  dependencies: test_helper_needs,
  override_options: ['optimization=0', 'unity=on', 'unity_size=8'],
)

# For tests that link their own copy of the library.
test_helpers_dep = declare_dependency(link_with: test_helpers, dependencies: test_helper_needs)
test_support_dep = [test_helpers_dep, gangway_dep]
