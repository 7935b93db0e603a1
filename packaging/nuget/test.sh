#!/usr/bin/env bash
# Installs the package outside the checkout, and runs the demo's job from it in a clean environment:
# under `dotnet run`, as one file with the .NET 8 runtime inside, and compiled by NativeAOT.
# usage: test.sh BUILD_DIR
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(realpath "$1")
version=$(<"$root/VERSION")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$root/packaging/nuget/package.sh" "$build" "$work/dist"

# NuGet would serve an earlier Gangway of this version from the user's cache. So this run has a
# cache of its own, and takes the other packages from the user's where it can.
cached=${NUGET_PACKAGES:-$HOME/.nuget/packages}
mkdir "$work/app" "$work/packages"
for package in "$cached"/{microsoft.,runtime.,managedcuda-}*; do
  [[ ! -d $package ]] || ln -s "$package" "$work/packages/"
done
export NUGET_PACKAGES=$work/packages

cd "$work/app"
cp "$root"/examples/csharp/*.cs "$root/packaging/nuget/StructArguments.cs" "$root/examples/kernels/volume.cu" .
cat >App.csproj <<XML
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework Condition="'\$(Net)' == ''">net10.0</TargetFramework>
    <TargetFramework Condition="'\$(Net)' != ''">net\$(Net)</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <InvariantGlobalization>true</InvariantGlobalization>
    <NuGetAudit>false</NuGetAudit>
    <TrimmerSingleWarn>false</TrimmerSingleWarn>
  </PropertyGroup>
  <ItemGroup>
    <None Update="volume.cu" CopyToOutputDirectory="PreserveNewest" />
  </ItemGroup>
</Project>
XML

# The README's two commands, but with a nuget.config beside the project in place of the user's. The source must
# be remembered: `dotnet add package --source` serves once, and the next restore into an empty cache fails.
echo '<configuration />' >nuget.config
dotnet nuget add source "$work/dist" --name gangway --configfile nuget.config
dotnet add package Gangway --version "$version"
rm -r obj "$NUGET_PACKAGES/gangway"

clean() {
  env -i PATH="$PATH" HOME="$work" XDG_CACHE_HOME="$work/cache" DOTNET_ROOT="${DOTNET_ROOT:-}" \
    GANGWAY_DEVICE="${GANGWAY_DEVICE:-host}" "$@"
}
quiet=(--verbosity quiet --disable-build-servers -warnaserror)

clean "$build/examples/csharp/demo" --out "$work/expected"

dotnet build "${quiet[@]}"
clean DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
  dotnet run --no-build -- --out "$work/run"
diff -r "$work/expected" "$work/run"

dotnet publish "${quiet[@]}" --output "$work/single" --runtime linux-x64 --self-contained \
  -property:Net=8.0 -property:PublishSingleFile=true -property:IncludeNativeLibrariesForSelfExtract=true
[[ ! -e $work/single/libgangway.so ]]
clean "$work/single/App" --out "$work/single-out"
diff -r "$work/expected" "$work/single-out"

dotnet publish "${quiet[@]}" --output "$work/aot" --runtime linux-x64 -property:PublishAot=true
clean GANGWAY_LEAKS=1 "$work/aot/App" --out "$work/aot-out" 2>&1 | tee "$work/aot.log"
if grep leak "$work/aot.log"; then exit 1; fi
diff -r "$work/expected" "$work/aot-out"

"$root/packaging/companions/test.sh" "$build" "$work/dist"
