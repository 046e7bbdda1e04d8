car_parts <- as.data.frame(scale(mtcars[3:7]))

# Runs one call of rfe() or sbf() under both packages, and expects the same result and report.
# MASS draws random numbers while it predicts, so the `stream` after native fits can differ.
expect_selection_parity <- function(name, ..., newdata = NULL, stream = TRUE) {
  runs <- eval.parent(substitute(with_both(name, ...)))
  summarise_run <- function(run) {
    fit <- run$value
    fields <- c("results", "optVariables", "optsize", "variables", "resample", "obsLevels")
    list(
      unclass(fit)[fields], fit$control[c("index", "seeds")], printed(fit),
      if (stream) toString(run$stream[1:4]), if (!is.null(newdata)) predict(fit, newdata)
    )
  }
  expect_equal(summarise_run(runs$ours), summarise_run(runs$caret), tolerance = 1e-6)
  invisible(lapply(runs, `[[`, "value"))
}
