#!/usr/bin/env bash
# Checks the format and style of the Java sources. javac -Xlint runs in the build, with -Werror under ./dev.
# usage: lint.sh BUILD_DIR
set -euo pipefail
generated=$(realpath "$1")/bindings/java/generated
cd "$(dirname "$0")/../.."
# conda's launchers find their jars through this.
CONDA_PREFIX=$(dirname "$(dirname "$(command -v checkstyle)")")
export CONDA_PREFIX JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=1

mapfile -d '' sources < <(find benchmarks/java bindings/java examples/java tests/java -name '*.java' ! -name module-info.java -print0)
google-java-format --dry-run --set-exit-if-changed "${sources[@]}"
checkstyle -c bindings/java/checkstyle.xml "${sources[@]}"

if compgen -G "$generated/dev/gangway/SWIGTYPE_*"; then
  echo "lint: these C types need a typemap in bindings/swig/java_calls.i" >&2
  exit 1
fi
