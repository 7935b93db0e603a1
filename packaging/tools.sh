# shellcheck shell=bash
# Sourced by ./dev: makes the tool environment of environment.yml once, and puts it on PATH.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/gangway
meson_options=()

use_tools() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  use_conda_tools
  use_junit
}

# conda_environment SPEC [PLATFORM]: prints the folder of the environment, which is made on first use.
conda_environment() {
  local installer folder
  folder=$cache/tools-$(sha256sum <"$1" | cut -c1-12)${2:+-$2}
  if [[ ! -f $folder/complete ]]; then
    installer=$(command -v micromamba || command -v mamba || command -v conda) ||
      { echo "dev: the tools of $1 need micromamba, mamba or conda" >&2 && return 1; }
    echo "dev: installing the tools of ${1#"${root:?}"/}, once, in $folder" >&2
    rm -rf "$folder"
    CONDA_SUBDIR=${2:-linux-64} "$installer" env create --yes --quiet --prefix "$folder" --file "$1" >&2 || return
    touch "$folder/complete"
  fi
  echo "$folder"
}

# debian_packages FOLDER SUITE[/ARCHITECTURE] PACKAGE...: unpacks packages into a new FOLDER, without what they
# depend on, and needs no root. An empty SUITE is this machine's own. source:NAME goes to FOLDER/NAME.
debian_packages() (
  local folder=$1 suite=${2%/*} architecture=amd64 work package mirror kinds=deb
  [[ ! -d $folder ]] || return 0
  [[ $2 != */* ]] || architecture=${2#*/}
  command -v apt-get >/dev/null && mkdir -p "$cache" && work=$(mktemp -d "$cache/debian.XXXXXX") || return
  trap 'rm -rf "$work"' EXIT
  cd "$work" && mkdir -p lists/partial root || return
  echo "dev: unpacking Debian's ${*:3}, once, in $folder" >&2
  local apt=(apt-get -qq -o "Dir::State::Lists=$work/lists" -o Dir::Cache::pkgcache=cache -o "Dir::Cache=$work"
    -o Acquire::Languages=none -o "APT::Sandbox::User=$(id -un)")
  if [[ -n $suite ]]; then
    # shellcheck disable=SC2016 # The variable is apt's.
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p) ||
      { echo "dev: apt's sources name no Debian mirror" >&2 && return 1; }
    [[ $3 != source:* ]] || kinds=deb-src
    echo "$kinds [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >sources.list
    apt+=(-o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Status=/dev/null
      -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture")
  fi
  "${apt[@]}" update >&2 || return
  if [[ $3 == source:* ]]; then
    for package in "${@:3}"; do
      package=${package#source:}
      "${apt[@]}" source --download-only "$package" >&2 && mkdir "root/$package" || return
      tar xf "$package"_*.orig.tar.?z -C "root/$package" || return
    done
  else
    "${apt[@]}" download "${@:3}" >&2 || return
    for package in *.deb; do dpkg -x "$package" root || return; done
  fi
  mv -T root "$folder"
)

use_conda_tools() {
  if ! command -v micromamba mamba conda >/dev/null; then
    leave_out "the pinned tools: install micromamba, mamba or conda. Meson's summary shows what the system's tools can build"
    return
  fi
  tools=$(conda_environment "${root:?}/packaging/environment.yml")
  export DOTNET_ROOT=$tools/lib/dotnet JAVA_HOME=$tools/lib/jvm BOOST_ROOT=$tools
  export PATH=$tools/bin:$DOTNET_ROOT:$PATH PKG_CONFIG_PATH=$tools/lib/pkgconfig:$tools/share/pkgconfig
  meson_options+=(-Dauto_features=enabled -Dwerror=true --libdir=lib)
}

use_junit() {
  if ! debian_packages "$cache/test-jars" '' junit5 libij-java libapiguardian-java libopentest4j-java libopentest4j-reporting-java \
    libpicocli-java libunivocity-parsers-java; then
    leave_out "JUnit, which comes from Debian's junit5 through apt-get: pass Meson -Djunit_dir=FOLDER"
    meson_options+=(-Dtests=auto)
    return
  fi
  meson_options+=("-Djunit_dir=$cache/test-jars/usr/share/java")
}

leave_out() {
  echo "dev: left out: $1" >&2
  [[ -z ${CI:-} ]] || exit 1
}
