#!/usr/bin/env bash
# Fails if the jar's public and protected members differ from api.txt. Once released, a line never goes.
# usage: api_test.sh JAR [--record]
set -euo pipefail
frozen=$(dirname "$0")/api.txt

list_api() {
  jar --list --file "$1" | sed -n 's|^\(dev/gangway/[^$]*\)\.class$|\1|p' | LC_ALL=C sort |
    xargs javap -protected -cp "$1" |
    awk '/^[^ }]/ { shown = /^public/ } shown && !/^}/' |
    sed -E 's/(dev\.gangway|java\.lang)\.//g; s/ \{$//; s/^( *)public /\1/'
}

if [[ ${2:-} == --record ]]; then
  list_api "$1" >"$frozen"
elif ! list_api "$1" | diff --unified "$frozen" -; then
  echo "The Java API changed. If it only grew, run: $0 $1 --record" >&2
  exit 1
fi
