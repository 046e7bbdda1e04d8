#' Summarise the performance of predictions
#'
#' `postResample()` scores a vector of predictions. The others take a data frame, and serve as the
#' `summaryFunction` of [trainControl()]. None needs another package.
#'
#' @section Differences from caret:
#' * Rows with missing values are left out with a warning, and vectors are never recycled, except
#'   that a single prediction is a constant baseline.
#' * Character and logical labels work. A predicted label that the outcome lacks counts as wrong.
#' * The area under the precision-recall curve is the average precision, so a perfect ranking has 1.
#' * F is 0, not missing, for a class that is never got right.
#' * `lev` may be left out, and columns other than those named here are ignored.
#'
#' @param pred,obs Predictions and observed outcomes: numbers, or class labels.
#' @param data A data frame with the columns `obs` and `pred` and, for metrics of probabilities, a
#'   column named after each class.
#' @param lev The classes, by default the levels of `obs`. Of two, the first is the positive class.
#' @param model Unused: [train()] passes the name of its method.
#' @return A named numeric vector:
#' * `postResample()` and `defaultSummary()`: `RMSE`, `Rsquared` (the squared correlation) and `MAE`
#'   for numbers; `Accuracy` and `Kappa` for classes.
#' * `twoClassSummary()`: `ROC` (the area under the curve), `Sens` and `Spec`.
#' * `prSummary()`: `AUC` (the area under the precision-recall curve), `Precision`, `Recall` and
#'   `F`.
#' * `mnLogLoss()`: `logLoss`, with probabilities kept 1e-15 away from 0 and 1.
#' * `multiClassSummary()`: `logLoss`, `AUC` and `prAUC` if there are probabilities; then
#'   `Accuracy`, `Kappa` and statistics of [confusionMatrix()]. With more than two classes these are
#'   means of each class against the rest, and their names begin with `Mean_`.
#' @seealso [regressionSummary()], [multiLabelSummary()]
#' @examples
#' postResample(fitted(lm(mpg ~ wt, mtcars)), mtcars$mpg)
#'
#' manual <- fitted(glm(am ~ wt, binomial, mtcars))
#' scored <- data.frame(
#'   obs = factor(mtcars$am, 1:0, c("manual", "automatic")),
#'   pred = ifelse(manual >= 0.5, "manual", "automatic"),
#'   manual = manual,
#'   automatic = 1 - manual
#' )
#' twoClassSummary(scored)
#' prSummary(scored)
#' mnLogLoss(scored)
#' multiClassSummary(scored)
#' defaultSummary(scored)
#' @export
postResample <- function(pred, obs) {
  pred <- as_column(pred, "pred")
  obs <- as_column(obs, "obs")
  if (is.numeric(obs) && (is.numeric(pred) || is.logical(pred))) {
    return(summarise_numbers(align_numbers(pred, obs)))
  }
  if (length(pred) == 1L) pred <- rep(pred, length(obs))
  pair <- align_labels(pred, obs)
  warn_incomplete(pair)
  score_default(pair$pred, NULL, pair$obs, length(obs))[1L, ]
}

summarise_numbers <- function(pair) {
  scores <- score_default(pair$pred, NULL, pair$obs, length(pair$obs))[1L, ]
  if (anyNA(pair$obs) && anyNA(pair$obs[!is.na(pair$pred)])) {
    warn("`obs` has missing values, so RMSE and MAE are missing too.")
    return(replace(scores, c("RMSE", "MAE"), NA))
  }
  warn_incomplete(pair)
  scores
}

#' @rdname postResample
#' @export
defaultSummary <- function(data, lev = NULL, model = NULL) {
  postResample(summary_column(data, "pred"), summary_column(data, "obs"))
}

#' @rdname postResample
#' @export
twoClassSummary <- function(data, lev = NULL, model = NULL) {
  summarise_classes(score_two_class, data, lev, first_only = TRUE)
}

#' @rdname postResample
#' @export
prSummary <- function(data, lev = NULL, model = NULL) {
  summarise_classes(score_precision_recall, data, lev, first_only = TRUE)
}

#' @rdname postResample
#' @export
mnLogLoss <- function(data, lev = NULL, model = NULL) {
  obs <- summary_column(data, "obs")
  classes <- attr(obs, "levels")
  as_given <- is.list(data) && inherits(obs, "factor") && (is.null(lev) || identical(lev, classes))
  plain <- if (as_given) rs_log_loss(.subset(data, classes), obs)
  if (is.double(plain)) {
    return(c(logLoss = plain))
  }
  summarise_classes(score_log_loss, data, lev, pred = obs)
}

#' @rdname postResample
#' @export
multiClassSummary <- function(data, lev = NULL, model = NULL) {
  summarise_classes(score_multi_class, data, lev)
}

summary_column <- function(data, name) {
  column <- if (is.list(data)) .subset2(data, name)
  if (is.null(column)) find_summary_column(data, name) else column
}

find_summary_column <- function(data, name) {
  if (!is.list(data) && !is.matrix(data)) {
    abort("`data` must be a data frame with the columns `obs` and `pred`, not %s.", describe(data))
  }
  data <- as.data.frame(data)
  data[[locate_columns(data, name, "data")]]
}

# `score` is a batch summary. With `first_only`, it reads the first class's probability alone.
summarise_classes <- function(score, data, lev, first_only = FALSE,
                              pred = summary_column(data, "pred")) {
  pair <- align_labels(pred, summary_column(data, "obs"))
  if (!is.null(lev) && !identical(lev, attr(pair$obs, "levels"))) pair <- order_classes(pair, lev)
  classes <- attr(pair$obs, "levels")
  prob <- probability_columns(data, if (first_only) classes[1L] else classes)
  scores <- score(pair$pred, prob, pair$obs, length(pair$obs))
  if (first_only && is.null(prob)) {
    warn("`data` has no column of probabilities for `%s`, so the area is missing.", classes[1L])
  }
  warn_incomplete(c(pair, prob))
  scores[1L, ]
}

order_classes <- function(pair, lev) {
  classes <- levels(pair$obs)
  lev <- respell_labels(unique(as.character(lev)), classes)
  present <- classes[tabulate(c(pair$pred, pair$obs), length(classes)) > 0L]
  if (!all(present %in% lev)) {
    abort("`lev` lacks the class %s.", quote_names(setdiff(present, lev)))
  }
  lapply(pair, relabel, lev)
}

# A list of the columns for `classes`, or NULL unless all are there.
probability_columns <- function(data, classes) {
  columns <- unclass(if (is.list(data)) data else as.data.frame(data))
  # A class can itself be called "obs" or "pred".
  if (any(classes == "obs" | classes == "pred", na.rm = TRUE)) {
    columns <- columns[vapply(columns, is.numeric, NA)]
  }
  found <- match_class_columns(classes, names(columns))
  if (anyNA(found)) {
    return(NULL)
  }
  for (column in found) columns[[column]] <- as_numbers(columns[[column]], names(columns)[column])
  columns[found]
}

# data.frame() renames a column "1" to "X1", and "not spam" to "not.spam".
match_class_columns <- function(classes, names) {
  found <- match(classes, names)
  if (anyNA(found)) found <- match_ignoring_case(classes, names)
  if (anyNA(found)) match(make.names(classes, unique = TRUE), names) else found
}
