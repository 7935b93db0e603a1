#!/usr/bin/env bash
# Adds functions to a copy of the C headers. Plain ones must reach Java with no other change, and the rest
# must fail the build.
# usage: generator_test.sh LIBGANGWAY SWIG
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
library=$(realpath "$1") swig=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$work"

# Generates the binding with the declarations on standard input added to stream.h.
generate() {
  rm -rf include && cp -r "$root/capi/include" include
  sed -i '/^GW_BEGIN_DECLS/r /dev/stdin' include/gangway/stream.h
  "$root/bindings/java/generate.sh" "$work/generated" include "$swig" \
    "-DGANGWAY_VERSION=\"$(<"$root/VERSION")\"" -o wrap.cpp
}

for parameters in 'uint64_t* first, uint64_t* second' 'const double* values' 'uint16_t small' \
  'uint16_t* small' 'void* context' 'char* text' 'gw_log_callback callback' 'float corners[4]'; do
  if generate <<<"GW_API gw_status gw_stream_odd(gw_stream stream, $parameters);" 2>errors; then
    echo "accepted: $parameters" >&2 && exit 1
  fi
  grep -q 'Java cannot map' errors
done

generate <<'END'
/** The launches that wait, if `min_size` < 5. */
GW_API gw_status gw_stream_get_depth(gw_stream stream, uint64_t min_size, uint32_t* depth);
/** The load. */
GW_API gw_status gw_stream_get_load(gw_stream stream, double* load);
/** 1 if both are one stream, else 0. */
GW_API gw_status gw_stream_is_same(gw_stream stream, gw_stream other, int32_t* same);
/** The answer. */
GW_API gw_status gw_library_get_answer(int64_t* answer);
END
grep -qF 'The launches that wait, if {@code minSize} &lt; 5.' generated/dev/gangway/StreamHandle.java

cat >added.cpp <<'END'
#include <gangway/gangway.h>
gw_status gw_stream_get_depth(gw_stream, uint64_t size, uint32_t* depth) { return *depth = size + 1, GW_OK; }
gw_status gw_stream_get_load(gw_stream stream, double* load) { return *load = 0.25, gw_stream_wait(stream); }
gw_status gw_stream_is_same(gw_stream one, gw_stream other, int32_t* same) { return *same = one == other, GW_OK; }
gw_status gw_library_get_answer(int64_t* answer) { return *answer = -42, GW_OK; }
END
cat >User.java <<'END'
class User {
  public static void main(String[] args) {
    var stream = new dev.gangway.CudaStream();
    int depth = stream.getDepth(2);
    System.out.print(depth + " " + stream.getLoad() + " " + stream.isSame(stream));
    System.out.print(" " + dev.gangway.Gangway.getAnswer());
    stream.close();
    try {
      stream.getLoad();
    } catch (IllegalStateException closed) {
      System.out.print(" closed");
    }
  }
}
END
jdk=$(dirname "$(dirname "$(realpath "$(command -v javac)")")")
c++ -std=c++20 -shared -fPIC -Iinclude "-I$root/bindings/java" "-I$jdk/include" "-I$jdk/include/linux" \
  wrap.cpp added.cpp "$root"/bindings/java/jni/*.cpp "$library" "-Wl,-rpath,$(dirname "$library")" -o libgangway_jni.so
"$root/bindings/java/compile.sh" gangway.jar "$root/bindings/java/src" generated
[[ $(java -cp gangway.jar "-Ddev.gangway.library.path=$work" User.java) == '3 0.25 true -42 closed' ]]
