#' Split rows into training and test sets
#'
#' `createDataPartition()` draws stratified training sets, and `createResample()` bootstrap samples.
#' From the same seed both give caret's rows, and leave the random stream where caret leaves it.
#' `createHoldout()` divides the rows into any number of disjoint parts.
#'
#' Factors, text and logical values are stratified by class, and numbers by quantile. Missing values
#' form a stratum of their own. `createDataPartition()` rounds up in each stratum, so the training
#' set can be a little larger than `p`.
#'
#' @section Differences from caret:
#' A one-column data frame is split as its column, and a constant or incomplete `y` works.
#' There is a warning when a class, or one value of a numeric 0/1 outcome, is missing from a part.
#' A result of over 8 GB (option `caretrs.max_bytes`) is refused.
#'
#' @param y The outcome: a vector, a factor or a single column.
#' @param times The number of samples.
#' @param p The share of rows for training. For `createHoldout()`, named shares that sum to one.
#' @param list Whether to return a list. Otherwise a matrix has a column for each sample.
#' @param groups For a numeric `y`, the number of quantiles that bound the strata.
#' @param group Optionally, a label for each row. Rows with one label stay in one part.
#' @return Sorted row numbers: a named list, or a matrix.
#' @seealso [createFolds()], [createTimeSlices()]
#' @examples
#' set.seed(1)
#' rows <- createDataPartition(iris$Species, p = 0.8, list = FALSE)
#' table(iris$Species[rows])
#'
#' createResample(1:8, times = 2)
#' lengths(createHoldout(iris$Species))
#' @export
createDataPartition <- function(y, times = 1, p = 0.5, list = TRUE, groups = min(5, length(y))) {
  y <- split_vector(y)
  times <- check_count(times)
  p <- check_number(p, 0, 1)
  if (p == 0) abort("`p` must be above 0.")
  list <- check_flag(list)
  breaks <- max(2L, check_count(groups, 0L, 1e6L))
  check_size((4 * p * length(y) + 100) * times, "`times` samples of `y`")

  # caret takes a factor's classes in level order, unless a level is unused.
  strata <- stratify(y, breaks, by_label = is.factor(y) && !all(tabulate(y, nlevels(y))))
  samples <- drawing(rs_partitions, strata, times, p)
  if (p < 1) {
    if (!is.numeric(y)) warn_untested_classes(strata, p)
    warn_unstratified(y, function(flags) {
      inside <- vapply(samples, function(rows) sum(flags[rows]), 0L)
      c(inside, sum(flags) - inside)
    })
  }
  as_samples(samples, list)
}

warn_untested_classes <- function(strata, p) {
  sizes <- tabulate(strata$codes, length(strata$labels))
  whole <- sizes > 0L & ceiling(sizes * p) == sizes
  if (any(whole)) {
    warn(
      "Class %s has so few rows that all go to training and none to the test set.",
      quote_names(strata$labels[whole])
    )
  }
}

#' @rdname createDataPartition
#' @export
createResample <- function(y, times = 10, list = TRUE) {
  rows <- split_length(y)
  times <- check_count(times)
  list <- check_flag(list)
  check_size((4 * rows + 100) * (times + 6), "`times` samples of `y`")
  as_samples(drawing(rs_bootstraps, rows, times, thread_count()), list)
}

#' @rdname createDataPartition
#' @export
createHoldout <- function(y, p = c(train = 0.6, test = 0.3, holdout = 0.1), group = NULL) {
  p <- check_shares(p)
  y <- split_vector(y, min_length = length(p))
  parts <- if (is.null(group)) {
    drawing(rs_deal, stratify(y), unname(p))
  } else {
    balanced_parts(read_groups(group, length(y), at_least = length(p)), y, unname(p))
  }
  setNames(native(rs_part_rows(parts, length(p), FALSE)), names(p))
}

check_shares <- function(p) {
  if (!is.numeric(p) || length(p) < 2L || !isTRUE(all(p > 0) && abs(sum(p) - 1) < 1e-8)) {
    abort("`p` must be two or more positive shares that sum to 1, such as `c(0.8, 0.2)`.")
  }
  if (is.null(names(p))) {
    usual <- c("train", "test", "holdout")
    names(p) <- if (length(p) <= 3L) usual[seq_along(p)] else numbered("part", seq_along(p))
  }
  if (anyDuplicated(names(p)) || !all(nzchar(names(p)))) {
    abort("`p` must have a different name for each share.")
  }
  p
}
