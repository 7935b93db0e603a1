# shellcheck shell=bash
# Sourced by ./dev: installs Spark on first use, and builds what needs it. Meson never does.

# build_spark: builds the optional jar, and the demo's and the tests' programs, into build/spark.
build_spark() {
  local environment out=${root:?}/build/spark
  environment=$(conda_environment "$root/bindings/spark/environment.yml")
  ninja -C "$root/build" -j "$(nproc)" bindings/java/gangway.jar tools/gangway-info
  mkdir -p "$out"
  ln -sfn "$environment/lib/python3.12/site-packages/pyspark" "$out/home"
  local compile=("$root/bindings/java/compile.sh") options=(-Werror -proc:none '-Xlint:-classfile'
    "$root/build/bindings/java/gangway.jar" "$out"/home/jars/{spark,scala}-*.jar)
  "${compile[@]}" "$out/gangway-spark.jar" "${options[@]}" "$root/bindings/spark/src"
  "${compile[@]}" "$out/programs.jar" "${options[@]}" "$out/gangway-spark.jar" "$root/examples/spark" \
    "$root/examples/java/Volumes.java" "$root/tests/spark"
  jar --update --file "$out/programs.jar" -C "$root/examples/kernels" volume.cu
}

# package_spark DIST_DIR
package_spark() {
  local version stem
  build_spark
  version=$(<"$root/VERSION")
  stem=$1/gangway-spark-$version
  sed "s/@VERSION@/$version/" "$root/bindings/spark/pom.xml.in" >"$stem.pom"
  cp "$root/build/spark/gangway-spark.jar" "$stem.jar"
}
