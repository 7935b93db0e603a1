#!/usr/bin/env bash
# Runs a class of build/spark/programs.jar on two executor processes of this machine, each with one
# device. Spark listens on 127.0.0.1 only, and leaves no file behind.
# usage: submit.sh BUILD_DIR CLASS [ARGUMENTS...]
set -euo pipefail
build=$(realpath "$1")
SPARK_HOME=$(mktemp -d)
trap 'rm -rf "$SPARK_HOME"' EXIT
ln -s "$build"/spark/home/{bin,jars} "$SPARK_HOME"
mkdir "$SPARK_HOME/conf"
cat >"$SPARK_HOME/conf/log4j2.properties" <<'END'
appender.errors.type = Console
appender.errors.name = errors
appender.errors.target = SYSTEM_ERR
rootLogger = error, errors
END
ln -s "$build/tools/gangway-spark-gpus" "$SPARK_HOME/gpus"
export SPARK_HOME SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_DIRS=$SPARK_HOME

"$SPARK_HOME/bin/spark-submit" --master 'local-cluster[2,1,1024]' \
  --conf spark.worker.resource.gpu.amount=1 --conf "spark.worker.resource.gpu.discoveryScript=$SPARK_HOME/gpus" \
  --conf spark.executor.resource.gpu.amount=1 --conf spark.task.resource.gpu.amount=1 \
  --conf spark.cores.max=2 --conf spark.scheduler.minRegisteredResourcesRatio=1 \
  --conf spark.driver.host=127.0.0.1 --conf spark.ui.enabled=false \
  --conf spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 --driver-java-options -XX:TieredStopAtLevel=1 \
  --jars "$build/bindings/java/gangway.jar,$build/spark/gangway-spark.jar" \
  --class "$2" "$build/spark/programs.jar" "${@:3}"
