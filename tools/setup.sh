# shellcheck shell=bash
# Functions that install what the other scripts need. Source this file from the project's root.
# R comes from conda-forge where micromamba is on the PATH, and otherwise from Debian or Ubuntu.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/caretrs
system_path=$PATH
export TZ=${TZ:-UTC}

has() { command -v "$1" >/dev/null; }

# Installs the packages of tools/packages/$1.txt that are missing.
debian_packages() {
  local missing=() package root=()
  for package in $(<"tools/packages/$1.txt"); do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Puts the R that tools/packages/$1.txt describes on the PATH, with a library and a Rust build
# directory of its own.
use_r() {
  local list=tools/packages/$1.txt home=$cache/$1
  export PATH=$system_path R_LIBS=$PWD/.build/$1/library CARGO_TARGET_DIR=$PWD/.build/$1/cargo
  mkdir -p "$R_LIBS"
  if [[ $1 == debian* ]]; then
    debian_packages "$1"
    export PATH=/usr/bin:$PATH
    return
  fi
  if ! cmp -s "$list" "$home/packages.txt"; then
    rm -rf "$home"
    micromamba create -q -y -p "$home" -c conda-forge -f "$list"
    cp "$list" "$home/packages.txt"
  fi
  export PATH=$home/bin:$PATH
}

# As use_r, from whichever source this machine has. $1 is the rest of the list's name.
use_any_r() {
  if has micromamba; then
    use_r "conda${1:-}"
  elif has apt-get; then
    use_r "debian${1:-}"
  else
    echo "Install micromamba, which can then provide R and its packages." >&2
    return 1
  fi
}

install_caretrs() { R CMD INSTALL --preclean --clean .; }
