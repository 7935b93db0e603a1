#!/usr/bin/env bash
# Writes the jar, with its pom, sources and Javadoc. It carries the native libraries of each build.
# usage: package.sh BUILD_DIR DIST_DIR [CROSS_BUILD_DIR...]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
built=$(realpath "$1")/bindings/java
version=$(<"$root/VERSION")
mkdir -p "$2"
stem=$(realpath "$2")/gangway-$version
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for each in "${@:3}"; do "$root/bindings/java/carry.sh" "$work/extra" "$each"; done
cd "$work"

sed "s/@VERSION@/$version/" "$root/packaging/maven/pom.xml.in" >"$stem.pom"
# With the pom inside it, Maven's install-file needs the jar alone.
install -D -m 644 "$stem.pom" extra/META-INF/maven/dev.gangway/gangway/pom.xml
install -m 644 "$root/LICENSE" extra/META-INF/LICENSE
cp "$built/gangway.jar" "$stem.jar"
jar --update --file "$stem.jar" --module-version "$version" -C extra .

mkdir sources
cp -r "$root/bindings/java/src/." "$built/generated/." sources
jar --create --file "$stem-sources.jar" -C sources .

javadoc -J-XX:TieredStopAtLevel=1 -quiet -Werror -Xdoclint:all,-missing -notimestamp -encoding UTF-8 --release 17 \
  -sourcepath sources -d docs dev.gangway
jar --create --file "$stem-javadoc.jar" -C docs .
