#!/usr/bin/env bash
# Writes Gangway.VERSION.nupkg, for net8.0 and net10.0, with the native library inside.
# usage: package.sh BUILD_DIR DIST_DIR
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(realpath "${1:?usage: package.sh BUILD_DIR DIST_DIR}")
dist=$(realpath -m "${2:?usage: package.sh BUILD_DIR DIST_DIR}")
work=$build/dotnet-pack

install -D --strip "$build/capi/libgangway.so" "$work/libgangway.so"
dotnet pack "$root/bindings/csharp/Gangway.csproj" --output "$dist" --artifacts-path "$work" \
  --verbosity quiet -warnaserror --disable-build-servers -property:Packing=true \
  "-property:GangwayBuild=$build/bindings/csharp" "-property:NativeLibrary=$work/libgangway.so"
