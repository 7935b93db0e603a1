#!/bin/sh
# Runs the C# demo from the build tree.
here=$(dirname "$0")
GANGWAY_LIBRARY=$here/../../capi/libgangway.so exec dotnet "$here/Demo.dll" "$@"
