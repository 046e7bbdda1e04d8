# The steps that remove columns, and the functions that find near-constant ones.

# Moves what the filters reject from every step of `method` to its `remove`.
apply_filters <- function(method, x, y, options) {
  if (!any(c("zv", "nzv", "conditionalX", "corr", "remove") %in% names(method))) {
    return(method)
  }
  filters <- list(
    zv = function(x) is_constant(column_moments(x)),
    nzv = function(x) variety_table(x, options$freqCut, options$uniqueCut)$nzv,
    conditionalX = if (is.factor(y)) function(x) constant_in_a_class(x, y),
    corr = function(x) correlated_columns(x, options$cutoff)
  )
  removed <- method[["remove"]]
  for (step in names(filters)[lengths(filters) > 0L & names(filters) %in% names(method)]) {
    candidates <- setdiff(method[[step]], removed)
    rejected <- if (length(candidates)) candidates[filters[[step]](pick_columns(x, candidates))]
    if (options$verbose) cat(sprintf('Step "%s" removed %d predictors\n', step, length(rejected)))
    removed <- c(removed, rejected)
    method[[step]] <- NULL
  }
  if (length(removed)) {
    method <- lapply(method, setdiff, removed)
    method$remove <- removed
  }
  method
}

#' Find predictors that hardly vary
#'
#' `nearZeroVar()` flags a column that has a single value, or that has both few distinct values and
#' one value far more common than the next. Missing values are not counted. `nzv()` is the same.
#'
#' `checkConditionalX()` flags a column that is constant within some class, which stops models such
#' as naive Bayes. `checkResamples()` does so within each resample.
#'
#' @section Differences from caret:
#' Numbers are compared as they are, not as rounded text.
#'
#' @param x A vector, matrix or data frame. Columns may be of any type.
#' @param freqCut The ratio of the two largest counts above which a column can be flagged.
#' @param uniqueCut The distinct values, as a percentage of the rows, up to which a column can be
#'   flagged.
#' @param saveMetrics Whether to return the measures of every column.
#' @param names Whether to return names instead of positions.
#' @param foreach,allowParallel Accepted for caret's sake. Large data are counted on threads.
#' @param y The class of each row.
#' @param index A list with the training rows of each resample.
#' @return The positions or names of the flagged columns. With `saveMetrics`, a data frame with
#'   `freqRatio`, `percentUnique`, `zeroVar` and `nzv` for each column.
#' @examples
#' x <- data.frame(steady = 1, rare = c(1, rep(0, 31)), mtcars[c("cyl", "vs")])
#' nearZeroVar(x, saveMetrics = TRUE)
#' nzv(x)
#' checkConditionalX(x, factor(mtcars$cyl > 6))
#' checkResamples(list(1:16, 17:32), x, factor(mtcars$am))
#' @export
nearZeroVar <- function(x, freqCut = 95 / 5, uniqueCut = 10, saveMetrics = FALSE, names = FALSE,
                        foreach = FALSE, allowParallel = TRUE) {
  values <- value_codes(x)
  table <- variety_table(values, check_number(freqCut, 0), check_number(uniqueCut, 0))
  if (!check_flag(saveMetrics)) {
    return(if (check_flag(names)) colnames(values)[table$nzv] else which(table$nzv))
  }
  if (!is.null(colnames(values))) rownames(table) <- make.unique(colnames(values))
  table
}

#' @rdname nearZeroVar
#' @export
nzv <- function(x, freqCut = 95 / 5, uniqueCut = 10, saveMetrics = FALSE, names = FALSE) {
  nearZeroVar(x, freqCut, uniqueCut, saveMetrics, names)
}

# A double matrix whose entries are equal where those of `x` are.
value_codes <- function(x) {
  code <- function(values) {
    if (is.character(values) || is.list(values) || is.complex(values)) {
      values <- replace(match(values, values), is.na(values), NA)
    }
    as.double(unclass(values))
  }
  if (inherits(x, "Matrix")) x <- as_predictors(x)
  if (!length(x) || !NROW(x) || !(is.data.frame(x) || is.atomic(x))) {
    abort("`x` must be a vector, matrix or data frame with some values, not %s.", describe(x))
  }
  if (is.double(x) && is.matrix(x)) {
    return(x)
  }
  wide <- if (is.data.frame(x)) vapply(x, NCOL, 0L) != 1L
  if (any(wide)) abort("Column %s is itself a table.", quote_names(names(x)[wide]))
  values <- if (is.data.frame(x)) unlist(lapply(x, code), use.names = FALSE) else code(x)
  dim(values) <- c(NROW(x), length(values) / NROW(x))
  colnames(values) <- colnames(x)
  values
}

variety_table <- function(x, freqCut, uniqueCut) {
  counts <- native(rs_column_frequencies(x, column_threads(x, 10, bytes = 64)))
  constant <- counts[1L, ] <= 1
  ratio <- replace(counts[2L, ] / counts[3L, ], constant, 0)
  percent <- 100 * counts[1L, ] / nrow(x)
  new_frame(list(
    freqRatio = ratio, percentUnique = percent, zeroVar = constant,
    nzv = constant | (ratio > freqCut & percent <= uniqueCut)
  ))
}

#' @rdname nearZeroVar
#' @export
checkConditionalX <- function(x, y) {
  values <- value_codes(x)
  constant_in_a_class(values, classes_of_rows(y, nrow(values)))
}

#' @rdname nearZeroVar
#' @export
checkResamples <- function(index, x, y) {
  values <- value_codes(x)
  y <- classes_of_rows(y, nrow(values))
  valid <- function(rows) is.numeric(rows) && all(rows %in% seq_along(y))
  if (!is.list(index) || !all(vapply(index, valid, NA))) {
    abort("`index` must be a list of row numbers from 1 to %d.", length(y))
  }
  flagged <- function(rows) constant_in_a_class(take_rows(values, rows), y[rows])
  as.integer(unique(unlist(lapply(index, flagged))))
}

# The positions of the columns, class by class.
constant_in_a_class <- function(x, y) {
  threads <- threads_for(length(x), 2)
  order(native(rs_constant_class(x, as.integer(y), nlevels(y), threads)), na.last = NA)
}

# A class for each of `rows` rows, as a factor.
classes_of_rows <- function(y, rows, arg = deparse1(substitute(y))) {
  force(arg)
  if (is.data.frame(y) && length(y) == 1L) y <- y[[1L]]
  if (!is.atomic(y) || !length(y) || (is.double(y) && any(y != trunc(y), na.rm = TRUE))) {
    abort("`%s` must hold classes, not %s.", arg, describe(y))
  }
  if (length(y) != rows) abort("`x` has %d rows, but `%s` has %d values.", rows, arg, length(y))
  if (anyNA(y)) abort("`%s` has missing values.", arg)
  as.factor(y)
}
