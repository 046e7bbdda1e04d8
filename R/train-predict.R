#' Predict from a trained model
#'
#' Columns of `newdata` are matched by name, and pass through the formula and the pre-processing of
#' the fit. `predict()` also takes a list of fits, and returns a list.
#'
#' @section Differences from caret:
#' There is one prediction for each row of `newdata`: a row with missing values is imputed if the
#' fit imputes, passed on if the model can use it, and otherwise gets `NA`. A column that is absent
#' is an error, and an unknown argument gets a warning.
#'
#' @param object A result of [train()].
#' @param newdata A data frame or matrix. The default is the training data.
#' @param type `"raw"` for numbers or classes, `"prob"` for class probabilities.
#' @param na.action Use `na.omit` to drop incomplete rows.
#' @param threshold For two classes, the probability from which a row is given the positive class,
#'   by default the first. Name it, as in `c(spam = 0.8)`, to choose the class.
#' @param ... Not used.
#' @return A numeric vector, a factor, or a data frame with a column for each class. As in caret,
#'   numbers come as a matrix of one column if the method gives them so, as `"earth"` does.
#' @examples
#' two <- droplevels(iris[51:150, ])
#' fit <- train(Species ~ Sepal.Length, two, method = "glm", trControl = trainControl("none"))
#' predict(fit, head(two), type = "prob")
#' predict.train(fit, head(two))
#' table(predict(fit, two, threshold = c(virginica = 0.8)), two$Species)
#' @name predict.train
#' @export
predict.caretrs_train <- function(object, newdata = NULL, type = "raw", na.action = na.pass,
                                  threshold = NULL, ...) {
  warn_unused(...)
  object <- open_fit(object)
  type <- if (identical(type, "probabilities")) "prob" else check_choice(type, c("raw", "prob"))
  if (type == "prob" || !is.null(threshold)) check_has_probabilities(object)
  newdata <- as_predictors(newdata %||% stored_data(object, "predict without `newdata`"), "newdata")
  if (!is.null(na.action) && !identical(na.action, na.pass)) {
    newdata <- match.fun(na.action)(conform_columns(newdata, object$design$prototype))
  }
  local_threads(object$control$threads)
  inputs <- apply_design(object$design, newdata)
  if (is.null(threshold) || type == "prob") {
    return(predict_inputs(object, inputs, type))
  }
  if (is_number(threshold) && is.null(names(threshold))) names(threshold) <- object$control$positive
  classify_at_threshold(predict_inputs(object, inputs, "prob"), threshold)
}

#' @rdname predict.train
#' @usage NULL
#' @rawNamespace export(predict.train)
predict.train <- function(object, ...) {
  if (inherits(object, "caretrs_train")) {
    return(predict.caretrs_train(object, ...))
  }
  if (!inherits(object, "train")) abort("`object` must come from `train()`.")
  check_installed("caret", "A fit made by caret")
  caret::predict.train(object, ...)
}

# A method for "list" would overwrite caret's when both packages are loaded. Lists reach this one
# whenever caret's is absent.
#' @export
predict.default <- function(object, ...) {
  if (!is.list(object) || is.object(object)) {
    abort("There is no `predict` method for an object of class %s.", quote_names(class(object)))
  }
  lapply(object, predict, ...)
}

check_has_probabilities <- function(object) {
  if (object$modelType == "Regression") {
    abort("`type = \"prob\"` and `threshold` need a classifier, but this fit is a regression.")
  }
  if (!is.function(object$modelInfo$prob)) {
    abort("Method \"%s\" gives no class probabilities.", object$method)
  }
}

stored_data <- function(object, purpose) {
  object$trainingData %||% abort("To %s, train with `returnData = TRUE`.", purpose)
}

# From the `x` and `offset` that the design gives.
predict_inputs <- function(object, inputs, type) {
  x <- inputs$x
  if (!is.null(object$preProcess) && nrow(x)) x <- preprocess_apply(object$preProcess, x)
  rows <- usable_rows(object, x)
  # Takes the answers for the usable rows to their places, with NA between.
  places <- match(seq_len(nrow(x)), rows)
  usable <- with_offset(if (anyNA(places)) x[rows, , drop = FALSE] else x, inputs$offset[rows])
  method <- object$modelInfo[[if (type == "prob") "prob" else "predict"]]
  answer <- if (length(rows)) ask_final_model(object, method, usable)
  restore <- function(values) if (anyNA(places)) take_rows(values, places) else values

  if (type == "prob" || object$modelType == "MultiLabel") {
    answer <- answer %||% matrix(0, 0L, length(object$levels))
    table <- restore(as_probabilities(answer, object$levels, length(rows)))
    row_names <- if (!is.null(rownames(table))) rownames(x) %||% rownames(table)
    dimnames(table) <- list(row_names, object$levels)
    # Checking a million row names takes longer than most predictions.
    from_frame <- is.list(object$design$prototype) && !is.null(rownames(x))
    return(if (type == "prob") matrix_frame(table, names_are_valid = from_frame) else table)
  }
  values <- restore(prediction_codes(answer, object$levels, length(rows)))
  if (object$modelType == "Classification") {
    return(coded_classes(values, c(object$levels), isTRUE(attr(object$levels, "ordered"))))
  }
  labels <- if (is.matrix(answer)) rownames(answer) else names(answer)
  if (!is.null(labels)) names(values) <- rownames(x) %||% restore(labels)
  values <- bound_predictions(values, object$control)
  # Scripts for caret take `[, 1]` of what earth predicts.
  if (is.matrix(answer)) `colnames<-`(as.matrix(values), colnames(answer)) else values
}

# A model that was trained on incomplete rows evidently copes with them.
usable_rows <- function(object, x) {
  model <- object$modelInfo
  tolerant <- isTRUE(model$accepts_na) || "Handle Missing Predictor Data" %in% model$tags ||
    (object$incomplete && object$engine == "r")
  if (tolerant || !anyNA(x, recursive = TRUE)) seq_len(nrow(x)) else which(complete.cases(x))
}

ask_final_model <- function(object, method, newdata) {
  # A fit read from disk finds its predict() method only once its package is loaded.
  if (object$engine == "r") check_model_installed(object$modelInfo, object$method)
  method(modelFit = object$finalModel, newdata = newdata, submodels = NULL)
}

bound_predictions <- function(pred, control) {
  bounds <- control$predictionBounds
  if (is.logical(bounds)) bounds <- ifelse(bounds, control$yLimits, NA)
  if (!is.na(bounds[1L])) pred <- pmax(pred, bounds[1L])
  if (!is.na(bounds[2L])) pred <- pmin(pred, bounds[2L])
  pred
}
