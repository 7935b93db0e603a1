subdir('include')

capi_sources = files(
  'array.cpp',
  'binding.cpp',
  'buffer.cpp',
  'copy.cpp',
  'device.cpp',
  has_dlpack ? 'dlpack.cpp' : 'dlpack_absent.cpp',
  'graph.cpp',
  'graphics.cpp',
  'handle.cpp',
  'kernel.cpp',
  'library.cpp',
  'npy.cpp',
  'program.cpp',
  'resident.cpp',
  'stream.cpp',
  'support/call.cpp',
  'support/descriptors.cpp',
  'support/handle_table.cpp',
  'support/handles.cpp',
  'support/leaks.cpp',
)

private_include = [include_directories('..'), core_include, public_include]
gangway_static = static_library(
  'gangway_static',
  core_sources + capi_sources,
  include_directories: private_include,
  implicit_include_directories: false,
  dependencies: core_deps,
  cpp_args: core_args + ['-DGW_VERSION="@0@"'.format(meson.project_version())],
  gnu_symbol_visibility: 'inlineshidden',
  pic: true,
  # Most of a small file's time goes to the standard headers, so they are compiled in batches.
  # The standard library's assertions hold the paths of the compiler's headers.
  override_options: ['unity=on', 'unity_size=14'] + (get_option('b_sanitize') == 'none' ? ['b_ndebug=if-release'] : []),
)
gangway_static_dep = declare_dependency(
  link_whole: gangway_static,
  include_directories: private_include,
  dependencies: core_deps,
)

# With its own C++ runtime and no path to the compiler's, the library needs only glibc. Sanitizers
# need both from the compiler.
self_contained = []
if get_option('b_sanitize') == 'none'
  self_contained = cpp.get_supported_link_arguments('-specs=builtin.specs', '-static-libstdc++', '-static-libgcc')
endif

# That runtime's own debug information would be most of the file.
if not get_option('debug') and get_option('b_sanitize') == 'none'
  self_contained += '-Wl,--strip-debug'
endif

# Its threads outlive a dlclose, so its code must too. On Windows it sees to that itself.
library_link_args = self_contained + (windows ? [] : ['-Wl,-z,nodelete'])

# On Windows, gangway.dll would be the same file as .NET's Gangway.dll.
library_name = windows ? 'gangway_native' : 'gangway'
libgangway = shared_library(
  library_name,
  link_whole: gangway_static,
  dependencies: core_deps,
  link_args: library_link_args + ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'],
  link_depends: 'exports.map',
  install: true,
  kwargs: windows ? {'name_prefix': ''} : {'soversion': 0, 'version': meson.project_version()},
)
gangway_dep = declare_dependency(link_with: libgangway, include_directories: public_include)
