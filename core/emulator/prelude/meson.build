# The headers that kernels can include, by name. The library embeds them.
fs = import('fs')
headers = {
  'assert.h': fs.read('assert.cuh'),
  'cooperative_groups.h': fs.read('groups.cuh'),
  'cooperative_groups/memcpy_async.h': '#include <cooperative_groups.h>\n',
  'cooperative_groups/reduce.h': '#include <cooperative_groups.h>\n',
  'cooperative_groups/scan.h': '#include <cooperative_groups.h>\n',
  'cuComplex.h': fs.read('complex.cuh'),
  'cuda.h': 'typedef unsigned long long CUdeviceptr, CUsurfObject, CUtexObject;\n#define CUDA_VERSION 12090\n',
  'cuda_fp16.h': fs.read('fp16.cuh'),
  'math_constants.h': fs.read('constants.cuh'),
}

# The prelude comes before every program.
prelude = '#pragma GCC system_header\n'
foreach part : [
  '../abi.hpp',
  'language.cuh',
  'checks.cuh',
  'types.cuh',
  'math.cuh',
  'intrinsics.cuh',
  'rounding.cuh',
  'packed.cuh',
  'threads.cuh',
  'variants.cuh',
  'images.cuh',
]
  headers += {'gangway' / fs.name(part): fs.read(part)}
  prelude += '#include <gangway/@0@>\n'.format(fs.name(part))
endforeach
headers += {'gangway_prelude.h': prelude}

# The prelude has what a kernel uses of these.
foreach name : '''
  builtin_types channel_descriptor common_functions crt/device_functions crt/host_defines crt/math_functions
  cuda_runtime cuda_runtime_api cuda_surface_types cuda_texture_types device_atomic_functions
  device_double_functions device_functions device_launch_parameters device_types driver_functions driver_types
  host_config host_defines math_functions sm_20_atomic_functions sm_20_intrinsics sm_30_intrinsics
  sm_32_atomic_functions sm_32_intrinsics sm_35_atomic_functions sm_35_intrinsics sm_60_atomic_functions
  sm_61_intrinsics surface_functions surface_indirect_functions surface_types texture_fetch_functions
  texture_indirect_functions texture_types vector_functions vector_types
'''.split()
  headers += {name + '.h': ''}
endforeach

# With no toolkit on the include path, the standard library stands in for the parts of libcu++ that mirror it.
foreach name : 'array cfloat climits cmath cstddef cstdint limits tuple type_traits utility'.split()
  headers += {
    'cuda/std' / name: f'''#pragma GCC system_header
      #if __has_include_next(<cuda/std/@name@>)
      #include_next <cuda/std/@name@>
      #else
      #include <@name@>
      namespace std {}
      namespace cuda::std { using namespace ::std; }
      #endif
    ''',
  }
endforeach

foreach name, what : {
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
