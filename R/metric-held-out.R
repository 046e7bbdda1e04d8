# Reading the held-out predictions that a fit saved, whether it is ours or caret's.

is_tuned_fit <- function(x) inherits(x, c("train", "caretrs_nestedTrain"))

# The tuning values of the chosen candidate.
winner_of <- function(fit) {
  if (inherits(fit, "rfe")) list(Variables = fit$optsize) else fit[["bestTune"]]
}

# The held-out rows of `frame` that belong to `winner`, a list of tuning values.
winning_rows <- function(frame, winner) {
  # The .632 rules also score a fit to all the rows, on those same rows.
  keep <- !(frame$Resample %||% character(nrow(frame))) %in% "AllData"
  for (name in intersect(names(winner), names(frame))) {
    keep <- keep & frame[[name]] %in% winner[[name]]
  }
  take_rows(frame, which(keep))
}

# The rows of `fit$pred` for `winner`, with any class probabilities as one column, the data frame
# `.prob`. Where a class is named like a parameter, as "C" may be, its column is the first.
held_out_rows <- function(fit, winner = winner_of(fit)) {
  columns <- as.list(fit[["pred"]])
  numeric_names <- replace(names(columns), !vapply(columns, is.numeric, NA), NA)
  found <- match(levels(columns[["obs"]]), numeric_names)
  if (length(found) && !anyNA(found)) {
    columns <- c(columns[-found], list(.prob = new_frame(columns[found])))
  }
  winning_rows(new_frame(columns), winner)
}

# As held_out_rows(), for a fit that must have saved its probabilities.
held_out_scores <- function(fit, winner = winner_of(fit)) {
  if (!identical(fit$modelType, "Classification")) abort("The fit must be a classification model.")
  saved <- if (is.data.frame(fit$pred)) held_out_rows(fit, winner)
  saved$.prob %||% abort(
    "The fit has no saved class probabilities. In `trainControl()`, set %s.",
    "`classProbs = TRUE` and `savePredictions = \"final\"`"
  )
  saved
}

# `x`, one fit or several, as a list. `expected` says what else the caller takes.
as_fit_list <- function(x, expected) {
  fits <- if (is_tuned_fit(x)) list(x) else x
  if (!is.list(fits) || !length(fits) || !all(vapply(fits, is_tuned_fit, NA))) {
    abort("`x` must be %s or a list of fits, not %s.", expected, describe(x))
  }
  fits
}
