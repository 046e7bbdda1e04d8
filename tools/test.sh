#!/usr/bin/env bash
# Installs what is missing, then runs every Rust and R test.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/setup.sh

r_tests() {
  install_caretrs
  NOT_CRAN=true Rscript tools/run-tests.R "$@"
}

if has apt-get; then debian_packages debian-latex; fi
use_any_r
cargo test --locked --manifest-path src/rust/Cargo.toml --package caretrs-core
r_tests

# conda-forge has RWeka and klaR only for an older R.
if has micromamba; then
  use_r conda-java
  r_tests java
fi
