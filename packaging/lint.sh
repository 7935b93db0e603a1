#!/usr/bin/env bash
# Runs every formatter's check and linter over a built tree, with warnings as errors.
set -euo pipefail
build=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

tracked() { git ls-files -z -- "$@" ':!tests/abi/frozen'; }

tracked '*.c' '*.h' '*.cpp' '*.hpp' '*.cu' '*.cuh' | xargs -0 clang-format --dry-run --Werror
tracked '*.sh' dev .ci/run tools/gangway-spark-gpus | xargs -0 shellcheck --external-sources
tracked '*.py' | xargs -0 ruff check --no-cache
tracked '*.py' | xargs -0 ruff format --no-cache --check
tracked '*.py' ':!tests' | xargs -0 mypy --strict --cache-dir "$build/mypy"
packaging/layers.sh
bindings/java/lint.sh
bindings/csharp/lint.sh "$build"

# Every unit that the build compiles, but SWIG's output and the frozen client. Left to itself, clang-tidy
# would read the system's standard library rather than the compiler's.
sysroot=$(c++ -print-sysroot)
toolchain=$(dirname "$(dirname "$(command -v c++)")")
tidy=(clang-tidy --quiet -p . --config-file "$PWD/.clang-tidy" "--extra-arg=--gcc-toolchain=$toolchain"
  "--extra-arg=--target=$(c++ -dumpmachine)" "--extra-arg=--sysroot=${sysroot:-/}" "--extra-arg=-isystem$toolchain/include")
python3 -c 'import json, sys; [print(unit["file"]) for unit in json.load(sys.stdin)]' <"$build/compile_commands.json" |
  grep -vE '^bindings/|abi/frozen' | sort -u | (cd "$build" && xargs -d '\n' -n 1 -P "$(nproc)" "${tidy[@]}")
echo "lint: clean"
