# Telling the user how far a run has come: caret's log, or a progress bar.

shows_progress <- function(control) {
  interactive() && !control$verboseIter && !isTRUE(getOption("knitr.in.progress")) &&
    !isTRUE(getOption("caretrs.worker"))
}

# `stride()` is the number of resamples to run before the next `update()`. Unwatched, that is all
# of them. Watched, it grows until a batch takes about a second, and the bar waits for two.
new_progress <- function(total, control, show_bar = shows_progress(control), patience = 2) {
  stride <- if (show_bar || control$verboseIter) thread_count() else total
  started <- updated <- proc.time()[["elapsed"]]
  bar <- NULL
  update <- function(done) {
    now <- proc.time()[["elapsed"]]
    if (now - updated < 0.25) stride <<- min(4 * stride, total)
    updated <<- now
    if (is.null(bar) && show_bar && done < total && now - started >= patience) {
      bar <<- utils::txtProgressBar(max = total, style = 3L, file = stderr())
    }
    if (!is.null(bar)) utils::setTxtProgressBar(bar, done)
  }
  finish <- function() if (!is.null(bar)) close(bar)
  list(stride = function() stride, update = update, close = finish)
}

log_line <- function(control, ...) if (control$verboseIter) cat(..., "\n", sep = "")

# A function that logs the start ("+") or end ("-") of one fit on one resample.
fit_logger <- function(job, candidates) {
  if (!job$control$verboseIter) {
    return(function(sign, resample, fit) NULL)
  }
  values <- format(candidates$loop, digits = 4L)
  labels <- do.call(paste, c(unname(Map(paste0, names(values), "=", values)), sep = ", "))
  function(sign, resample, fit) log_line(job$control, sign, " ", resample, ": ", labels[fit], " ")
}

# The native engine runs a batch at once, so its lines follow the batch.
log_batch <- function(job, tasks, candidates) {
  log <- fit_logger(job, candidates)
  for (resample in if (job$control$verboseIter) names(tasks$train)) {
    for (fit in seq_len(nrow(candidates$loop))) {
      log("+", resample, fit)
      log("-", resample, fit)
    }
  }
}

log_final_fit <- function(control, best, compared) {
  if (compared) log_line(control, "Selecting tuning parameters")
  values <- function() paste(names(best), "=", format(best, digits = 3L), collapse = ", ")
  named <- compared || control$method == "none"
  log_line(control, "Fitting ", if (named) values() else "final model", " on full training set")
}
