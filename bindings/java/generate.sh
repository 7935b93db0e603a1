#!/usr/bin/env bash
# Runs SWIG into an empty folder, so that no class outlives its declaration.
# usage: generate.sh FOLDER SWIG [ARGUMENTS...]
set -euo pipefail
folder=$1 swig=$2
rm -rf "$folder" && mkdir -p "$folder/dev/gangway"
exec "$swig" -c++ -java -doxygen -Werror -package dev.gangway -outdir "$folder/dev/gangway" "${@:3}"
