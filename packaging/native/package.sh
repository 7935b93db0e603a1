#!/usr/bin/env bash
# usage: package.sh BUILD_DIR DIST_DIR
# Packs what `meson install` installs as DIST_DIR/gangway-VERSION-PLATFORM.tar.gz, or .zip for Windows.
set -euo pipefail
build=${1:?usage: package.sh BUILD_DIR DIST_DIR} dist=${2:?usage: package.sh BUILD_DIR DIST_DIR}
name=gangway-$(<"$(dirname "$0")/../../VERSION")-$(<"$build/packaging/native/platform")

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
meson install -C "$build" --no-rebuild --quiet --strip --destdir "$stage/root"
prefix=$(meson introspect "$build" --buildoptions |
  python3 -c 'import json, sys; print(next(o["value"] for o in json.load(sys.stdin) if o["name"] == "prefix"))')
mv "$stage/root$prefix" "$stage/$name"

mkdir -p "$dist"
if [[ $name == *-win-* ]]; then
  # Both Microsoft's linker and MinGW's read an import library in Microsoft's format.
  rm "$stage/$name"/lib/*.dll.a
  { echo EXPORTS && llvm-readobj --coff-exports "$stage/$name/bin/gangway_native.dll" | sed -n 's/^ *Name: //p'; } >"$stage/def"
  llvm-dlltool -m i386:x86-64 -D gangway_native.dll -d "$stage/def" -l "$stage/$name/lib/gangway_native.lib"
  python3 -m zipfile --create "$stage/archive" "$stage/$name"
  mv "$stage/archive" "$dist/$name.zip"
else
  tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner --mode=go+rX -cz "$name" >"$stage/archive"
  mv "$stage/archive" "$dist/$name.tar.gz"
fi
