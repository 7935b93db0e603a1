scene_dep = declare_dependency(
  sources: files('../c/volumes.c', 'scene.c'),
  dependencies: [gangway_dep, meson.get_compiler('c').find_library('m')],
)
render_example = executable('render', 'render.c', dependencies: scene_dep)
render_kernels = files('render.cu')
