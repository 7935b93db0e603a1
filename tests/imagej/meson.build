imagej_jar = get_option('junit_dir') / 'ij.jar'
if is_disabler(gangway_jar) or not import('fs').exists(imagej_jar)
  subdir_done()
endif

imagej_test = custom_target(
  'imagej-test',
  input: ['StackFilter.java', gangway_jar, files(imagej_jar)],
  output: 'imagej-test.jar',
  command: [compile_java, '-Xlint:-classfile', '@INPUT@'],
  build_by_default: true,
)

# ImageJ needs Java's desktop module, which the bundle's runtime lacks.
test(
  'imagej',
  java_launcher,
  args: [
    '-Djava.awt.headless=true',
    '-cp', ':'.join(imagej_test.full_path(), gangway_jar.full_path(), imagej_jar),
    'StackFilter',
  ],
  depends: imagej_test,
  suite: 'toolchain',
  timeout: 120,
)
