csharp_upstream = custom_target(
  'csharp-upstream',
  input: 'Upstream.csproj',
  output: 'Upstream.dll',
  command: dotnet_build + '-property:Depfile=@DEPFILE@',
  depend_files: csharp_props,
  depfile: 'Upstream.d',
  build_by_default: true,
)
