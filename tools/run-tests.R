# Usage: Rscript tools/run-tests.R [java]. Tests the installed package, and counts the results.
# The tests that need RWeka and klaR run apart, with the argument.
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = "java", invert = !"java" %in% commandArgs(TRUE),
  package = "caretrs", load_package = "installed", reporter = "check", stop_on_failure = FALSE
))
failed <- sum(results$failed > 0 | results$error)
skipped <- sum(results$skipped)
passed <- nrow(results) - failed - skipped
cat(sprintf("%d passed, %d failed, %d skipped\n", passed, failed, skipped))
quit(status = as.integer(failed > 0))
