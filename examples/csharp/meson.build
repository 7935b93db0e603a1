if not csharp_enabled
  subdir_done()
endif

csharp_demo = custom_target(
  'csharp-demo',
  input: 'Demo.csproj',
  output: 'Demo.dll',
  command: dotnet_build,
  depends: csharp_library,
  depend_files: csharp_props + files('../kernels/volume.cu', 'Demo.cs', 'Volume.cs'),
  build_by_default: true,
)
alias_target('demo-csharp', csharp_demo, libgangway)
configure_file(input: 'demo.sh', output: 'demo', copy: true)

subdir('cublas')
