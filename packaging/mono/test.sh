#!/usr/bin/env bash
# Builds three net48 programs from the package, outside the checkout, and runs them on Mono: the README's
# sample in C# 7.3; the demo, which must give .NET's bytes; and most of the C# suite.
# The package is DIST_DIR's, or else is made here. GANGWAY_SCAN='FILE WxHxD' gives the demo a scan.
# usage: test.sh BUILD_DIR [DIST_DIR]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(realpath "${1:?usage: test.sh BUILD_DIR [DIST_DIR]}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
dist=$(realpath "${2:-$scratch/dist}")

# shellcheck source=packaging/tools.sh
source "$root/packaging/tools.sh"
mono=$(conda_environment "$root/packaging/mono/environment.yml")/bin/mono
(($# > 1)) || "$root/packaging/nuget/package.sh" "$build" "$dist"

# NuGet would serve an earlier Gangway of this version from the user's cache. The rest may come from there.
mkdir "$scratch/packages"
find "${NUGET_PACKAGES:-$HOME/.nuget/packages}" -mindepth 1 -maxdepth 1 ! -name gangway \
  -exec ln -s -t "$scratch/packages" {} +
cp -r "$root/packaging/mono" "$scratch/source"
NUGET_PACKAGES=$scratch/packages dotnet build "$scratch/source/Mono.slnx" --configuration Release \
  --artifacts-path "$scratch/out" --verbosity quiet --disable-build-servers -warnaserror "-property:Checkout=$root" \
  "-property:GangwayVersion=$(<"$root/VERSION")" "-property:RestoreAdditionalProjectSources=$dist"

unset GANGWAY_LIBRARY
export GANGWAY_DEVICE=${GANGWAY_DEVICE:-host}
# Mono can hang at exit, and then ignores gentler signals.
on_mono() { timeout --signal KILL 100 "$mono" "$scratch/out/bin/$1/release/$1.exe" "${@:2}"; }

on_mono Sample | diff - <(printf '9\n81\n')

read -ra scan <<<"${GANGWAY_SCAN:-}"
"$build/examples/csharp/demo" "${scan[@]}" --out "$scratch/expected"
on_mono Demo "${scan[@]}" --out "$scratch/found"
diff -r "$scratch/expected" "$scratch/found"

# Mono takes a stale word on any thread's stack for a reference, so no one object is sure to be finalized.
on_mono Suite -noColor -trait- Needs=precise-collector
