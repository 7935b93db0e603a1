csharp_benchmark_shared = csharp_props + files('Mirrored.cs', 'Work.cs')
benchmark_targets += custom_target(
  'csharp-benchmark',
  input: 'Benchmark.csproj',
  output: 'Benchmark.dll',
  command: dotnet_build,
  depends: csharp_library,
  depend_files: csharp_benchmark_shared + files('Program.cs', 'Residents.cs'),
)
