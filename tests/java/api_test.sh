#!/usr/bin/env bash
# Fails if the jar's public and protected members differ from api.txt. Once released, a line never goes.
# usage: api_test.sh JAR [--record]
set -euo pipefail
here=$(dirname "$0")

jar --list --file "$1" | sed -n 's|^\(dev/gangway/[^$]*\)\.class$|\1|p' | LC_ALL=C sort |
  xargs javap -protected -cp "$1" |
  awk '/^[^ }]/ { shown = /^public/ } shown && !/^}/' |
  sed -E 's/(dev\.gangway|java\.lang)\.//g; s/ \{$//; s/^( *)public /\1/' |
  python3 "$here/api_compare.py" "$here/api.txt" "${@:2}"
