csharp_cublas = custom_target(
  'csharp-cublas',
  input: 'Cublas.csproj',
  output: 'Cublas.dll',
  command: dotnet_build,
  depends: csharp_library,
  depend_files: csharp_props + files('Cublas.cs'),
  build_by_default: true,
)
