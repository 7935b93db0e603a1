#!/usr/bin/env bash
# Builds the library with Clang's coverage and sanitizers, and gives each fuzzer a short seeded run.
# Arguments go to libFuzzer, for a longer one: -seed=0 -runs=-1 -max_total_time=600
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$root/build-fuzz
checks=("-fsanitize=address,undefined" -fno-sanitize-recover=all -gline-tables-only)

[[ -f $build/build.ninja ]] ||
  CC=clang CXX=clang++ meson setup "$build" "$root" --buildtype=plain -Dauto_features=disabled \
    -Demulator=enabled -Dcpp_args="${checks[*]} -fsanitize=fuzzer-no-link" \
    -Dcpp_link_args="${checks[*]}" >/dev/null
ninja -j "$(nproc)" -C "$build" --quiet capi/libgangway_static.a

# fuzz NAME RUNS [SEED FOLDERS AND OPTIONS...]
fuzz() {
  local program=$build/fuzz-$1
  clang++ -std=c++20 "${checks[@]}" -fsanitize=fuzzer -I"$root/core" -I"$root/capi/include" \
    "$root/tests/fuzz/$1.cpp" "$build/capi/libgangway_static.a" -o "$program"
  rm -rf "$program-corpus" && mkdir "$program-corpus"
  if ! GANGWAY_DEVICE=host "$program" "$program-corpus" -seed=1 -runs="$2" -timeout=20 \
    -artifact_prefix="$program-" "${@:3}" 2>"$program.log"; then
    tail -n 100 "$program.log" >&2
    return 1
  fi
  echo "fuzz: $1 passed, and found $(find "$program-corpus" -type f | wc -l) inputs that reach new code"
}

fuzz npy 5000 "$root/tests/exchange/data" -max_len=512 "$@" &
fuzz calls 3000 -max_len=1024 -len_control=0 "$@"
wait $!
