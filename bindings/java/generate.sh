#!/usr/bin/env bash
# Generates the Java sources and the JNI wrapper. The folder starts empty, so that no class outlives its
# declaration.
# usage: generate.sh FOLDER INCLUDE_DIR SWIG [ARGUMENTS...]
set -euo pipefail
here=$(dirname "$0") folder=$1 include=$2 swig=$3
sources=$folder/dev/gangway
rm -rf "$folder" && mkdir -p "$sources"
python3 "$here/families.py" "$sources"
python3 "$here/methods.py" "$include"/gangway/*.h "$here/jni/helpers.hpp" >"$(dirname "$folder")/java_methods.i"
exec "$swig" -c++ -java -doxygen -Werror -package dev.gangway -outdir "$sources" \
  "-I$include" "-I$(dirname "$folder")" "${@:4}" "$here/../swig/java.i"
