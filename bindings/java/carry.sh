#!/usr/bin/env bash
# Copies a cross build's libraries to where NativeLibrary.java looks for them in the jar.
# usage: carry.sh JAR_CONTENT_DIR CROSS_BUILD_DIR
set -euo pipefail
case $(<"$2/packaging/native/platform") in
  win-x64) folder=Windows-amd64 files=(capi/gangway_native.dll bindings/java/gangway_jni.dll) ;;
  linux-arm64) folder=Linux-aarch64 files=(capi/libgangway.so.0 bindings/java/libgangway_jni.so) ;;
esac
install -D -t "$1/META-INF/native/$folder" "${files[@]/#/$2/}"
"$(<"$2/packaging/native/strip")" "$1/META-INF/native/$folder"/*
