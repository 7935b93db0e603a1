#!/usr/bin/env bash
# Compares the Spark demo with the C one, then runs the jobs of SparkJobs.java. usage: test.sh BUILD_DIR
set -euo pipefail
build=$(realpath "$1")
submit=$(cd "$(dirname "$0")/../.." && pwd)/examples/spark/submit.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$build/tools/gangway-info" --json | python3 -c 'import json, sys; assert json.load(sys.stdin)["devices"]'

python3 -c 'import random, sys; sys.stdout.buffer.write(random.Random(1).randbytes(37 * 21 * 43))' >'a scan.raw'
"$build/examples/c/demo" 'a scan.raw' 37x21x43 --out c >/dev/null
"$submit" "$build" SparkDemo 'a scan.raw' 37x21x43 --out spark | tee said
cmp c/smoothed.raw spark/smoothed.raw
grep -q 'on 2 executor processes' said

"$submit" "$build" SparkJobs "$work"
echo 'spark: passed'
