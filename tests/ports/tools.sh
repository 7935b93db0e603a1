# shellcheck shell=bash
# Sourced by ./dev: installs what runs the ports' tests. Each use_ function follows `configure_port`.

# conda-forge has neither Catch2 nor RapidCheck for these compilers, so they are built from Debian's sources.
use_test_libraries() (
  [[ ! -f ${port_libraries:?}/catch2-with-main.pc ]] || return 0
  local sources=${cache:?}/test-sources catch rapidcheck compile
  debian_packages "$sources" trixie source:catch2 source:rapidcheck
  catch=$(echo "$sources"/catch2/*) rapidcheck=$sources/rapidcheck
  cd "$port_libraries" || return
  cp -r "$catch/src/catch2" "$rapidcheck"/include/* include
  sed '/#cmakedefine/d; s/@CATCH_CONFIG_DEFAULT_REPORTER@/console/; s/@CATCH_CONFIG_CONSOLE_WIDTH@/80/' \
    include/catch2/catch_user_config.hpp.in >include/catch2/catch_user_config.hpp
  find "$rapidcheck/src" -name '*.cpp' -printf '#include "%p"\n' | sort >rapidcheck.cpp
  compile=("${cross:?}g++" -c -w -std=c++17 -include cstdint -Iinclude)
  "${compile[@]}" rapidcheck.cpp &
  "${compile[@]}" "$catch/extras/catch_amalgamated.cpp"
  wait $!
  "${cross}ar" rc librapidcheck.a rapidcheck.o
  "${cross}ar" rc libcatch2.a catch_amalgamated.o
  printf 'Name: Catch2\nDescription: Catch2\nVersion: 3\nLibs: -L%s -lcatch2\n' "$PWD" >catch2-with-main.pc
)

# Debian 13's Wine 10, with that release's C library. Wine 8 hangs .NET when an exception crosses reflection.
install_wine() {
  local usr=$cache/wine/usr program
  local libraries=$usr/lib/x86_64-linux-gnu
  debian_packages "$cache/wine" trixie wine64 libwine libc6 libunwind8 libz-mingw-w64 libstdc++6 libgcc-s1 patchelf
  [[ ! -f $cache/wine/complete ]] || return 0
  for program in "$usr"/lib/wine/wine{64,server64}; do
    "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries" "$usr/bin/patchelf" \
      --set-interpreter "$libraries/ld-linux-x86-64.so.2" --force-rpath --set-rpath "$libraries" "$program"
  done
  ln -sf wineserver64 "$usr/lib/wine/wineserver"
  ln -sfn . "$usr/share/wine/wine"
  "${root:?}/tests/ports/relay/builtin.sh" {"$usr/x86_64-w64-mingw32/lib","$libraries/wine/x86_64-windows"}/zlib1.dll
  WINEDLLOVERRIDES="mscoree=;$WINEDLLOVERRIDES" "$usr/lib/wine/wine64" wineboot --init
  "$usr/lib/wine/wineserver" --wait
  touch "$cache/wine/complete"
}

use_wine() {
  export WINEPREFIX=$cache/wine/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mshtml=;winedbg.exe=d;winemenubuilder.exe=d'
  export LC_ALL=C.UTF-8
  install_wine
  local relay=${root:?}/build-win-x64/tests/ports/relay
  export PORT_RUN=$cache/wine/usr/lib/wine/wine64 WINEDLLPATH=$relay GANGWAY_CXX=$relay/c++.exe
  export PORT_JAVA=${windows_runtimes:?}/Library/lib/jvm/bin/java.exe PORT_DOTNET=$windows_runtimes/dotnet/dotnet.exe
  # Java's default source of random numbers lists the network adapters, which Wine cannot do everywhere.
  sed -i -E 's/^(security.provider.[0-9]+)=SunMSCAPI/\1=SUN/; s/^(security.provider.1)=SUN/\1=SunMSCAPI/' \
    "${PORT_JAVA%/bin/*}/conf/security/java.security"
}

use_qemu() {
  local java=$cache/java-arm64 link
  local home=$java/usr/lib/jvm/java-17-openjdk-arm64
  debian_packages "$cache/qemu" bookworm qemu-user-static
  debian_packages "$java" bookworm/arm64 openjdk-17-jre-headless libc6 libstdc++6 libgcc-s1 zlib1g
  export PORT_RUN=$cache/qemu/usr/bin/qemu-aarch64-static PORT_JAVA=$home/bin/java GANGWAY_CXX=${cross}g++
  # glibc 2.28, the oldest that the library is to run on.
  QEMU_LD_PREFIX=$("${cross}gcc" -print-sysroot)
  # With GLib's own allocator, qemu can hang in a fork.
  export QEMU_LD_PREFIX G_SLICE=always-malloc
  [[ ! -f $home/bin/java.arm64 ]] || return 0
  find "$home" -lname '/etc/*' | while read -r link; do ln -sfn "$java$(readlink "$link")" "$link"; done
  # An arm64 program can start another only through qemu, so `java` becomes a script.
  mv "$home/bin/java" "$home/bin/java.arm64"
  printf '#!/usr/bin/env bash\nexec %q -L %q %q -Djdk.lang.Process.launchMechanism=VFORK -XX:TieredStopAtLevel=1 "$@"\n' \
    "$PORT_RUN" "$java" "$home/bin/java.arm64" >"$home/bin/java"
  chmod +x "$home/bin/java"
}
