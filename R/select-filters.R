#' Functions for selection by filtering
#'
#' Lists for the `functions` of [sbfControl()], and the scores that they use.
#'
#' | Element | Returns |
#' |---|---|
#' | `summary(data, lev, model)` | named metrics, as in [trainControl()] |
#' | `fit(x, y, ...)` | a model |
#' | `pred(object, x)` | predictions, or a data frame of `pred` and class probabilities |
#' | `score(x, y)` | a number for one predictor |
#' | `filter(score, x, y)` | whether to keep each predictor |
#'
#' The models are those of [rfe_functions]. Every list keeps the predictors whose p-value is at most
#' 0.05, and predicts the mean or the most common class if there are none. With a numeric outcome
#' `rfSBF` and `caretSBF` use `gamScores()`. All else uses `anovaScores()`.
#'
#' @section Differences from caret:
#' `gamScores()` tests the whole curve. caret tests only its departure from a straight line, and so
#' drops predictors whose effect is linear.
#'
#' @param x A numeric predictor.
#' @param y The outcome. For `gamScores()` it is numeric.
#' @return The p-value of an F test, over the rows where both are present: for `anovaScores()` of a
#'   linear model of `x` in `y`, and for `gamScores()` of a natural spline of `y` in `x` with four
#'   degrees of freedom. It is 1 where no test is possible.
#' @examples
#' anovaScores(iris$Sepal.Width, iris$Species)
#' gamScores(mtcars$qsec, mtcars$mpg)
#'
#' # One list's steps, as sbf() calls them.
#' score <- sapply(mtcars[2:7], lmSBF$score, mtcars$mpg)
#' lmSBF$filter(score, mtcars[2:7], mtcars$mpg)
#' sapply(list(caretSBF, ldaSBF, nbSBF, rfSBF, treebagSBF), names)
#' @name sbf_functions
#' @export
anovaScores <- function(x, y) {
  pair <- complete_pair(x, y)
  y <- pair$y
  if (is.numeric(y)) {
    return(f_test_p_value(pair$x, cbind(rep(1, length(y)), y - mean(y))))
  }
  codes <- match(y, unique(y))
  f_test_p_value(pair$x, diag(max(codes, 0L))[codes, , drop = FALSE])
}

#' @rdname sbf_functions
#' @export
gamScores <- function(x, y) {
  if (!is.numeric(y)) abort("`y` must be numeric, not %s.", describe(y))
  pair <- complete_pair(x, y)
  knots <- unique(quantile(pair$x, 0:4 / 4, names = FALSE))
  if (length(unique(pair$x)) < 4L) {
    return(anovaScores(pair$x, pair$y))
  }
  curve <- function(at) splinefun(knots, as.double(knots == at), "natural")(pair$x)
  f_test_p_value(pair$y, vapply(knots, curve, as.double(pair$x)))
}

complete_pair <- function(x, y) {
  if (is.logical(x)) x <- x + 0
  if (!is.numeric(x)) abort("`x` must be numeric, not %s.", describe(x))
  if (!is.atomic(y) || length(x) != length(y)) {
    abort("`y` must have a value for each of the %d of `x`, not be %s.", length(x), describe(y))
  }
  rows <- is.finite(x) & (if (is.numeric(y)) is.finite(y) else !is.na(y))
  if (all(rows)) list(x = x, y = y) else list(x = x[rows], y = y[rows])
}

# Whether `design`, whose columns span the constant, explains more of `y` than its mean does.
f_test_p_value <- function(y, design) {
  if (length(y) < 3L || all(y == y[1L])) {
    return(1)
  }
  y <- y - mean(y)
  y <- y / max(abs(y))
  fit <- .lm.fit(design, y)
  degrees <- c(fit$rank - 1L, length(y) - fit$rank)
  if (any(degrees < 1L)) {
    return(1)
  }
  variances <- c(sum(fit$effects[seq_len(fit$rank)]^2), sum(fit$residuals^2)) / degrees
  pf(variances[1L] / variances[2L], degrees[1L], degrees[2L], lower.tail = FALSE)
}

# A numeric outcome can also be tested against a factor.
linear_score <- function(x, y) if (is.numeric(y)) anovaScores(y, x) else anovaScores(x, y)

curved_score <- function(x, y) {
  if (is.numeric(y) && is.numeric(x)) gamScores(x, y) else linear_score(x, y)
}

# The model without predictors.
fit_constant <- function(y) {
  shares <- if (is.factor(y)) c(prop.table(table(y)))
  value <- if (is.factor(y)) factor(names(which.max(shares)), levels(y)) else mean(y)
  structure(list(value = value, shares = shares), class = "caretrs_constant")
}

predict_constant <- function(object, rows) {
  pred <- rep(object$value, rows)
  if (is.factor(pred)) with_probabilities(pred, rep(1, rows) %o% object$shares) else pred
}

# `models()` gives the set for rfe() whose model is fitted, once that set exists.
new_sbf_functions <- function(models, score, pred = function(object, x) models()$pred(object, x)) {
  force(models)
  force(pred)
  list(
    summary = function(data, lev = NULL, model = NULL) defaultSummary(data, lev, model),
    fit = function(x, y, ...) {
      if (ncol(x)) models()$fit(x, y, first = FALSE, last = TRUE, ...) else fit_constant(y)
    },
    pred = function(object, x) {
      constant <- inherits(object, "caretrs_constant")
      if (constant) predict_constant(object, nrow(x)) else pred(object, x)
    },
    score = score,
    filter = function(score, x, y) score <= 0.05
  )
}

#' @rdname sbf_functions
#' @format NULL
#' @export
lmSBF <- new_sbf_functions(function() lmFuncs, linear_score)

#' @rdname sbf_functions
#' @format NULL
#' @export
ldaSBF <- new_sbf_functions(function() ldaFuncs, linear_score)

#' @rdname sbf_functions
#' @format NULL
#' @export
nbSBF <- new_sbf_functions(function() nbFuncs, linear_score)

#' @rdname sbf_functions
#' @format NULL
#' @export
rfSBF <- new_sbf_functions(function() rfFuncs, curved_score)

#' @rdname sbf_functions
#' @format NULL
#' @export
treebagSBF <- new_sbf_functions(function() treebagFuncs, linear_score)

#' @rdname sbf_functions
#' @format NULL
#' @export
caretSBF <- new_sbf_functions(function() caretFuncs, curved_score, function(object, x) {
  plain <- is.null(object$modelInfo$prob)
  if (plain) predict(object, x) else predict_with_probabilities(object, x)
})
