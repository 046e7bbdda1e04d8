# Columns that repeat what others say.

#' Find highly correlated columns
#'
#' Chooses columns to remove so that no two of the rest have an absolute correlation above `cutoff`.
#' Of such a pair, the one that is more correlated with the other columns goes.
#'
#' @param x A correlation matrix.
#' @param cutoff The largest absolute correlation that may remain.
#' @param verbose Whether to print each decision.
#' @param names Whether to return names instead of positions.
#' @param exact Whether columns that are already chosen are left out of later decisions, which tends
#'   to remove fewer.
#' @return The positions or names of the columns to remove.
#' @seealso [findLinearCombos()], and the step `"corr"` of [preProcess()].
#' @examples
#' findCorrelation(cor(mtcars), cutoff = 0.85, names = TRUE)
#' @export
findCorrelation <- function(x, cutoff = 0.9, verbose = FALSE, names = FALSE,
                            exact = ncol(x) < 100) {
  x <- check_correlations(x)
  cutoff <- check_number(cutoff, 0)
  if (check_flag(names) && is.null(colnames(x))) {
    abort("`x` must have column names when `names = TRUE`.")
  }
  found <- native(rs_redundant_columns(x, cutoff, check_flag(exact), check_flag(verbose)))
  if (verbose) print_verdicts(found$log, x, cutoff, exact)
  if (names) colnames(x)[found$dropped] else found$dropped
}

check_correlations <- function(x) {
  if (is.data.frame(x) || inherits(x, "Matrix")) x <- as.matrix(x)
  if (!is.matrix(x) || !is.numeric(x) || nrow(x) != ncol(x)) {
    abort("`x` must be a square correlation matrix, such as `cor(data)`, not %s.", describe(x))
  }
  if (!is.double(x)) storage.mode(x) <- "double"
  asymmetry <- native(rs_asymmetry(x))
  if (!is.finite(asymmetry)) {
    unknown <- colSums(!is.finite(x))
    blamed <- (colnames(x) %||% seq_len(ncol(x)))[unknown == max(unknown)]
    abort(
      "`x` has missing correlations for %s. A column may be constant or have missing values.",
      quote_names(blamed)
    )
  }
  if (asymmetry > 1e-8) {
    abort("`x` must be a correlation matrix, but it is not symmetric.")
  }
  x
}

print_verdicts <- function(log, x, cutoff, exact) {
  correlations <- x[t(log[1:2, , drop = FALSE])]
  if (exact) {
    cat(sep = "", sprintf(
      "Compare row %d  and column  %d with corr  %s \n  Means:  %s vs %s so flagging column %d \n",
      log[1L, ], log[2L, ], round(abs(correlations), 3), round(log[3L, ], 3), round(log[4L, ], 3),
      log[5L, ]
    ))
    cat("All correlations <=", cutoff, "\n")
  } else {
    cat("\n", sep = "", sprintf(
      " Combination row %d and column %d is above the cut-off, value = %s \n \t %s %d \n",
      log[1L, ], log[2L, ], round(correlations, 3), "Flagging column", log[5L, ]
    ))
  }
}

# The positions that the step "corr" removes. Constant columns have no correlations, and stay.
correlated_columns <- function(x, cutoff) {
  moments <- finite_moments(x)
  varying <- which(!is_constant(moments))
  if (length(varying) < 2L) {
    return(integer())
  }
  check_size(8 * length(varying)^2, 'Step "corr"')
  x <- pick_columns(x, colnames(x)[varying])
  if (anyNA(x)) {
    # A pair without enough common rows has no correlation to object to.
    correlations <- suppressWarnings(cor(x, use = "pairwise.complete.obs"))
    correlations[is.na(correlations)] <- 0
  } else {
    table <- standardisation(moments[, varying])
    correlations <- rescaled_gram(x, NULL, table) / (nrow(x) - 1)
    # Columns that differ only in sign or unit should tie, whatever the last digits say.
    correlations <- trunc(abs(correlations) * 2^36 + 0.5) / 2^36
  }
  varying[native(rs_redundant_columns(correlations, cutoff, ncol(x) < 100L, FALSE))$dropped]
}

#' Find columns that are linear combinations of others
#'
#' A QR decomposition takes the columns from left to right and sets aside each one that the earlier
#' ones determine.
#'
#' @param x A numeric matrix or data frame without missing values.
#' @return A list. `linearCombos` has a vector of positions for each dependency: the dependent
#'   column, then those that it is made of. `remove` has the dependent columns, or is `NULL`.
#' @seealso [findCorrelation()]
#' @examples
#' findLinearCombos(cbind(trees, total = trees$Girth + trees$Height))
#' @export
findLinearCombos <- function(x) {
  x <- as_predictors(x)
  x <- column_matrix(x, seq_len(ncol(x)))
  if (!length(x)) abort("`x` has no values.")
  incomplete <- finite_moments(x)["count", ] < nrow(x)
  if (any(incomplete)) abort("Column %s has missing values.", quote_names(colnames(x)[incomplete]))
  decomposition <- qr.default(x)
  basis <- seq_len(ncol(x)) <= decomposition$rank
  if (all(basis)) {
    return(list(linearCombos = list(), remove = NULL))
  }
  upper <- decomposition$qr[seq_len(sum(basis)), , drop = FALSE]
  weights <- upper[, !basis, drop = FALSE]
  if (any(basis)) weights <- backsolve(upper[, basis, drop = FALSE], weights)
  dependent <- decomposition$pivot[!basis]
  combination <- function(j) c(dependent[j], decomposition$pivot[basis][abs(weights[, j]) >= 1e-6])
  list(linearCombos = lapply(seq_along(dependent), combination), remove = dependent)
}
