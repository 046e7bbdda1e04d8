#' Variable importance
#'
#' How much each predictor matters to a fit of [train()], or to a plain fit of a modelling package.
#'
#' | Model | Measure |
#' |---|---|
#' | `lm`, `glm` | the absolute t or z statistic |
#' | `glmnet`, `multinom` | absolute coefficients |
#' | `rpart`, `treebag` | the fall in loss over chosen and competing splits, per tree |
#' | `rf`, `ranger`, `gbm`, `C5.0`, `earth`, `xgbTree` | the package's own measure |
#' | `pls` | each component's absolute coefficients, weighted by the error that it removes |
#' | `nnet` | Garson's shares of the weights into the hidden units |
#'
#' A fit of `train()` whose model has no measure gets [filterVarImp()] of its training data. Plain
#' fits of other packages, such as Cubist and mgcv, work where caret is installed.
#'
#' @section Differences from caret:
#' Scores that are all equal, as with a single predictor, are scaled to 100 rather than `NaN`.
#'
#' @param object A fit.
#' @param useModel `FALSE` uses [filterVarImp()] even if the model has a measure of its own.
#' @param nonpara Passed to [filterVarImp()].
#' @param scale Whether to stretch the scores to run from 0 to 100.
#' @param ... Passed to the model's measure: for example `value` (`"gcv"`, `"rss"` or `"nsubsets"`)
#'   for earth, `surrogates` and `competes` for rpart, `numTrees` for gbm, `lambda` for glmnet.
#' @return For a plain fit, a data frame with a row for each predictor and a column `Overall`, or a
#'   column for each class. For a fit of `train()`, a list with that data frame as `importance` and
#'   the name of the measure as `model`; it prints and [plots][plot.caretrs_varImp].
#' @examples
#' varImp(lm(mpg ~ wt + hp + qsec, mtcars))
#'
#' fit <- train(mpg ~ ., mtcars, method = "lm", trControl = trainControl("none"))
#' varImp(fit)
#' @export
varImp <- function(object, ...) UseMethod("varImp")

#' @rdname varImp
#' @export
varImp.train <- function(object, useModel = TRUE, nonpara = TRUE, scale = TRUE, ...) {
  measure <- if (check_flag(useModel)) fitted_model_list(object)[["varImp"]]
  if (is.null(measure)) {
    training <- training_set(object)
    importance <- filterVarImp(training$x, training$y, nonpara, ...)
    label <- if (nonpara) "loess r-squared" else "Linear model"
    if (object$modelType == "Classification") label <- "ROC curve"
  } else {
    load_model_packages(object)
    importance <- measure(object$finalModel, ...)
    label <- object$method
  }
  if (check_flag(scale)) importance <- scale_importance(importance)
  structure(
    list(importance = importance, model = label, calledFrom = "varImp"),
    class = c("caretrs_varImp", "varImp.train")
  )
}

#' @export
varImp.lm <- function(object, ...) {
  if (inherits(object, "mlm")) abort("`object` must have one outcome, not several.")
  table <- coef(summary(object))
  slopes <- rownames(table) != "(Intercept)"
  importance_frame(abs(table[slopes, 3L]), rownames(table)[slopes])
}

#' @export
varImp.default <- function(object, ...) {
  measure <- plain_fit_model(object)[["varImp"]]
  if (is.null(measure)) {
    abort("There is no measure of importance for an object of class %s.", class(object)[1L])
  }
  measure(object, ...)
}

# Additive models inherit from lm, but have no t statistic for a smooth term.

#' @export
varImp.gam <- function(object, ...) varImp.default(object, ...)

#' @export
varImp.Gam <- function(object, ...) varImp.default(object, ...)

# The model list that understands a fit made without train(), or NULL.
plain_fit_model <- function(fit) {
  methods <- c(
    rpart = "rpart", randomForest = "rf", ranger = "ranger", gbm = "gbm", glmnet = "glmnet",
    earth = "earth", mvr = "pls", multinom = "multinom", nnet = "nnet", C5.0 = "C5.0",
    classbagg = "treebag", regbagg = "treebag", xgb.Booster = "xgbTree", cubist = "cubist",
    RandomForest = "cforest", RRF = "RRF", gam = "gam", Gam = "gamLoess", fda = "fda",
    bagEarth = "bagEarth", bagFDA = "bagFDA", JRip = "JRip", PART = "PART"
  )
  known <- intersect(class(fit), names(methods))
  if (length(known)) resolve_model(methods[[known[1L]]])
}

# A fit read from a file needs its package's methods. One grown natively may do without them.
load_model_packages <- function(fit) lapply(fit$modelInfo$library, requireNamespace, quietly = TRUE)

importance_frame <- function(scores, names = base::names(scores)) {
  frame <- new_frame(list(Overall = as.numeric(scores)))
  if (length(names)) row.names(frame) <- names
  frame
}

important_columns <- function(importance) rownames(importance)[importance$Overall > 0]

scale_importance <- function(importance) {
  scores <- unlist(importance, use.names = FALSE)
  if (all(is.na(scores))) {
    return(importance)
  }
  ends <- range(scores, na.rm = TRUE)
  if (ends[1L] == ends[2L]) ends <- c(0, if (ends[1L] == 0) 1 else ends[1L])
  scaled <- function(scores) (scores - ends[1L]) / (ends[2L] - ends[1L]) * 100
  if (!is.data.frame(importance)) {
    return(scaled(importance))
  }
  new_frame(lapply(importance, scaled), row_names = .row_names_info(importance, 0L))
}
