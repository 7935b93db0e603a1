#!/usr/bin/env bash
# Makes today's C headers the frozen ones, which every later library must serve.
set -euo pipefail
cd "$(dirname "$0")"
rm -rf frozen && mkdir frozen && cp -r ../../capi/include/gangway frozen/
