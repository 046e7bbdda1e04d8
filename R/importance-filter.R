#' Importance of each predictor on its own
#'
#' Scores predictors one at a time, without a model of them all.
#'
#' For classes, the score is the area under the ROC curve of the predictor, in whichever direction
#' is larger. A class gets its best area against any one other class. For numbers, it is the
#' absolute t statistic of a straight line or, with `nonpara = TRUE`, the R squared of a loess
#' curve. A predictor whose distinct values number under a fifth of the rows gets the R squared of
#' a line instead, or of a mean for each value if `x` also has text or one factor. As in
#' caret, two or more factors count as the positions of their levels, unless `x` also has text.
#'
#' @section Differences from caret:
#' A predictor is scored on the rows where it and the outcome are present. A factor among the
#' predictors does not spoil the t statistics of the others; its own is the root of its F
#' statistic. For classes, a factor's levels are ranked by their share of the class, where caret
#' stops. With four classes or more, caret's areas are not always those of the class's own pairs.
#'
#' @param x A data frame or matrix of predictors.
#' @param y The outcome: classes or numbers.
#' @param nonpara For a numeric outcome, whether to use a curve rather than a line.
#' @param ... Passed to [loess()].
#' @return A data frame with a row for each predictor, and a column `Overall` or one for each class.
#'   A score that is undefined, as for a constant predictor of numbers, is `NA`.
#' @examples
#' filterVarImp(iris[1:4], iris$Species)
#' filterVarImp(mtcars[c("wt", "hp", "qsec")], mtcars$mpg, nonpara = TRUE)
#' @export
filterVarImp <- function(x, y, nonpara = FALSE, ...) {
  x <- flat_columns(as.data.frame(as_predictors(x)))
  check_unique_names(names(x), "x")
  y <- as_plain_outcome(y, nrow(x))
  nonpara <- check_flag(nonpara)
  # caret takes a lone factor by its labels, but several by their codes.
  factors <- vapply(x, is.factor, NA)
  if (sum(factors) > 1L && !any(vapply(x, is.character, NA))) {
    x[factors] <- lapply(x[factors], as.numeric)
  }
  if (is.factor(y)) {
    return(class_areas(x, droplevels(y)))
  }
  has_factors <- any(vapply(x, is_nominal, NA))
  scores <- vapply(x, function(column) {
    rows <- is.finite(y) & !is.na(column) & !is.infinite(column)
    column <- if (is_nominal(column)) column[rows] else as.numeric(column[rows])
    if (length(unique(column)) < 2L) {
      return(NA_real_)
    }
    if (nonpara) curve_fit(column, y[rows], has_factors, ...) else line_t(column, y[rows])
  }, 0)
  importance_frame(scores, names(x))
}

# Numbers or a factor, with a value for each of `rows` rows.
as_plain_outcome <- function(y, rows, arg = deparse1(substitute(y))) {
  force(arg)
  y <- as_column(y, arg)
  if (is.character(y) || is.logical(y)) y <- factor(y)
  if (!is.factor(y) && !is.numeric(y)) {
    abort("`%s` must hold classes or numbers, not %s.", arg, describe(y))
  }
  if (length(y) != rows) abort("`%s` has %d values for %d rows.", arg, length(y), rows)
  y
}

is_nominal <- function(column) is.factor(column) || is.character(column)

# The R squared of a line, or of a mean for each category.
line_fit <- function(x, y) {
  explained <- if (is_nominal(x)) var(ave(y, x)) else cov(x, y)^2 / var(x)
  min(explained / var(y), 1)
}

line_t <- function(x, y) {
  slopes <- if (is_nominal(x)) length(unique(x)) - 1L else 1L
  explained <- line_fit(x, y)
  sqrt(explained / slopes / (1 - explained) * (length(y) - slopes - 1L))
}

curve_fit <- function(x, y, has_factors, ...) {
  if (is_nominal(x) || length(unique(x)) < length(x) / 5) {
    return(line_fit(if (has_factors) factor(x) else x, y))
  }
  # loess() warns of, or fails on, windows that hold few distinct values. A line serves there.
  smooth <- function() suppressWarnings(residuals(loess(y ~ x, statistics = "none", ...)))
  errors <- if (...length()) blaming("loess()", smooth()) else tryCatch(smooth(), error = \(e) NA)
  if (anyNA(errors)) line_fit(x, y) else max(0, 1 - sum(errors^2) / sum((y - mean(y))^2))
}

class_areas <- function(x, y) {
  if (nlevels(y) < 2L) abort("`y` must have at least two classes, not %d.", nlevels(y))
  pairs <- which(upper.tri(diag(nlevels(y))), arr.ind = TRUE)
  areas <- Map(pairs[, 1L], pairs[, 2L], f = function(a, b) {
    vapply(x, separation, 0, match(unclass(y), c(a, b)), USE.NAMES = FALSE)
  })
  best <- lapply(setNames(seq_len(nlevels(y)), levels(y)), function(class) {
    do.call(pmax.int, c(areas[pairs[, 1L] == class | pairs[, 2L] == class], na.rm = TRUE))
  })
  new_frame(setNames(best, make.names(names(best), unique = TRUE)), row_names = names(x))
}

# The area under the ROC curve of one predictor, from 0.5 to 1. `side` is 1 or 2 for the rows of
# the two classes, and NA for the others.
separation <- function(column, side) {
  if (is_nominal(column) && !is.ordered(column)) {
    side[is.na(column)] <- NA
    column <- ave(as.double(side), column, FUN = function(sides) mean(sides, na.rm = TRUE))
  }
  threads <- threads_for(length(side), 20)
  area <- native(rs_ranking(as.double(column), side, 1L, 2L, FALSE, threads))$roc
  max(area, 1 - area)
}
