# The binding for .NET Standard 2.0. Only lint and the tests on Mono need it.
csharp_netstandard = custom_target(
  input: '../Gangway.csproj',
  output: 'Gangway.dll',
  command: dotnet_build + [
    '-property:Framework=netstandard2.0',
    '-property:ArtifactsProjectName=Gangway.netstandard',
    '-property:Depfile=@DEPFILE@',
  ],
  depends: csharp_generated,
  depend_files: csharp_inputs,
  depfile: 'Gangway.d',
)
alias_target('csharp-netstandard', csharp_netstandard)
