#!/usr/bin/env bash
# Compiles Java 17 into a jar. Meson's jar() cannot take sources whose names only SWIG knows.
# usage: compile.sh OUTPUT.jar INPUTS...
# An input is a javac option, a source file, a folder of them, a jar to compile against, or a library to carry.
set -euo pipefail
output=$1 work=$1.classes class_path=. sources=() folders=() options=()
shift
rm -rf "$work" && mkdir -p "$work"
for input in "$@"; do
  case $input in
    -*) options+=("$input") ;;
    *.jar) class_path+=:$input ;;
    *.so | *.so.*)
      # Under its soname, which is how the dynamic linker looks for it.
      name=$(basename "$input" | sed -E 's/(\.so\.[0-9]+).*/\1/')
      install -D "$input" "$work/META-INF/native/Linux-$(uname -m | sed s/x86_64/amd64/)/$name"
      ;;
    *)
      mapfile -d '' -O "${#sources[@]}" sources < <(find "$input" -name '*.java' -print0)
      mapfile -d '' -O "${#folders[@]}" folders < <(find "$input" -type d -print0)
      ;;
  esac
done
javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC --release 17 -encoding UTF-8 -g -Xlint:all,-path \
  "${options[@]}" -cp "$class_path" -d "$work" "${sources[@]}"
jar --create --file "$output" -C "$work" .
# Tells Ninja the sources, and their folders so that it notices a new one.
echo "built: ${sources[*]// /\\ } ${folders[*]// /\\ }" >"$output.d"
rm -rf "$work"
