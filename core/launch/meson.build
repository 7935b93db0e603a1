launch_sources = files(
  'arguments.cpp',
  'kernel.cpp',
  'module.cpp',
  'parameters.cpp',
  'program.cpp',
  'ptx.cpp',
)
