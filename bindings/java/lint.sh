#!/usr/bin/env bash
# Checks the format and style of the Java sources. javac -Xlint runs in the build, with -Werror under ./dev.
set -euo pipefail
cd "$(dirname "$0")/../.."
# conda's launchers find their jars through this.
CONDA_PREFIX=$(dirname "$(dirname "$(command -v checkstyle)")")
export CONDA_PREFIX JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=1

mapfile -d '' sources < <(find benchmarks bindings examples tests -name '*.java' ! -name module-info.java -print0)
google-java-format --dry-run --set-exit-if-changed "${sources[@]}"
checkstyle -c bindings/java/checkstyle.xml "${sources[@]}"
