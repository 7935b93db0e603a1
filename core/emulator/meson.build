subdir('prelude')

emulator_sources = files(
  'block_runner.cpp',
  'compile.cpp',
  'footprint.cpp',
  'image.cpp',
  'module.cpp',
  'options.cpp',
  'sampling.cpp',
  'shared_object.cpp',
  'texels.cpp',
  'translate.cpp',
) + [prelude_source]
