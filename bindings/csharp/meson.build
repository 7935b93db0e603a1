dotnet = find_program('dotnet', required: get_option('csharp'))
csharp_swig = find_program('swig', version: '>=4.5', required: get_option('csharp'))
csharp_enabled = dotnet.found() and csharp_swig.found()
summary('C#', csharp_enabled, bool_yn: true)
if not csharp_enabled
  subdir_done()
endif

csharp_configured = [
  configure_file(input: 'Build.cs.in', output: 'Build.g.cs', configuration: {'VERSION': meson.project_version()}),
]
foreach suffix : ['double_zerocopy', 'double', 'float', 'int']
  csharp_configured += configure_file(
    input: 'Hybridizer/AlignedStorage.cs.in',
    output: f'alignedstorage_@suffix@.g.cs',
    configuration: {'NAME': f'alignedstorage_@suffix@', 'T': suffix.split('_')[0]},
  )
endforeach
csharp_headers = meson.project_source_root() / 'capi/include'
csharp_generated = [
  custom_target(
    output: 'Native.g.cs',
    input: '../swig/csharp.py',
    command: [find_program('python3'), '@INPUT@', csharp_swig, csharp_headers, '@OUTPUT@'],
    depend_files: [swig_api, public_headers] + files(
      '../swig/csharp.i',
      '../swig/csharp_handles.i',
      '../swig/csharp_members.i',
      '../swig/csharp_types.i',
    ),
  ),
]
foreach script, name : {'vector_types': 'VectorTypes', 'arithmetic': 'Arithmetic', 'raw_calls': 'RawCalls'}
  csharp_generated += custom_target(
    output: f'@name@.g.cs',
    input: f'@script@.py',
    command: [find_program('python3'), '@INPUT@', '@OUTPUT@'],
  )
endforeach

# Builds the project that is a target's input into the target's folder. Such a target names its
# sources in depend_files or a depfile, and one that imports client.props has `depends: csharp_library`.
dotnet_build = [
  dotnet, 'build', '@INPUT@', '--output', '@OUTDIR@', '--configuration', 'Release', '--verbosity', 'quiet',
  '--disable-build-servers', '--artifacts-path', meson.project_build_root() / 'dotnet',
  '-property:GangwayBuild=' + meson.current_build_dir(),
  '-property:TreatWarningsAsErrors=' + get_option('werror').to_string(),
]
csharp_props = files('client.props', 'common.props')
csharp_inputs = csharp_props + csharp_configured + files('padding_only.py')

csharp_library = custom_target(
  'csharp-library',
  input: 'Gangway.csproj',
  output: 'Gangway.dll',
  command: dotnet_build + '-property:Depfile=@DEPFILE@',
  depends: csharp_generated,
  depend_files: csharp_inputs,
  depfile: 'Gangway.d',
  build_by_default: true,
)

subdir('Polyfills')

# What a program in the build tree needs to find the native library.
csharp_env = {'GANGWAY_LIBRARY': libgangway.full_path()}
