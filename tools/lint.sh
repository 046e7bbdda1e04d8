#!/usr/bin/env bash
# Lints all R and Rust code, and checks that generated files are current and the reference complete.
# It needs caretrs installed.
set -euo pipefail
cd "$(dirname "$0")/.."

manifest=(--manifest-path src/rust/Cargo.toml)
cargo fmt "${manifest[@]}" --all --check
cargo clippy "${manifest[@]}" --locked --workspace --all-targets --all-features -- -D warnings

Rscript -e '
  lints <- lintr::lint_dir()
  print(lints)
  quit(status = length(lints) > 0)
'

Rscript tools/document.R
git add --intent-to-add man
git diff --exit-code -- NAMESPACE man R/extendr-wrappers.R
Rscript tools/check-docs.R
