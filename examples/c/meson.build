c_demo = executable(
  'demo',
  ['demo.c', 'volumes.c'],
  dependencies: [gangway_dep, meson.get_compiler('c').find_library('m')],
)
configure_file(input: '../kernels/volume.cu', output: 'volume.cu', copy: true)
alias_target('demo-c', c_demo)

c_quick_start = executable('quick_start', 'quick_start.c', dependencies: gangway_dep)
