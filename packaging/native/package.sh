#!/usr/bin/env bash
# usage: package.sh BUILD_DIR DIST_DIR
# Packs what `meson install` installs as DIST_DIR/gangway-VERSION-linux-x64.tar.gz.
set -euo pipefail
build=${1:?usage: package.sh BUILD_DIR DIST_DIR} dist=${2:?usage: package.sh BUILD_DIR DIST_DIR}
name=gangway-$(<"$(dirname "$0")/../../VERSION")-linux-x64

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
meson install -C "$build" --no-rebuild --quiet --strip --destdir "$stage/root"
prefix=$(meson introspect "$build" --buildoptions |
  python3 -c 'import json, sys; print(next(o["value"] for o in json.load(sys.stdin) if o["name"] == "prefix"))')
mv "$stage/root$prefix" "$stage/$name"

mkdir -p "$dist"
tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner --mode=go+rX -cz "$name" >"$stage/archive"
mv "$stage/archive" "$dist/$name.tar.gz"
