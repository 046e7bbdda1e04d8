# The R engine: a model list's own `fit`, `predict` and `prob`, one fit at a time.

run_r_engine <- function(job, tasks, candidates) {
  check_model_installed(job$model, job$method)
  params <- lapply(seq_len(nrow(candidates$loop)), take_rows, x = candidates$loop)
  counts <- tabulate(candidates$fit)
  log <- fit_logger(job, candidates)
  stack_tables(lapply(seq_along(tasks$test), function(i) {
    get_fold <- fold_source(job, training_rows(tasks, i, NROW(job$data$y)), tasks$test[[i]])
    join_tables(lapply(seq_along(params), function(fit) {
      log("+", names(tasks$train)[i], fit)
      on.exit(log("-", names(tasks$train)[i], fit))
      set.seed(tasks$seeds[[i]][fit])
      capture_table(
        fit_and_predict(job, get_fold(), params[[fit]], candidates$submodels[[fit]], counts[fit]),
        function(error) failed_table(job, length(tasks$test[[i]]), counts[fit], error)
      )
    }))
  }))
}

check_model_installed <- function(model, method) {
  check_installed(model[["library"]] %||% character(), sprintf("Method \"%s\"", method))
}

# Gives a resample's prepared data. Candidates share it, unless preparing drew random numbers.
fold_source <- function(job, train_rows, test_rows) {
  shared <- NULL
  function() {
    if (!is.null(shared)) {
      return(shared)
    }
    before <- current_seed()
    fold <- prepare_fold(job, train_rows, test_rows)
    if (identical(before, current_seed())) shared <<- fold
    fold
  }
}

fit_and_predict <- function(job, fold, param, submodels, count) {
  fit <- fit_model(job, fold$train, param, last = FALSE)
  newdata <- with_offset(fold$test$x, fold$test$offset)
  if (count == 1L) submodels <- NULL
  ask <- function(method) {
    answer <- method(modelFit = fit, newdata = newdata, submodels = submodels)
    if (count > 1L && length(answer) != count) abort("The model must answer for each submodel.")
    if (count > 1L) answer else list(answer)
  }
  table <- blank_table(job, nrow(newdata), count)
  if (job$data$type != "MultiLabel") {
    codes <- lapply(ask(job$model$predict), prediction_codes, job$data$levels, nrow(newdata))
    table$pred[] <- unlist(codes)
  }
  if (wants_probabilities(job)) {
    table$prob <- lapply(ask(job$model$prob), as_probabilities, job$data$levels, nrow(newdata))
  }
  table
}

# Fits one candidate, and marks the fit with what caret's model lists expect to find on it.
fit_model <- function(job, data, param, last, native_fit = NULL) {
  x <- with_offset(data$x, data$offset)
  y <- data$y
  weights <- data$weights
  lev <- data$levels
  probs <- job$control$classProbs
  # Passing values through do.call() would put the whole data set in the model's call.
  fit_with <- function(...) {
    job$model$fit(
      x = x, y = y, wts = weights, param = param, lev = lev, last = last, classProbs = probs, ...
    )
  }
  fit <- if (is.null(native_fit)) {
    do.call(fit_with, job$dots, quote = TRUE)
  } else {
    native_fit(x = x, y = y, wts = weights, param = param, lev = lev, classProbs = probs)
  }
  if (is.list(fit) && !isS4(fit)) {
    fit$xNames <- colnames(x)
    fit$problemType <- data$type
    fit$tuneValue <- param
    fit$obsLevels <- lev
    fit$param <- job$dots
  }
  fit
}

# Models that accept an offset find it on their predictors.
with_offset <- function(x, offset) {
  if (!is.null(offset)) attr(x, "offset") <- offset
  x
}

# A model's predictions as numbers, or as positions in `levels`.
prediction_codes <- function(predictions, levels, rows) {
  if (is.data.frame(predictions)) predictions <- predictions[[1L]]
  check_prediction_count(length(predictions), rows)
  if (!is.character(levels)) {
    return(as.double(unname(predictions)))
  }
  codes <- if (is.factor(predictions)) {
    match(attr(predictions, "levels"), levels)[predictions]
  } else {
    match(as.character(predictions), levels)
  }
  unknown <- if (anyNA(codes)) is.na(codes) & !is.na(predictions)
  if (any(unknown)) {
    abort("The model predicts %s, which is not a class.", quote_names(predictions[unknown][1L]))
  }
  as.double(codes)
}

# A model's probabilities, with a column for each level. A class that it never saw gets zero.
as_probabilities <- function(prob, levels, rows) {
  prob <- as.matrix(prob)
  check_prediction_count(nrow(prob), rows)
  found <- match(colnames(prob), levels)
  if (anyNA(found)) found <- match(colnames(prob), make.names(levels, unique = TRUE))
  if (!length(found) || anyNA(found)) found <- seq_along(levels)
  if (length(found) != ncol(prob)) {
    abort("The model's probabilities must have a column named after each class.")
  }
  out <- matrix(0, rows, length(levels), dimnames = list(rownames(prob), NULL))
  out[, found] <- prob
  out
}

check_prediction_count <- function(count, rows) {
  if (count != rows) {
    abort("The model gave %d predictions for %d rows. Are there missing values?", count, rows)
  }
}
