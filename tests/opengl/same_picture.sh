#!/usr/bin/env bash
# same_picture.sh FRAME RENDER KERNELS: the picture that goes through OpenGL is the one that does not.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if ! output=$("$1" "$3" "$work/frame.bmp" 2>&1); then
  echo "$output"
  [[ -z ${GANGWAY_TEST_NEEDS_OPENGL:-} && $output == *"no OpenGL context"* ]] && exit 77
  exit 1
fi
"$2" "$3" "$work/render.bmp"
cmp "$work/frame.bmp" "$work/render.bmp"
