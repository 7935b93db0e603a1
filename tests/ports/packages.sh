#!/usr/bin/env bash
# Uses the packages on a port, outside the checkout: the README's C# and Java samples; the demo in both, which must
# give this machine's bytes; and the native archive. GANGWAY_SCAN='FILE WxHxD' gives the demo a scan.
# usage: packages.sh PORT BUILD_DIR DIST_DIR CROSS_PREFIX, with the variables of `use_wine` or `use_qemu`
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
port=$1 build=$(realpath "$2") dist=$(realpath "$3") cross=$4
version=$(<"$root/VERSION")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "$port failed at line $LINENO: $BASH_COMMAND" >&2' ERR
read -ra scan <<<"${GANGWAY_SCAN:-}"
((${#scan[@]} == 0)) || scan[0]=$(realpath "${scan[0]}")
cd "$work"
unset GANGWAY_LIBRARY
export GANGWAY_DEVICE=${GANGWAY_DEVICE:-host}
native=$work/gangway-$version-$port

if [[ $port == win-x64 ]]; then
  exe=.exe system=Windows java=("$PORT_RUN" "$PORT_JAVA") dotnet=("$PORT_RUN") separator=';'
  python3 -m zipfile --extract "$dist/${native##*/}.zip" .
else
  exe='' system=Linux java=("$PORT_JAVA") dotnet=("$PORT_RUN" -L "${PORT_JAVA%/usr/*}") separator=:
  export DOTNET_EnableWriteXorExecute=0 # qemu does not notice code that changes through a second mapping.
  tar xf "$dist/${native##*/}.tar.gz"
fi

# prints TEXT COMMAND...: through a file, since Wine's server would keep a pipe open.
prints() {
  "${@:2}" >printed 2>&1 </dev/null && grep -qF -- "$1" printed && return
  cat printed >&2 && return 1
}

env -u GANGWAY_CXX "$build/examples/csharp/demo" "${scan[@]}" --out expected >/dev/null

# NuGet would serve an earlier Gangway of this version from the user's cache. The rest may come from there.
mkdir packages Sample Demo
find "${NUGET_PACKAGES:-$HOME/.nuget/packages}" -mindepth 1 -maxdepth 1 ! -name gangway -exec ln -s -t packages {} +
# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```csharp/,/^```$/{/^```$/q;/^```/!p}' "$root/README.md" >Sample/Sample.cs
cp "$root"/examples/csharp/*.cs "$root/examples/kernels/volume.cu" Demo
for program in Sample Demo; do
  cat >"$program/$program.csproj" <<XML
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net10.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <InvariantGlobalization>true</InvariantGlobalization>
    <NuGetAudit>false</NuGetAudit>
    <DisableTransitiveFrameworkReferenceDownloads>true</DisableTransitiveFrameworkReferenceDownloads>
  </PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Gangway" Version="$version" />
    <Using Include="ManagedCuda.NVRTC;Hybridizer.Runtime.CUDAImports" />
    <None Update="volume.cu" CopyToOutputDirectory="PreserveNewest" />
  </ItemGroup>
</Project>
XML
  NUGET_PACKAGES=$work/packages dotnet publish "$program" --runtime "$port" --self-contained --output "$program/out" \
    --verbosity quiet --disable-build-servers "-property:RestoreAdditionalProjectSources=$dist"
done
prints 9 "${dotnet[@]}" "Sample/out/Sample$exe"
[[ $(tr -d '\r' <printed) == 9 ]]
prints wrote "${dotnet[@]}" "Demo/out/Demo$exe" "${scan[@]}" --out from-csharp
diff -r expected from-csharp

cp "$dist/gangway-$version.jar" gangway.jar
cp "$root"/examples/java/*.java "$root/examples/kernels/volume.cu" .
javac --release 17 -cp gangway.jar -d classes QuickStart.java Demo.java Volumes.java
prints '[2.0, 4.0, 6.0]' "${java[@]}" -cp "gangway.jar${separator}classes" QuickStart
prints smooth "${java[@]}" -cp "gangway.jar${separator}classes" Demo "${scan[@]}" --out from-java
cmp {expected,from-java}/smoothed.raw

prints "Gangway $version" "$PORT_RUN" "$native/bin/gangway-info$exe"
export WINEPATH=$native/bin
cp -r "$root/tests/install/consumer" .
cmake -GNinja -S consumer -B consumer/out "-DCMAKE_SYSTEM_NAME=$system" "-DCMAKE_CXX_COMPILER=${cross}g++" \
  "-DCMAKE_PREFIX_PATH=$native" "-DCMAKE_EXE_LINKER_FLAGS=-static-libstdc++ -static-libgcc" >/dev/null
cmake --build consumer/out
prints "$version: 1 2 3" "$PORT_RUN" "consumer/out/consumer$exe"

if [[ $port == win-x64 ]]; then
  # Clang and LLD in Microsoft's modes, with no C library, as the nearest thing to MSVC.
  clang --no-default-config --target=x86_64-pc-windows-msvc -ffreestanding -Wall -Werror "-I$native/include" \
    -c "$root/tests/ports/msvc_client.c"
  lld-link /entry:start /subsystem:console /nodefaultlib msvc_client.o "$native/lib/gangway_native.lib" \
    "$("${cross}gcc" -print-file-name=libkernel32.a)"
  "$PORT_RUN" msvc_client.exe
fi
echo "$port: the packages work, and the demo gave $(sha256sum <expected/smoothed.raw | cut -c1-64)"
