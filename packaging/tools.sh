# shellcheck shell=bash
# Sourced by ./dev: makes the tool environment of environment.yml once, and puts it on PATH.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/gangway
meson_options=()

use_tools() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  use_conda_tools
  use_junit
}

use_conda_tools() {
  local spec=${root:?}/packaging/environment.yml installer tools
  tools=$cache/tools-$(sha256sum <"$spec" | cut -c1-12)
  if [[ ! -f $tools/complete ]]; then
    if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
      leave_out "the pinned tools: install micromamba, mamba or conda. Meson's summary shows what the system's tools can build"
      return
    fi
    echo "dev: installing the tools (4 GB, once) in $tools" >&2
    rm -rf "$tools"
    "$installer" env create --yes --quiet --prefix "$tools" --file "$spec" >&2
    touch "$tools/complete"
  fi
  export DOTNET_ROOT=$tools/lib/dotnet JAVA_HOME=$tools/lib/jvm BOOST_ROOT=$tools
  export PATH=$tools/bin:$DOTNET_ROOT:$PATH PKG_CONFIG_PATH=$tools/lib/pkgconfig:$tools/share/pkgconfig
  meson_options+=(-Dauto_features=enabled -Dwerror=true --libdir=lib)
}

# Unpacks Debian's junit5 into the cache, which needs no root.
use_junit() {
  local junit=$cache/junit work
  if [[ ! -d $junit ]]; then
    mkdir -p "$cache" && work=$(mktemp -d "$cache/junit.XXXXXX")
    if ! fetch_junit "$work"; then
      rm -rf "$work"
      leave_out "JUnit, which comes from Debian's junit5 through apt-get: pass Meson -Djunit_dir=FOLDER"
      meson_options+=(-Dtests=auto)
      return
    fi
    mv -T "$work/root" "$junit" && rm -rf "$work"
  fi
  meson_options+=("-Djunit_dir=$junit/usr/share/java")
}

fetch_junit() (
  command -v apt-get >/dev/null && cd "$1" && mkdir -p lists/partial root || return
  local apt=(apt-get -qq -o "Dir::State::Lists=$PWD/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
    -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update >&2 || return
  "${apt[@]}" download junit5 libapiguardian-java libopentest4j-java libopentest4j-reporting-java \
    libpicocli-java libunivocity-parsers-java >&2 || return
  for package in *.deb; do dpkg -x "$package" root || return; done
)

leave_out() {
  echo "dev: left out: $1" >&2
  [[ -z ${CI:-} ]] || exit 1
}
