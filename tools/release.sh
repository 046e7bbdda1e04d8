#!/usr/bin/env bash
# Builds .build/caretrs_<version>.tar.gz, which holds its crates and so installs offline.
# It takes the files that git tracks, and the R that is on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
out=$PWD/.build
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$out"
git ls-files -z | tar -c --null -T - | tar -x -C "$stage"

(
  cd "$stage/src/rust"
  cargo vendor --quiet --locked vendor >/dev/null
  tar -cJf vendor.tar.xz vendor
  rm -r vendor
)
(cd "$stage" && Rscript tools/credits.R)
rm -f "$out"/caretrs_*.tar.gz
(cd "$out" && R CMD build "$stage")

size=$(wc -c <"$(echo "$out"/caretrs_*.tar.gz)")
[ "$size" -lt 10000000 ] || { echo "The tarball has $size bytes; CRAN takes 10 MB." >&2; exit 1; }
