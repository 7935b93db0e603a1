project(
  'gangway',
  'c',
  'cpp',
  version: files('VERSION'),
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c99', 'cpp_std=c++20', 'warning_level=3', 'buildtype=release'],
)

# GW_INIT leaves members to their zero defaults on purpose.
add_project_arguments('-Wno-missing-field-initializers', language: ['c', 'cpp'])

if host_machine.system() == 'windows'
  # A DLL has no symbol visibility, so GCC would warn of GW_API.
  add_project_arguments('-DNOMINMAX', '-DNOGDI', '-DWIN32_LEAN_AND_MEAN', '-Wno-attributes', language: ['c', 'cpp'])
  # So that nothing needs MinGW's own DLLs.
  add_project_link_arguments('-static', language: ['c', 'cpp'])
endif

cpp = meson.get_compiler('cpp')
if not cpp.has_header('format')
  error('Gangway needs C++20\'s <format>, which comes with GCC 13. ./dev installs a compiler through micromamba, mamba or conda.')
endif
public_include = include_directories('capi/include')

subdir('core')
subdir('capi')
subdir('bindings')
subdir('tools')
subdir('packaging/native')
if not meson.is_subproject()
  if not meson.is_cross_build()
    subdir('examples')
    subdir('benchmarks')
  endif
  if get_option('tests').allowed()
    subdir('tests')
  endif
endif
