#!/usr/bin/env bash
# Installs what is missing, runs the spam workflow, and knits its report.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/setup.sh

use_any_r -demo
install_caretrs
Rscript -e '
  report <- rmarkdown::render(
    "inst/examples/spam.Rmd",
    output_dir = ".build", intermediates_dir = tempdir(), quiet = TRUE
  )
  print(fit)
  print(scores)
  cat("The report is", report, "\n")
'
