#!/usr/bin/env bash
# Runs every binding under valgrind. It needs caretrs installed, with glmnet, kernlab and naivebayes.
set -euo pipefail
cd "$(dirname "$0")/../tests/testthat/bindings"
calls=$(mktemp)
trap 'rm -f "$calls"' EXIT

Rscript record.R "$calls" >/dev/null
R -d "valgrind --quiet --error-exitcode=1" --no-echo --vanilla -f replay.R --args "$calls"
echo "valgrind found no error."
