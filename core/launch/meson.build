launch_sources = files(
  'arguments.cpp',
  'kernel.cpp',
  'linker.cpp',
  'lookup.cpp',
  'module.cpp',
  'parameters.cpp',
  'program.cpp',
  'ptx.cpp',
  'sources.cpp',
)
