#' k-nearest neighbours
#'
#' `knn3()` classifies by the votes of the `k` training rows that are nearest in Euclidean distance,
#' and `knnreg()` predicts the mean of their outcomes. The search is exact. All rows that tie with
#' the `k`-th take part, and a tied vote is drawn at random: from the same seed, as in caret.
#' Predictors are not scaled.
#'
#' @section Differences from caret:
#' The columns of new data are matched by name, factor columns become dummy columns, and a new row
#' with missing values gets `NA`. Any number of rows may tie. With `use.all = FALSE` the tied rows
#' are drawn from another random stream.
#'
#' @param x A matrix or data frame of predictors. For `print()`, a fit.
#' @param y The outcome: classes for `knn3()`, numbers for `knnreg()`.
#' @param formula,data The outcome and the predictors, as a formula and a data frame.
#' @param subset The rows of `data` to use.
#' @param na.action What to do with incomplete rows of `data`.
#' @param k The number of neighbours. A fraction, as from `sqrt(nrow(x))`, is rounded down.
#' @param ... `use.all` and, for classes, `l`: see [knn3Train()].
#' @return A fit of class `"knn3"` or `"knnreg"` for [predict()][predict.caretrs_knn3]. It holds
#'   `k`, and the training data in `learn`.
#' @examples
#' fit <- knn3(Species ~ ., iris, k = 7)
#' predict(fit, iris[c(1, 71, 120), ])
#'
#' fit <- knnreg(mtcars[c("wt", "qsec")], mtcars$mpg, k = 3)
#' predict(fit, data.frame(wt = 3, qsec = 18))
#' @export
knn3 <- function(x, ...) UseMethod("knn3")

#' @rdname knn3
#' @export
knn3.default <- function(x, y, k = 5, ...) new_knn(knn_table(x, y), "knn3", k, ...)

#' @rdname knn3
#' @export
knn3.formula <- function(formula, data, subset, na.action = na.omit, k = 5, ...) {
  training <- knn_formula(formula, data, if (!missing(subset)) substitute(subset), na.action)
  new_knn(training, "knn3", k, ...)
}

#' @rdname knn3
#' @export
knnreg <- function(x, ...) UseMethod("knnreg")

#' @rdname knn3
#' @export
knnreg.default <- function(x, y, k = 5, ...) new_knn(knn_table(x, y), "knnreg", k, ...)

#' @rdname knn3
#' @export
knnreg.formula <- function(formula, data, subset, na.action = na.omit, k = 5, ...) {
  training <- knn_formula(formula, data, if (!missing(subset)) substitute(subset), na.action)
  new_knn(training, "knnreg", k, ...)
}

# What the checks of train() are told. A class without rows simply gets no votes.
knn_needs <- list(numeric_only = TRUE, takes_any_classes = TRUE)

knn_table <- function(x, y) {
  if (is.atomic(x) && is.vector(x)) x <- matrix(x)
  table <- checked_table(x, y, knn_needs)
  check_outcome(table$y, knn_needs)
  x <- apply_design(table$design, table$x)$x
  list(x = x, y = table$y, source = table["design"])
}

knn_formula <- function(formula, data, subset, na_action) {
  data <- as.data.frame(as_predictors(if (missing(data)) get_all_vars(formula) else data, "data"))
  subset <- eval(subset, data, environment(formula))
  settings <- list(model = knn_needs, control = list(returnData = FALSE))
  # train() wonders at a numeric outcome with two values. Here the caller has chosen regression.
  suppressWarnings(
    formula_data(formula, data, settings, NULL, subset, na_action, NULL),
    classes = "caretrs_warning"
  )
}

# `training` has `x`, `y` and, unless new data will be laid out as `x` is, a `source`.
new_knn <- function(training, class, k, ...) {
  y <- training$y
  if (class == "knn3") y <- as.factor(y)
  if (class == "knnreg" && !is.numeric(y)) abort("`y` must be numeric. For classes, use `knn3()`.")
  check_number(k, 1, .Machine$integer.max)
  warn_not_for_knn(...names())
  if (!ncol(training$x)) abort("There are no predictors to measure distances on.")
  check_finite_columns(training$x)
  design <- training$source$design %||% column_design(training$x, encode = TRUE)
  fit <- list(learn = list(y = y, X = training$x), k = k)
  fit$terms <- training$source$terms
  fit <- c(fit, list(theDots = knn_options(list(...)), design = design))
  `class<-`(fit, c(paste0("caretrs_", class), class))
}

warn_not_for_knn <- function(given) {
  unknown <- given[!given %in% c("use.all", "l", "prob")]
  if (length(unknown)) unknown <- setdiff(unknown, idle_arguments())
  if (length(unknown)) warn("knn has no argument %s, which is ignored.", quote_names(unknown))
}

knn_options <- function(dots) {
  given <- names(dots)
  if ("k" %in% given) abort("`k` is a tuning parameter. Give it in `tuneGrid`.")
  if (!is.null(dots[["use.all"]])) check_flag(dots[["use.all"]], "use.all")
  if (!is.null(dots[["l"]])) check_number(dots[["l"]], min = 0, arg = "l")
  dots[given %in% c("use.all", "l")]
}

#' @rdname knn3
#' @export
print.caretrs_knn3 <- function(x, ...) {
  cat(x$k, "-nearest neighbor model\nTraining set outcome distribution:\n", sep = "")
  print(table(x$learn$y))
  cat("\n")
  invisible(x)
}

#' @rdname knn3
#' @export
print.caretrs_knnreg <- function(x, ...) {
  cat(x$k, "-nearest neighbor regression model\n", sep = "")
  invisible(x)
}
