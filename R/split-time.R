#' Split a series so that the future is never trained on
#'
#' `createTimeSlices()` moves a training window forward from the start of the series, as in caret.
#' `createTimeFolds()` puts `k` test blocks at its end, as scikit-learn's `TimeSeriesSplit` does.
#'
#' @section Differences from caret:
#' A data frame or matrix is sliced by rows, and `gap` is new.
#'
#' @param y The series, or a table of it, in time order. Only its length is used.
#' @param initialWindow The number of rows in the first training window.
#' @param horizon The number of rows in each test set.
#' @param fixedWindow Whether the training window slides. Otherwise it grows from row 1.
#' @param skip The number of slices to pass over between those kept.
#' @param gap The number of rows left out between training and test.
#' @param k The number of splits.
#' @param testSize The number of rows in each test set. The default cuts `y` into `k + 1` blocks.
#' @param maxTrainSize Optionally, how many of the latest rows to train on.
#' @return A list of `train` and `test`, each a list of row numbers named by the last training row.
#' @examples
#' str(createTimeSlices(1:9, initialWindow = 5, horizon = 2))
#' str(createTimeFolds(1:12, k = 3, gap = 1))
#' @export
createTimeSlices <- function(y, initialWindow, horizon = 1, fixedWindow = TRUE, skip = 0, gap = 0) {
  rows <- split_length(y)
  if (missing(initialWindow)) initialWindow <- NULL
  window <- check_count(whole_part(initialWindow), arg = "initialWindow")
  ahead <- check_count(whole_part(horizon), arg = "horizon")
  gap <- check_count(gap, 0L)
  # As in caret, fractions count towards where the slices stop.
  latest <- as.double(rows) - horizon - gap
  if (initialWindow > latest) {
    abort(
      "`initialWindow` (%s), `gap` (%d) and `horizon` (%s) need more than the %d rows there are.",
      initialWindow, gap, horizon, rows
    )
  }
  step <- check_count(skip, 0L) + 1
  check_size(500 * (latest - window) / step, "The slices of `y` with this `skip`")
  ends <- as.integer(seq.int(initialWindow, latest, by = step))
  time_ranges(ends, if (check_flag(fixedWindow)) window else rows, gap, ahead)
}

#' @rdname createTimeSlices
#' @export
createTimeFolds <- function(y, k = 5, gap = 0, testSize = NULL, maxTrainSize = NULL) {
  rows <- split_length(y, 2L)
  k <- check_count(k, 1L, rows - 1L)
  gap <- check_count(gap, 0L)
  size <- check_count(testSize %||% (rows %/% (k + 1L)), arg = "testSize")
  if (as.double(k) * size + gap >= rows) {
    abort(
      "`k` (%d) test sets of `testSize` %d and a `gap` of %d leave none of %d rows to train on.",
      k, size, gap, rows
    )
  }
  check_size(500 * k, "`k` splits")
  window <- check_count(maxTrainSize %||% rows, arg = "maxTrainSize")
  time_ranges(rows - gap - rev(seq_len(k)) * size, window, gap, size)
}

# R stores the result of `:` as its two ends, so long series take little memory.
time_ranges <- function(ends, window, gap, horizon) {
  suffixes <- numbered("", ends)
  ranges <- function(prefix, first, last) {
    setNames(.mapply(`:`, list(first, last), NULL), paste0(prefix, suffixes))
  }
  list(
    train = ranges("Training", pmax(ends - window + 1L, 1L), ends),
    test = ranges("Testing", ends + gap + 1L, ends + gap + horizon)
  )
}
