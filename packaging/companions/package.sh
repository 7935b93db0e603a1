#!/usr/bin/env bash
# Writes Gangway.Companions.VERSION.nupkg.
# usage: package.sh BUILD_DIR DIST_DIR
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(realpath "${1:?usage: package.sh BUILD_DIR DIST_DIR}")
dist=$(realpath -m "${2:?usage: package.sh BUILD_DIR DIST_DIR}")

dotnet pack "$here/Gangway.Companions.nuspec" --output "$dist" --verbosity quiet \
  --property "version=$(<"$here/../../VERSION")" --property "forwarders=$build/tests/csharp/companions"
