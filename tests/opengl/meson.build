if is_disabler(headless_dep)
  subdir_done()
endif

with_opengl = find_program('with_opengl.sh')
opengl_test_sources = ['objects.cpp', 'programs.cpp', '../model/memories.cpp', '../model/program.cpp']
if cuda_headers.found()
  opengl_test_sources += 'driver.cpp'
endif

opengl_tests = executable(
  'opengl_tests',
  opengl_test_sources,
  '../capi/sweep.cpp',
  dependencies: [test_support_dep, headless_dep],
  override_options: ['optimization=0', 'unity=on'],
)
# Not among the native tests, since Mesa is not built for the sanitizers.
test('opengl', with_opengl, args: [opengl_tests, '~[driver]'], suite: 'opengl', timeout: 300)
if cuda_headers.found()
  test('opengl-driver', with_opengl, args: [opengl_tests, '[driver]'], env: fake_driver, depends: fakes, suite: 'opengl', timeout: 300)
endif
test(
  'opengl-example',
  with_opengl,
  args: [files('same_picture.sh'), opengl_example, render_example, render_kernels],
  suite: 'opengl',
  timeout: 300,
)

# What C# and Java lack to have a context.
opengl_helper = shared_module('opengl_helper', 'helper.c', dependencies: headless_dep)
if is_variable('csharp_tests')
  test(
    'csharp-opengl',
    with_opengl,
    args: [dotnet.full_path(), csharp_tests, '-class', '*.OpenGLTests'],
    env: csharp_env + {'OPENGL_HELPER': opengl_helper.full_path()},
    depends: [libgangway, opengl_helper],
    suite: 'opengl',
    timeout: 300,
  )
endif
if is_variable('java_tests_jar')
  test(
    'java-opengl',
    with_opengl,
    args: [java_launcher.full_path(), '-cp', java_tests_jar, 'dev.gangway.tests.Suite', 'opengl', gangway_jar, junit_jars],
    env: {'OPENGL_HELPER': opengl_helper.full_path()},
    depends: opengl_helper,
    suite: 'opengl',
    timeout: 300,
  )
endif
