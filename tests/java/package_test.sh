#!/usr/bin/env bash
# Packages the jar outside the checkout, and builds and runs the demo from it in a clean environment.
# usage: package_test.sh BUILD_DIR
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(realpath "$1")
version=$(<"$root/VERSION")
work=$(mktemp -d -t 'gangway package.XXXXXX')
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
"$root/packaging/maven/package.sh" "$build" "$work/dist"
cd "$work"
stem=dist/gangway-$version

grep -q "<version>$version</version>" "$stem.pom"
[[ $(jar --describe-module --file "$stem.jar") == "dev.gangway@$version "* ]]
[[ $(jar --list --file "$stem-sources.jar") == *dev/gangway/FloatZeroCopyResidentArray.java* ]]
[[ $(jar --list --file "$stem-javadoc.jar") == *dev/gangway/CudaArray3D.html* ]]

jar --extract --file "$stem.jar" META-INF/native
jni=META-INF/native/Linux-amd64/libgangway_jni.so
[[ $(readelf --dynamic "$jni" | grep PATH) == *"[\$ORIGIN]" ]]
[[ $(readelf --dynamic "$jni") != *libstdc++* ]]
[[ $(grep -c -a -F "$root" "$jni") == 0 ]]
newest_glibc=$(readelf --version-info "$jni" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
printf '%s\n' "$newest_glibc" GLIBC_2.28 | sort -V --check

cp "$root"/examples/java/{Demo,Volumes}.java "$root/examples/kernels/volume.cu" .
javac -cp "$stem.jar" -d classes Demo.java Volumes.java
printf '\033\0\0' >three.raw
# The host device needs a C++ compiler, so PATH stays.
env -i PATH="$PATH" HOME="$work" java -p "$stem.jar" --add-modules dev.gangway -cp classes Demo three.raw 3x1x1
printf '\022\011\0' | cmp - out/smoothed.raw
