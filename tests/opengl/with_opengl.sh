#!/usr/bin/env bash
# with_opengl.sh COMMAND...: runs a test with an OpenGL. That is Mesa's, which this installs, unless the test is
# meant for a GPU or nothing can install it; then it is the system's, and with none the test is skipped.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)

if [[ ${GANGWAY_DEVICE:-} != cuda* ]] && command -v micromamba mamba conda >/dev/null; then
  # shellcheck source=packaging/tools.sh
  source "$root/packaging/tools.sh"
  mkdir -p "$cache"
  # Tests run side by side, and only one may install.
  mesa=$({ flock 9 && conda_environment "$root/packaging/mesa.yml"; } 9>"$cache/mesa.lock")
  export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$mesa/lib
  export __EGL_VENDOR_LIBRARY_FILENAMES=$mesa/share/glvnd/egl_vendor.d/50_mesa.json
  export MESA_SHADER_CACHE_DISABLE=true GANGWAY_TEST_NEEDS_OPENGL=1
fi
exec "$@"
