csharp_upstream = custom_target(
  'csharp-upstream',
  input: 'Upstream.csproj',
  output: 'Upstream.dll',
  command: dotnet_build,
  depend_files: csharp_props + files('Client.cs', 'Program.cs'),
  build_by_default: true,
)
