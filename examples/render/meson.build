render_example = executable(
  'render',
  ['render.c', '../c/volumes.c'],
  dependencies: [gangway_dep, meson.get_compiler('c').find_library('m')],
)
render_kernels = files('render.cu')
