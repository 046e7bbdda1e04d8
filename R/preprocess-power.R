# The steps BoxCox, YeoJohnson and expoTrans, and the first and last on their own.

#' Box-Cox and exponential transformations
#'
#' Estimate by maximum likelihood the parameter that makes a vector most nearly normal.
#' `BoxCoxTrans()` gives \eqn{(y^\lambda - 1) / \lambda} and needs positive values. `expoTrans()`
#' gives \eqn{(e^{\lambda y} - 1) / \lambda} and takes any. Where there is no estimate, `lambda` is
#' `NA` and `predict()` returns its input.
#'
#' @section Differences from caret:
#' `expoTrans()` finds the maximum for large values too, where caret's likelihood overflows. It
#' gives no estimate if the transformed values would overflow or all round to the same number.
#'
#' @param y A numeric vector.
#' @param x For `BoxCoxTrans()`, a covariate: `y` is made normal around its linear model in `x`.
#'   For `print()`, the transformation.
#' @param fudge A `lambda` closer than this to 0 is applied as the logarithm, and one closer than
#'   this to 1 leaves the values alone.
#' @param numUnique The least number of distinct values for an estimate.
#' @param na.rm Whether to leave out missing values, which are otherwise an error.
#' @param lambda The values to choose from.
#' @param lim The interval to search.
#' @param init,method Accepted for caret's sake. The search is always Brent's, which needs no start.
#' @param object The transformation.
#' @param newdata A numeric vector to transform.
#' @param digits The significant digits to print.
#' @param ... Not used.
#' @return A list with `lambda`, the number `n` of values, their `summary`, `skewness` and `ratio`
#'   of largest to smallest, and either `fudge` or the transformed values `est`. `predict()` returns
#'   a numeric vector.
#' @references Box and Cox (1964). An analysis of transformations. *Journal of the Royal
#'   Statistical Society B* 26(2).
#'
#'   Manly (1976). Exponential data transformations. *The Statistician* 25(1).
#' @examples
#' lengths <- BoxCoxTrans(rivers)
#' lengths
#' predict(lengths, c(200, 2000))
#'
#' expoTrans(precip)$lambda
#' @export
BoxCoxTrans <- function(y, x = rep(1, length(y)), fudge = 0.2, numUnique = 3, na.rm = FALSE,
                        lambda = seq(-2, 2, by = 0.1), ...) {
  warn_unused(...)
  values <- transformable(y, na.rm)
  if (!is.numeric(lambda) || !length(lambda) || !all(is.finite(lambda))) {
    abort("`lambda` must hold finite numbers, not %s.", describe(lambda))
  }
  covariates <- NULL
  if (!missing(x)) {
    if (NROW(x) != length(y)) abort("`x` has %d rows, but `y` has %d values.", NROW(x), length(y))
    complete <- complete.cases(x, values)
    if (!na.rm && !all(complete)) abort("`x` has missing values. Use `na.rm = TRUE`.")
    values <- values[complete, , drop = FALSE]
    covariates <- covariate_basis(take_rows(x, which(complete)))
  }
  grid <- sort(unique(as.double(lambda)))
  box_cox_fits(values, check_number(fudge, 0), check_count(numUnique), grid, covariates)[[1L]]
}

#' @rdname BoxCoxTrans
#' @export
expoTrans <- function(y, na.rm = TRUE, init = 0, lim = c(-4, 4), method = "Brent", numUnique = 3,
                      ...) {
  warn_unused(...)
  manly_fits(transformable(y, na.rm), check_count(numUnique), check_interval(lim))[[1L]]
}

check_interval <- function(x, arg = deparse1(substitute(x))) {
  if (!is.numeric(x) || length(x) != 2L || !all(is.finite(x)) || x[1L] >= x[2L]) {
    abort("`%s` must be two numbers, the lower one first, not %s.", arg, describe(x))
  }
  as.double(x)
}

transformable <- function(y, na.rm) {
  if (!is_numeric_column(y) || all(is.na(y))) abort("`y` must hold numbers, not %s.", describe(y))
  if (!check_flag(na.rm) && anyNA(y)) abort("`y` has missing values. Use `na.rm = TRUE`.")
  matrix(as.double(y), dimnames = list(NULL, "y"))
}

covariate_basis <- function(x) {
  if (NROW(unique(x)) < 2L) {
    return(NULL)
  }
  design <- model.matrix(~., data.frame(x))
  if (!all(is.finite(design))) abort("`x` has infinite values.")
  decomposition <- qr(design)
  qr.Q(decomposition)[, seq_len(decomposition$rank), drop = FALSE]
}

# For each column, what both transformations say of their input.
column_shapes <- function(x, count_missing = FALSE) {
  finite_moments(x)
  shapes <- native(rs_column_shapes(x, column_threads(x, 15)))
  labels <- c("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
  lapply(setNames(seq_len(ncol(x)), colnames(x)), function(j) {
    summary <- setNames(shapes[1:6, j], labels)
    if (count_missing && shapes[7L, j] < nrow(x)) summary["NA's"] <- nrow(x) - shapes[7L, j]
    class(summary) <- c("summaryDefault", "table")
    list(
      n = as.integer(shapes[7L, j]), summary = summary, ratio = shapes[6L, j] / shapes[1L, j],
      skewness = shapes[8L, j]
    )
  })
}

box_cox_fits <- function(x, fudge, distinct, grid = seq(-2, 2, by = 0.1), covariates = NULL) {
  fit <- function(shape, lambda) {
    `class<-`(c(lambda = lambda, fudge = fudge, shape), c("caretrs_BoxCoxTrans", "BoxCoxTrans"))
  }
  threads <- column_threads(x, 15)
  Map(fit, column_shapes(x), native(rs_box_cox(x, distinct, grid, covariates, threads)))
}

manly_fits <- function(x, distinct, limits = c(-4, 4)) {
  shapes <- column_shapes(x, count_missing = TRUE)
  lambdas <- native(rs_manly(x, distinct, limits[1L], limits[2L], column_threads(x, 30)))
  transformed <- power_transform(x, "expoTrans", setNames(drop(lambdas), colnames(x)))
  fit <- function(shape, lambda, est) {
    `class<-`(c(list(lambda = lambda, est = est), shape), c("caretrs_expoTrans", "expoTrans"))
  }
  Map(fit, shapes, lambdas, matrix_columns(transformed))
}

# `lambdas` is named by column, and NA leaves one as it is.
power_transform <- function(x, step, lambdas) {
  lambdas <- as.double(lambdas[match(colnames(x), names(lambdas))])
  values <- native(rs_power_transform(x, step, lambdas, threads_for(length(x), 5)))
  dimnames(values) <- dimnames(x)
  values
}

# The parameter that is applied.
fudged_lambda <- function(fit) {
  if (is.na(fit$lambda) || abs(fit$lambda) < fit$fudge) {
    return(fit$lambda * 0)
  }
  if (abs(fit$lambda - 1) < fit$fudge) NA_real_ else fit$lambda
}

lambdas_of <- function(fits) vapply(fits, function(fit) as.double(fit$lambda), 0)

estimate_box_cox <- function(object, x, options, ...) {
  fits <- box_cox_fits(pick_columns(x, object$method[["BoxCox"]]), options$fudge, options$numUnique)
  object$bc <- fits[!is.na(lambdas_of(fits))]
  object$method$BoxCox <- names(object$bc)
  object
}

apply_box_cox <- function(object, x, ...) {
  lambdas <- vapply(object$bc, fudged_lambda, 0)
  bent <- names(lambdas)[!is.na(lambdas)]
  outside <- bent[statistic(column_moments(x), "min")[bent] <= 0]
  if (length(outside)) {
    warn("Box-Cox needs positive values, but %s has others.", quote_names(outside))
  }
  power_transform(x, "BoxCox", lambdas)
}

estimate_yeo_johnson <- function(object, x, options, ...) {
  x <- pick_columns(x, object$method[["YeoJohnson"]])
  finite_moments(x)
  lambdas <- native(rs_yeo_johnson(x, options$numUnique, column_threads(x, 15)))
  object$yj <- setNames(drop(lambdas), colnames(x))[!is.na(lambdas)]
  object$method$YeoJohnson <- names(object$yj)
  object
}

apply_yeo_johnson <- function(object, x, ...) power_transform(x, "YeoJohnson", object$yj)

estimate_manly <- function(object, x, options, ...) {
  object$et <- manly_fits(pick_columns(x, object$method[["expoTrans"]]), options$numUnique)
  object
}

apply_manly <- function(object, x, ...) power_transform(x, "expoTrans", lambdas_of(object$et))

# Runs the pipeline's `apply` on a vector, which keeps its names and shape.
transform_vector <- function(newdata, apply, object) {
  if (!is.numeric(newdata)) abort("`newdata` must be numeric, not %s.", describe(newdata))
  newdata[] <- apply(object, cbind(newdata = as.double(newdata)))
  newdata
}

#' @rdname BoxCoxTrans
#' @export
predict.caretrs_BoxCoxTrans <- function(object, newdata, ...) {
  warn_unused(...)
  transform_vector(newdata, apply_box_cox, list(bc = list(newdata = object)))
}

#' @rdname BoxCoxTrans
#' @export
predict.caretrs_expoTrans <- function(object, newdata, ...) {
  warn_unused(...)
  transform_vector(newdata, apply_manly, list(et = list(newdata = object)))
}

#' @rdname BoxCoxTrans
#' @export
print.caretrs_BoxCoxTrans <- function(x, digits = 3, ...) {
  applied <- fudged_lambda(x)
  note <- if (is.na(applied)) {
    "With fudge factor, no transformation is applied\n"
  } else if (applied == 0) {
    "With fudge factor, Lambda = 0 will be used for transformations\n"
  }
  print_transformation(x, "Box-Cox", digits, with_shape = !is.na(x$lambda), note)
}

#' @rdname BoxCoxTrans
#' @export
print.caretrs_expoTrans <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  print_transformation(x, "Exponential", digits, with_shape = TRUE)
}

print_transformation <- function(x, title, digits, with_shape, note = NULL) {
  cat(title, " Transformation\n\n", x$n, " data points used to estimate Lambda\n\n", sep = "")
  cat("Input data summary:\n")
  print(x$summary)
  if (with_shape) {
    cat("\nLargest/Smallest:", signif(x$ratio, digits), "\n")
    cat("Sample Skewness:", signif(x$skewness, digits), "\n")
  }
  if (is.na(x$lambda)) {
    cat("\nLambda could not be estimated; no transformation is applied\n\n")
  } else {
    cat("\nEstimated Lambda:", signif(x$lambda, digits), "\n")
    cat(note, "\n", sep = "")
  }
  invisible(x)
}
