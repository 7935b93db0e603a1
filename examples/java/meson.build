if is_disabler(gangway_jar)
  subdir_done()
endif

java_examples_jar = custom_target(
  'java-examples',
  input: ['Demo.java', 'QuickStart.java', 'Volumes.java', gangway_jar],
  output: 'examples.jar',
  command: [compile_java, '@INPUT@'],
  build_by_default: true,
)
configure_file(input: '../kernels/volume.cu', output: 'volume.cu', copy: true)
configure_file(input: 'demo.sh', output: 'demo', copy: true)
java_demo = java_examples_jar
alias_target('demo-java', java_demo)
