# EGL stands in for a window, and only Linux has it.
if host_machine.system() != 'linux'
  headless_dep = disabler()
  subdir_done()
endif

headless_dep = declare_dependency(
  link_with: static_library('headless', 'headless.c', pic: true),
  include_directories: '.',
  dependencies: dependency('dl'),
)
opengl_example = executable('frame', 'frame.c', dependencies: [scene_dep, headless_dep])
