fs = import('fs')

prelude = fs.read('abi.hpp')
foreach part : ['language', 'math', 'intrinsics', 'threads', 'images']
  prelude += fs.read('prelude' / part + '.cuh')
endforeach

emulator_sources = files(
  'block_runner.cpp',
  'compile.cpp',
  'image.cpp',
  'module.cpp',
  'options.cpp',
  'sampling.cpp',
  'shared_object.cpp',
  'texels.cpp',
  'translate.cpp',
) + [
  configure_file(
    input: 'prelude.cpp.in',
    output: 'prelude.cpp',
    configuration: {
      'prelude': prelude,
      'assert': fs.read('prelude/assert.cuh'),
      'fp16': fs.read('prelude/fp16.cuh'),
      'version': meson.project_version(),
    },
  ),
]
