#!/usr/bin/env bash
# Writes Gangway.VERSION.nupkg, with the native library of each build inside.
# usage: package.sh BUILD_DIR DIST_DIR [CROSS_BUILD_DIR...]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(realpath "${1:?usage: package.sh BUILD_DIR DIST_DIR}")
dist=$(realpath -m "${2:?usage: package.sh BUILD_DIR DIST_DIR}")
work=$build/dotnet-pack

rm -rf "$work/native"
for each in "$build" "${@:3}"; do
  platform=$(<"$each/packaging/native/platform")
  file=libgangway.so
  [[ $platform != win-* ]] || file=gangway_native.dll
  install -D "$each/capi/$file" "$work/native/$platform/$file"
  "$(<"$each/packaging/native/strip")" "$work/native/$platform/$file"
done
dotnet pack "$root/bindings/csharp/Gangway.csproj" --output "$dist" --artifacts-path "$work" \
  --verbosity quiet -warnaserror --disable-build-servers -property:Packing=true \
  "-property:GangwayBuild=$build/bindings/csharp" "-property:NativeLibraries=$work/native"
