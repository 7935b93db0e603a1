# The host device's surfaces and textures exist with or without kernels.
emulator_sources = files('footprint.cpp', 'sampling.cpp', 'texels.cpp')

if get_option('emulator').allowed()
  subdir('prelude')
  emulator_sources += files(
    'accesses.cpp',
    'block_runner.cpp',
    'cache.cpp',
    'compile.cpp',
    'image.cpp',
    'launch.cpp',
    'module.cpp',
    'options.cpp',
    'table.cpp',
    'tokens.cpp',
    'translate.cpp',
  ) + [prelude_source]
else
  emulator_sources += files('absent.cpp')
endif
