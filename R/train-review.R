# What went wrong during resampling, said once for the whole run.

# Stops if no fit succeeded. Otherwise warns, and returns the `rounds` with their `failures`.
review_rounds <- function(job, rounds) {
  failures <- do.call(rbind, lapply(rounds, list_failures))
  fits <- sum(vapply(rounds, function(round) length(round$table$sizes) * nrow(round$candidates), 0))
  if (NROW(failures) == fits) {
    abort("Every fit failed. The first cause: %s%s", failures$cause[1L], data_hint(job$data$x))
  }
  for (text in unique(unlist(lapply(rounds, function(round) round$table$warnings)))) {
    warning(text, call. = FALSE)
  }
  if (NROW(failures)) {
    resamples <- unique(unlist(lapply(rounds, function(round) names(round$tasks$train))))
    warn("%s", failure_summary(failures, length(resamples)))
  }
  warn_unpredicted(job, rounds)
  warn_undefined(job, rounds, NROW(failures))
  log_line(job$control, "Aggregating results")
  list(rounds = rounds, failures = failures, engine = rounds[[1L]]$table$engine)
}

# A row for each candidate and resample that failed; NULL if none did.
list_failures <- function(round) {
  failures <- round$table$failures
  if (!length(failures)) {
    return(NULL)
  }
  cells <- lapply(failures, function(failure) {
    cbind(rep(failure$splits, each = length(failure$candidates)), failure$candidates)
  })
  cause <- rep(vapply(failures, `[[`, "", "cause"), vapply(cells, nrow, 0L))
  cells <- do.call(rbind, cells)
  first <- order(cells[, 1L], cells[, 2L])
  new_frame(c(
    take_rows(round$candidates, cells[first, 2L]),
    list(Resample = names(round$tasks$train)[cells[first, 1L]], cause = trimws(cause[first]))
  ))
}

failure_summary <- function(failures, resamples) {
  sprintf(
    "Fits failed in %d of %d resamples, and are left out of the means. The first cause: %s",
    length(unique(failures$Resample)), resamples, failures$cause[1L]
  )
}

# Fitting functions rarely say which column they choked on.
data_hint <- function(x) {
  unusable <- function(column) anyNA(column) || (is.numeric(column) && any(is.infinite(column)))
  columns <- colnames(x)[vapply(as.data.frame(x), unusable, NA)]
  if (length(columns)) {
    sprintf("\nThere are missing or infinite values in %s.", quote_names(columns))
  } else {
    ""
  }
}

warn_unpredicted <- function(job, rounds) {
  gaps <- if (job$data$type != "MultiLabel") unlist(lapply(rounds, unpredicted_rows))
  if (length(gaps)) {
    warn(
      "%d rows got a missing (NA) prediction when held out, and are not scored.%s",
      length(unique(gaps)), data_hint(job$data$x)
    )
  }
}

# The rows without a prediction from a fit that did not fail.
unpredicted_rows <- function(round) {
  if (!anyNA(round$table$pred)) {
    return(NULL)
  }
  absent <- is.na(round$table$pred)
  sizes <- round$table$sizes
  starts <- cumsum(sizes) - sizes + 1L
  for (failure in round$table$failures) {
    absent[sequence(sizes[failure$splits], starts[failure$splits]), failure$candidates] <- FALSE
  }
  round$rows[rowSums(absent) > 0]
}

warn_undefined <- function(job, rounds, failed) {
  counts <- Reduce(`+`, lapply(rounds, function(round) colSums(is.na(round$scores))))
  undefined <- names(counts)[counts > failed]
  if (length(undefined)) {
    reason <- if (job$data$type == "Regression") {
      "the predictions or the held-out outcomes were constant"
    } else {
      "a class was never held out or never predicted"
    }
    warn(
      "%s was undefined for some resamples, which its mean leaves out. Usually %s.",
      quote_names(undefined), reason
    )
  }
}
