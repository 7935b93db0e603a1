if is_disabler(gangway_jar)
  subdir_done()
endif

junit_jars = []
foreach name : [
  'apiguardian-api',
  'junit-jupiter-api',
  'junit-jupiter-engine',
  'junit-jupiter-params',
  'junit-platform-commons',
  'junit-platform-engine',
  'junit-platform-launcher',
  'opentest4j',
]
  jar = get_option('junit_dir') / name + '.jar'
  if not get_option('tests').require(import('fs').exists(jar), error_message: jar + ' is missing').allowed()
    subdir_done()
  endif
  junit_jars += files(jar)
endforeach

java_tests_jar = custom_target(
  'java-tests',
  input: [gangway_jar, junit_jars],
  output: 'tests.jar',
  depfile: 'tests.jar.d',
  # Tests close objects early on purpose, which the try lint forbids.
  command: [compile_java, '-Xlint:-try', meson.current_source_dir(), '@INPUT@'],
  build_by_default: true,
)

foreach name, tags : {'java': 'none()', 'java-lifetime': 'alone', 'java-process': 'process'}
  test(
    name,
    java_launcher,
    args: ['-cp', java_tests_jar, 'dev.gangway.tests.Suite', tags, gangway_jar, junit_jars],
    env: {
      'GANGWAY_JAR': gangway_jar.full_path(),
      'GANGWAY_EXAMPLES': java_examples_jar.full_path(),
      'GANGWAY_DEMO_KERNELS': meson.project_build_root() / 'examples/java/volume.cu',
      'GANGWAY_TEST_KERNELS': meson.current_source_dir() / 'kernels.cu',
      'GANGWAY_SHARED_CASES': shared_cases,
      'LC_ALL': 'C.UTF-8',
      # Otherwise malloc writes over each of the untouched gigabytes that the host device hands out.
      'MALLOC_PERTURB_': '0',
    },
    depends: java_examples_jar,
    suite: 'java',
    timeout: 300,
  )
endforeach

test('java-api', find_program('api_test.sh'), args: gangway_jar, suite: 'toolchain')
test(
  'java-generator',
  find_program('generator_test.sh'),
  args: [libgangway, java_swig.full_path()],
  suite: 'toolchain',
  timeout: 300,
)
test(
  'java-package',
  find_program('package_test.sh'),
  args: meson.project_build_root(),
  depends: gangway_jar,
  suite: 'toolchain',
  timeout: 120,
)
