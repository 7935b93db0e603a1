catch2 = dependency('catch2-with-main', version: '>=3', required: get_option('tests'), disabler: true, include_type: 'system')

# UBSan is for the library: on the tests' templates it would triple their build time.
if get_option('b_sanitize').contains('undefined')
  catch2 = declare_dependency(dependencies: catch2, compile_args: '-fno-sanitize=undefined')
endif

numpy_python = import('python').find_installation('python3', modules: ['numpy'], required: get_option('tests'), disabler: true)

shared_cases = meson.current_source_dir() / 'cases.txt'

if windows
  meson.override_dependency('dl', declare_dependency())
endif
subdir('support')
subdir('capi')

# ports/suites.py runs a cross build's tests, beside the Java and C# tests of the ordinary build.
if meson.is_cross_build()
  render_example = disabler()
  render_kernels = disabler()
  subdir('kernels')
  subdir(windows ? 'ports/relay' : 'driver/fake')
  subdir_done()
endif

subdir('abi')
subdir('driver')
subdir('core')
subdir('routes')
subdir('model')
subdir('kernels')
subdir('cpp')
subdir('exchange')
subdir('install')
subdir('csharp')
subdir('java')
subdir('imagej')
subdir('opengl')
subdir('examples')
subdir('trace')
