#!/usr/bin/env bash
# Builds the companions' client as a user does, from packages, with ManagedCuda's own among them, and runs what
# needs no GPU. DIST_DIR must hold Gangway's package, and NUGET_PACKAGES no earlier build of either.
# usage: test.sh BUILD_DIR DIST_DIR
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
dist=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$root/packaging/companions/package.sh" "$1" "$dist"

cp "$root/tests/csharp/companions/Program.cs" "$work"
cat >"$work/App.csproj" <<XML
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net10.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <InvariantGlobalization>true</InvariantGlobalization>
    <NuGetAudit>false</NuGetAudit>
    <NoWarn>NU1701</NoWarn>
    <RestoreAdditionalProjectSources>$dist</RestoreAdditionalProjectSources>
  </PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Gangway.Companions" Version="$(<"$root/VERSION")" />
    <PackageReference Include="ManagedCuda-CUBLAS" Version="8.0.22" />
    <PackageReference Include="ManagedCuda-CURAND" Version="8.0.22" />
  </ItemGroup>
</Project>
XML
dotnet build "$work" --output "$work/out" --verbosity quiet --disable-build-servers -warnaserror
dotnet "$work/out/App.dll" bind
