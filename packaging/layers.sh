#!/usr/bin/env bash
# Checks that core's folders include each other one way only.
set -euo pipefail
cd "$(dirname "$0")/../core"

# From the bottom up. A folder may include only itself and those before it.
layers=(support platform services device emulator host cuda runtime memory transfer launch graph exchange opengl)

status=0
for folder in */; do
  [[ " ${layers[*]} " == *" ${folder%/} "* ]] && continue
  echo "core/$folder has no place among the layers in packaging/layers.sh" >&2
  status=1
done

allowed=
for layer in "${layers[@]}"; do
  allowed+=${allowed:+|}$layer
  if grep -rnP "#include \"(?!($allowed)/)[^\"]*/" "$layer" >&2; then
    echo "core/$layer may include only ${allowed//|/, }" >&2
    status=1
  fi
done
exit "$status"
