#!/usr/bin/env bash
# Checks all C#: formatting, the analyzers, nullable references, the frozen API, and that the binding
# compiles for .NET Standard. Warnings are errors.
# A new public member goes into PublicAPI.Unshipped.txt, in the words of error RS0016.
# usage: lint.sh BUILD_DIR
set -euo pipefail
build=$(realpath "${1:?usage: lint.sh BUILD_DIR}")
cd "$(dirname "$0")/../.."
# Without its slash, dotnet format skips a folder.
folders=(benchmarks/ bindings/csharp/ examples/csharp/ packaging/companions/ packaging/mono/ packaging/nuget/ tests/csharp/)

dotnet format whitespace --folder --verify-no-changes --include "${folders[@]}"
if grep -rnE --include='*.cs' '^.{111}' "${folders[@]}"; then
  echo "lint: these lines are over 110 columns" >&2
  exit 1
fi

dotnet build bindings/csharp/Gangway.slnx --verbosity quiet -warnaserror --disable-build-servers \
  --artifacts-path "$build/dotnet-lint" -property:RunAnalyzers=true \
  "-property:GangwayBuild=$build/bindings/csharp"

ninja -C "$build" --quiet csharp-netstandard
