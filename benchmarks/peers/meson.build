benchmark_targets += custom_target(
  'peers-benchmark',
  input: 'Peers.csproj',
  output: 'Peers.dll',
  command: dotnet_build,
  depend_files: csharp_benchmark_shared + files('IlgpuPeer.cs', 'Program.cs'),
)
