# shellcheck shell=bash
# Sourced by ./dev: cross-builds for Windows and arm64, each in a folder build-PORT.

# use_port PORT: installs its compiler, whose programs' names then begin with $cross.
use_port() {
  local compiler
  compiler=$(conda_environment "${root:?}/packaging/ports/$1.yml")
  # Last, so that its LLVM does not hide the pinned one.
  export PATH=$PATH:$compiler/bin
  case $1 in
    win-x64)
      cross=$compiler/bin/x86_64-w64-mingw32- cross_system=windows cross_cpu=x86_64 cross_link=''
      windows_runtimes=$(conda_environment "$root/packaging/ports/windows-runtimes.yml" win-64)
      jni_headers=("$windows_runtimes"/Library/lib/jvm/include{,/win32})
      ;;
    linux-arm64)
      cross=$compiler/bin/aarch64-conda-linux-gnu- cross_system=linux cross_cpu=aarch64
      cross_link=", '-Wl,--push-state,--no-as-needed,-ldl,--pop-state'" # conda's static libstdc++ calls dladdr.
      jni_headers=("$JAVA_HOME"/include{,/linux})
      ;;
  esac
}

# The cross file. Headers that are the same everywhere are the host's: CUDA's, DLPack's and, for Linux, JNI's.
cross_file() {
  local own=$1 launcher=''
  ! command -v ccache >/dev/null || launcher="'ccache', "
  cat <<END
[binaries]
c = [$launcher'${cross}gcc']
cpp = [$launcher'${cross}g++']
ar = '${cross}ar'
strip = '${cross}strip'
pkg-config = 'pkg-config'

[host_machine]
system = '$cross_system'
cpu_family = '$cross_cpu'
cpu = '$cross_cpu'
endian = 'little'

[built-in options]
pkg_config_path = ['$own', '${tools:?}/lib/pkgconfig']
cpp_args = ['-isystem$own/include', '-isystem${jni_headers[0]}', '-isystem${jni_headers[1]}']
cpp_link_args = ['-L$own', '-static-libstdc++', '-static-libgcc'$cross_link]
END
}

# configure_port PORT: `port_libraries` is then the folder for its headers and libraries from elsewhere.
configure_port() {
  use_port "$1"
  port_libraries=${cross%/bin/*}/gangway
  [[ ! -f $root/build-$1/build.ninja ]] || return 0
  mkdir -p "$port_libraries/include" "$root/build-$1"
  cp -r "$tools/include/dlpack" "$port_libraries/include"
  cross_file "$port_libraries" >"$root/build-$1/cross.ini"
  configure "build-$1" --cross-file "$root/build-$1/cross.ini" -Dcsharp=disabled -Dtests=disabled
}

# build_port PORT [TARGETS]
build_port() {
  configure_port "$1"
  ninja -C "$root/build-$1" -j "$(nproc)" "${@:2}"
}
