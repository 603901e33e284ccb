#!/bin/sh
# Runs a command with the tools that it needs: with-tools.sh TOOL... -- COMMAND...
# A tool on the PATH is used as it is. Any other is installed from conda-forge into .venv/tools/.
set -eu
home=$(cd "$(dirname "$0")/.." && pwd)/.venv/tools

packages_of() {
  case $1 in
    actionlint) echo actionlint=1.7.12 ;;
    biome) echo biome=2.4.10 ;;
    cmake) echo cmake=4 ;;
    emcmake) echo emscripten=4.0.9 ;;
    esbuild) echo esbuild=0.28.0 ;;
    node | npm) echo nodejs=20 ;;
    tsc) echo typescript=5.9.3 ;;
  esac
}

prefix_of() { echo "$home/${1%=*}-${1#*=}"; }

create() {
  prefix=$(prefix_of "$1")
  [ -f "$prefix/whole" ] && return
  rm -rf "$prefix"
  echo "Installing $1 into $prefix" >&2
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$1" >&2
  touch "$prefix/whole"
}

# Only the tool goes on the PATH: its folder also has a Python, a linker and more.
link() {
  mkdir -p "$home/bin"
  printf '#!/bin/sh\nCONDA_PREFIX="%s" exec "%s" "$@"\n' "$2" "$2/bin/$1" >"$home/bin/$1.$$"
  chmod +x "$home/bin/$1.$$"
  mv "$home/bin/$1.$$" "$home/bin/$1"
}

missing=
while [ "$1" != -- ]; do
  command -v "$1" >/dev/null || missing="$missing $1"
  shift
done
shift

for tool in $missing; do
  package=$(packages_of "$tool")
  if [ ! -f "$(prefix_of "$package")/whole" ] && ! command -v micromamba >/dev/null; then
    echo "These are not on the PATH:" >&2
    for each in $missing; do echo "  $each ($(packages_of "$each"))" >&2; done
    echo "Install them, or install micromamba, which will then fetch them." >&2
    exit 1
  fi
  create "$package"
  link "$tool" "$(prefix_of "$package")"
  if [ "$tool" = emcmake ]; then
    # The Binaryen that comes with that package is too old for its linker.
    create binaryen=121
    EM_BINARYEN_ROOT=$(prefix_of binaryen=121)
    export EM_BINARYEN_ROOT
  fi
done
PATH=$PATH:$home/bin exec "$@"
