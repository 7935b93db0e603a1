#!/usr/bin/env bash
# Copies a DLL, with the mark by which Wine knows its own.
# usage: builtin.sh INPUT OUTPUT
set -euo pipefail
{ head -c 64 "$1" && printf 'Wine builtin DLL' && head -c 16 /dev/zero && tail -c +97 "$1"; } >"$2"
