#' Read or refit a trained model
#'
#' `update()` refits the final model with other tuning parameters and keeps the resampling results.
#' `getTrainPerf()` gives the winner's resampled metrics. `summary()` describes the final model,
#' and `fitted()` and `residuals()` its fit to the training rows. `levels()` gives the classes.
#'
#' @section Differences from caret:
#' `update()` keeps the formula's transformations and the weights.
#'
#' @param object,x A result of [train()].
#' @param param A list or one-row data frame with a value for each tuning parameter.
#' @param ... For `summary()`, `fitted()` and `residuals()`, arguments for the final model's method.
#' @return A `train` fit from `update()`, a one-row data frame from `getTrainPerf()`, the classes
#'   or `NA` from `levels()`, and from the others what the final model's method gives.
#' @examples
#' set.seed(1)
#' fit <- train(mpg ~ wt, mtcars, method = "lm")
#' getTrainPerf(fit)
#' head(residuals(fit))
#' coef(update(fit, list(intercept = FALSE))$finalModel)
#' @export
update.caretrs_train <- function(object, param = NULL, ...) {
  warn_unused(...)
  object <- open_fit(object)
  if (is.null(param)) {
    return(object)
  }
  param <- check_grid(param, object$modelInfo, object$method, "param")
  if (nrow(param) != 1L) abort("`param` must give one candidate, not %d.", nrow(param))
  table <- stored_data(object, "update a fit")
  inputs <- apply_design(object$design, table)
  model <- object$modelInfo
  job <- list(
    data = training_data(inputs, table[[".outcome"]], table[[".weights"]], NULL, table, model),
    model = model, method = object$method, dots = object$dots,
    preProcess = object$steps, control = object$control, engine = getOption("caretrs.engine")
  )
  local_threads(object$control$threads)
  final <- fit_final(job, param)
  object[c("finalModel", "preProcess", "bestTune", "update")] <-
    list(final$model, final$preProcess, param, param)
  object
}

#' @rdname update.caretrs_train
#' @export
getTrainPerf <- function(x) {
  if (!inherits(x, "train")) abort("`x` must come from `train()`, not be %s.", describe(x))
  row <- which(candidate_keys(x$results[names(x$bestTune)]) == candidate_keys(x$bestTune))
  metrics <- take_rows(x$results[x$perfNames], row)
  names(metrics) <- paste0("Train", names(metrics))
  new_frame(c(metrics, list(method = rep(x$method, length(row)))))
}

#' @rdname update.caretrs_train
#' @export
summary.caretrs_train <- function(object, ...) summary(object$finalModel, ...)

#' @rdname update.caretrs_train
#' @export
fitted.caretrs_train <- function(object, ...) {
  from_final_model(object, fitted, ...) %||% predict(object)
}

#' @rdname update.caretrs_train
#' @export
residuals.caretrs_train <- function(object, ...) {
  if (object$modelType != "Regression") abort("Only a numeric outcome has residuals.")
  from_final_model(object, residuals, ...) %||%
    (stored_data(object, "get residuals")[[".outcome"]] - predict(object))
}

#' @rdname update.caretrs_train
#' @export
levels.caretrs_train <- function(x) c(x$levels)

# NULL where the model does not keep what `extract` asks for. The default methods fail on S4 models.
from_final_model <- function(object, extract, ...) {
  if (!isS4(object$finalModel)) extract(object$finalModel, ...)
}
