if not csharp_enabled
  subdir_done()
endif

subdir('companions')
subdir('upstream')

csharp_other_version = shared_module('other_version', 'other_version.c', include_directories: public_include)

csharp_tests = custom_target(
  'csharp-tests',
  input: 'Tests.csproj',
  output: 'Tests.dll',
  command: dotnet_build + '-property:Depfile=@DEPFILE@',
  depends: csharp_library,
  depend_files: csharp_props + files('kernels.cu'),
  depfile: 'Tests.d',
  build_by_default: true,
)

test(
  'csharp',
  dotnet,
  args: [csharp_tests, '-trait-', 'Needs=toolchain'],
  env: csharp_env + {
    'COMPANIONS_CLIENT': csharp_companions.full_path(),
    'CUBLAS_EXAMPLE': csharp_cublas.full_path(),
    'DEMO': csharp_demo.full_path(),
    # With Meson's own value, malloc writes to each gibibyte that the tests only reserve.
    'MALLOC_PERTURB_': '0',
    'OTHER_VERSION': csharp_other_version.full_path(),
    'TEST_CASES': shared_cases,
    'UPSTREAM_CLIENT': csharp_upstream.full_path(),
  },
  depends: [libgangway, csharp_companions, csharp_cublas, csharp_demo, csharp_other_version, csharp_upstream],
  suite: 'csharp',
  timeout: 600,
)

test(
  'csharp-sources',
  dotnet,
  args: [csharp_tests, '-trait', 'Needs=toolchain'],
  env: csharp_env + {
    'BINDING': meson.project_source_root() / 'bindings/csharp',
    'BINDING_BUILD': meson.project_build_root() / 'bindings/csharp',
    'GUIDE': meson.project_source_root() / 'docs/managedcuda.md',
    'HEADERS': csharp_headers,
    'SWIG': csharp_swig.full_path(),
    'TEST_CASES': shared_cases,
    'UPSTREAM_CLIENT': csharp_upstream.full_path(),
  },
  depends: [libgangway, csharp_upstream],
  suite: 'toolchain',
  timeout: 300,
)

test(
  'csharp-package',
  files('../../packaging/nuget/test.sh'),
  args: meson.project_build_root(),
  depends: [libgangway, csharp_demo, csharp_forwarders],
  suite: 'toolchain',
  timeout: 900,
)
