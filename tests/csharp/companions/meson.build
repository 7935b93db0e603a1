csharp_forwarder_writer = custom_target(
  input: '../../../packaging/companions/Forwarders.csproj',
  output: 'Forwarders.dll',
  command: dotnet_build,
  depend_files: csharp_props + files('../../../packaging/companions/Forwarders.cs'),
)

csharp_forwarders = custom_target(
  output: ['ManagedCuda.dll', 'NVRTC.dll'],
  command: [dotnet, csharp_forwarder_writer, csharp_library, '@OUTDIR@'],
)

csharp_companions = custom_target(
  'csharp-companions',
  input: 'Companions.csproj',
  output: 'Companions.dll',
  command: dotnet_build,
  depends: [csharp_library, csharp_forwarders],
  depend_files: csharp_props + files('Program.cs', '../../../packaging/companions/Gangway.Companions.targets'),
  build_by_default: true,
)
