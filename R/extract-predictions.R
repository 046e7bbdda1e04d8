#' Predictions of several fits in one table
#'
#' Predicts the training rows, test rows and rows of unknown outcome with each fit, for
#' [plotObsVsPred()] and [plotClassProbs()].
#'
#' @section Differences from caret:
#' New rows go through [predict()], so fits made from a formula take the original columns. Each fit
#' predicts its own training rows. `testY` may be left out, and a single fit needs no list.
#'
#' @param models A list of fits of [train()].
#' @param testX,testY The predictors and outcomes of the test rows.
#' @param unkX The predictors of rows whose outcome is unknown.
#' @param unkOnly Whether to predict only `unkX`.
#' @param verbose Whether to report each set of predictions.
#' @return A data frame with the columns `obs`, `pred`, `model` (the method), `dataType`
#'   (`"Training"`, `"Test"` or `"Unknown"`) and `object` (the name in `models`). `extractProb()`
#'   puts a column of probabilities for each class before these.
#' @examples
#' fit <- train(mpg ~ wt + hp, mtcars[1:28, ], method = "lm", trControl = trainControl("none"))
#' tail(extractPrediction(list(line = fit), mtcars[29:32, ], mtcars$mpg[29:32]))
#'
#' cars <- transform(mtcars, vs = factor(vs, labels = c("vee", "straight")))
#' fit <- train(vs ~ wt, cars, method = "glm", trControl = trainControl("none"))
#' head(extractProb(list(logistic = fit)))
#' @export
extractPrediction <- function(models, testX = NULL, testY = NULL, unkX = NULL,
                              unkOnly = !is.null(unkX) && is.null(testX), verbose = FALSE) {
  tables <- extract_all(models, prediction_sets(testX, testY, unkX, unkOnly), FALSE, verbose)
  rows <- unlist(lapply(tables, function(table) names(table$pred)))
  table <- stack_sets(tables)
  names(table$pred) <- NULL
  rownames(table) <- if (length(rows) == nrow(table) && !anyDuplicated(rows)) rows
  table
}

#' @rdname extractPrediction
#' @export
extractProb <- function(models, testX = NULL, testY = NULL, unkX = NULL,
                        unkOnly = !is.null(unkX) && is.null(testX), verbose = FALSE) {
  stack_sets(extract_all(models, prediction_sets(testX, testY, unkX, unkOnly), TRUE, verbose))
}

stack_sets <- function(tables) if (length(tables) == 1L) tables[[1L]] else do.call(rbind, tables)

# The `x` and `y` of each set of rows. Those of the training set depend on the fit.
prediction_sets <- function(testX, testY, unkX, unkOnly) {
  unknown <- if (!is.null(unkX)) list(Unknown = list(x = as_predictors(unkX)))
  if (check_flag(unkOnly)) {
    return(unknown %||% abort("`unkOnly = TRUE` needs `unkX`."))
  }
  test <- if (!is.null(testX)) list(Test = list(x = as_predictors(testX)))
  if (!is.null(testY)) test$Test$y <- as_plain_outcome(testY, NROW(testX))
  c(list(Training = list()), test, unknown)
}

# A table for each fit and set.
extract_all <- function(models, sets, probabilities, verbose) {
  if (inherits(models, "train")) models <- list(models)
  if (!is.list(models) || !length(models) || !all(vapply(models, inherits, NA, "train"))) {
    abort("`models` must be a list of fits of train(), not %s.", describe(models))
  }
  same_outcome <- function(fit) setequal(fit$levels, models[[1L]]$levels)
  if (!all(vapply(models[-1L], same_outcome, NA))) {
    abort("The fits in `models` must all predict numbers, or all the same classes.")
  }
  objects <- names(models) %||% character(length(models))
  objects[!nzchar(objects)] <- paste0("Object", which(!nzchar(objects)))
  tables <- Map(function(fit, object) {
    lapply(names(sets), function(type) {
      table <- extract_set(fit, sets[[type]], probabilities)
      if (check_flag(verbose)) {
        cat(sprintf("%s : %d %s predictions were added\n", fit$method, nrow(table), tolower(type)))
      }
      labels <- list(model = fit$method, dataType = type, object = object)
      columns <- c(table, lapply(labels, rep, nrow(table)))
      new_frame(columns, row_names = .row_names_info(table, 0L))
    })
  }, unname(models), objects)
  unlist(tables, recursive = FALSE)
}

extract_set <- function(fit, set, probabilities) {
  if (is.null(set$x)) set <- training_set(fit)
  pred <- predict(fit, set$x, na.action = na.pass)
  obs <- set$y %||% rep(NA, length(pred))
  if (is.factor(pred) && !identical(attributes(obs), attributes(pred))) {
    obs <- factor(obs, union(levels(pred), levels(as.factor(obs))))
  }
  columns <- list(obs = unname(obs), pred = c(pred))
  if (!probabilities) {
    return(new_frame(columns))
  }
  shares <- predict(fit, set$x, type = "prob", na.action = na.pass)
  new_frame(c(shares, columns), row_names = .row_names_info(shares, 0L))
}

training_set <- function(fit) {
  data <- stored_data(fit, "score or predict the training rows")
  list(x = data[!names(data) %in% c(".outcome", ".weights")], y = data$.outcome)
}
