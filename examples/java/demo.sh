#!/bin/sh
# Runs the Java demo from the build folder.
here=$(dirname "$0")
exec java -p "$here/../../bindings/java/gangway.jar" --add-modules dev.gangway -cp "$here/examples.jar" Demo "$@"
