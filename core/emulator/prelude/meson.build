# The headers that kernels can include, by name. The library embeds them.
fs = import('fs')
headers = {'assert.h': fs.read('assert.cuh'), 'cuda_fp16.h': fs.read('fp16.cuh')}

# The prelude comes before every program.
prelude = '#pragma GCC system_header\n'
foreach part : ['../abi.hpp', 'language.cuh', 'math.cuh', 'intrinsics.cuh', 'threads.cuh', 'images.cuh']
  headers += {'gangway' / fs.name(part): fs.read(part)}
  prelude += '#include <gangway/@0@>\n'.format(fs.name(part))
endforeach
headers += {'gangway_prelude.h': prelude}

# The prelude has the content of these.
foreach name : [
  'builtin_types.h',
  'cuda.h',
  'cuda_runtime.h',
  'cuda_runtime_api.h',
  'device_functions.h',
  'device_launch_parameters.h',
  'math_functions.h',
  'surface_functions.h',
  'surface_types.h',
  'texture_fetch_functions.h',
  'texture_types.h',
  'vector_functions.h',
  'vector_types.h',
]
  headers += {name: ''}
endforeach

foreach name, what : {
  'cooperative_groups.h': 'cooperative groups are',
  'cooperative_groups/reduce.h': 'cooperative groups are',
  'cuda_bf16.h': 'bfloat16 is',
  'cuda_fp8.h': 'fp8 is',
  'cuda_pipeline.h': 'asynchronous copies are',
  'mma.h': 'tensor cores (wmma) are',
}
  headers += {name: f'#error @what@ not supported on the host device\n'}
endforeach

rows = ''
foreach name, text : headers
  rows += '{"' + name + '", R"cuh(' + text + ')cuh"},\n'
endforeach
prelude_source = configure_file(
  input: 'headers.cpp.in',
  output: 'headers.cpp',
  configuration: {'rows': rows, 'version': meson.project_version()},
)
