#' Nested resampling: an honest estimate for a tuned model
#'
#' The best of many candidates is partly the luckiest, so the score that [train()] reports for its
#' winner is optimistic. `nestedTrain()` runs the whole of `train()`, with its default grid,
#' pre-processing and tuning, on each training set of an outer resampling, and scores the result on
#' rows that played no part in it. That estimates the procedure, whose winners may differ.
#'
#' From the same seed, the final `fit` is the one that `train()` gives, and the outer resamples are
#' those that `train()` draws for `outerControl`. The result can therefore go into [resamples()] and
#' the tests beside plain fits. A registered foreach back end takes the outer resamples; otherwise
#' the inner ones run on threads. The results are the same.
#'
#' @section Keeping the two loops apart:
#' * A `group` in either control applies to both, unless each has its own. An inner loop with fewer
#'   groups than folds leaves out one group at a time.
#' * With time slices inside and no `outerControl`, the outer loop is five time slices with a
#'   growing window. With an `index` inside and no `outerControl`, it is the resamples of that
#'   `index`, so groups and time order hold there too. Those that leave nothing to tune on, such as
#'   the first time slice, are skipped.
#' * In an outer bootstrap sample, the copies of a row stay on one side of every inner split. An
#'   out-of-bag estimate cannot keep them so.
#' * An `index` in `trControl` numbers the rows of the data, and each inner loop uses the part of it
#'   that lies in its outer training set. But if all those sets have `m` rows and the `index` covers
#'   exactly rows 1 to `m`, it counts within each set, and the final fit draws its own resamples.
#'
#' @inheritParams train
#' @param x A data frame or matrix of predictors, or a formula. For `print()` and `plot()`, the
#'   result of `nestedTrain()`.
#' @param ... Further arguments of [train()], whose `trControl` is the inner loop. Those of the
#'   methods go to [predict.train()], [format()] and the lattice function.
#' @param outerControl The outer loop, from [trainControl()]: any scheme that holds rows out. It is
#'   scored as the inner loop is, unless it has a `summaryFunction` of its own.
#' @return A list of class `caretrs_nestedTrain`:
#' * `results`: the outer estimate, in one row with a column for each metric and its standard
#'   deviation.
#' * `resample`: the metrics of each outer resample.
#' * `winners`: for each outer resample, the chosen candidate and its inner score.
#' * `pred`: the predictions for the outer held-out rows.
#' * `fit`: `train()` on all rows, which `predict()` uses. `bestTune` and `finalModel` are its own.
#' * `control`: `outerControl`, with the rows and seeds that were used.
#' * `failures`: a row for each outer resample that failed, with its cause.
#'
#' `plot()` gives a lattice plot. [confusionMatrix()], [rocCurve()] and the other curves take the
#' result as they take a fit, and use its outer predictions.
#' @examples
#' set.seed(1)
#' nested <- nestedTrain(
#'   Species ~ ., iris,
#'   method = "knn", tuneLength = 5,
#'   trControl = trainControl("cv", 5), outerControl = trainControl("cv", 5)
#' )
#' nested
#' plot(nested)
#' predict(nested, head(iris))
#' @export
nestedTrain <- function(x, ...) UseMethod("nestedTrain")

#' @rdname nestedTrain
#' @export
nestedTrain.default <- function(x, y, ..., weights = NULL, outerControl = trainControl("cv", 5)) {
  if (missing(y)) abort("`y` is missing: give the outcome, or a formula as the first argument.")
  settings <- train_settings(...)
  data <- table_data(x, y, weights, settings)
  run_nested(data, settings, outerControl, missing(outerControl), match.call())
}

#' @rdname nestedTrain
#' @export
nestedTrain.formula <- function(form, data = NULL, ..., weights = NULL, subset = NULL,
                                na.action = na.fail, contrasts = NULL,
                                outerControl = trainControl("cv", 5)) {
  settings <- train_settings(...)
  training <- formula_method_data(settings, environment(), parent.frame())
  run_nested(training, settings, outerControl, missing(outerControl), match.call())
}

# The outer loop is train()'s own, over a single candidate whose engine is tune_each_resample().
run_nested <- function(data, settings, outer, outer_is_default, call) {
  started <- proc.time()
  loops <- plan_loops(data, settings$control, outer, outer_is_default)
  local_threads(loops$outer$threads %||% settings$control$threads)
  settings$control <- loops$final
  fit <- run_training(data, settings, call_as("train", call[names(call) != "outerControl"]))

  settings$control <- loops$inner
  job <- outer_job(data, fit, loops$outer)
  job$runner <- function(job, tasks, candidates) {
    tune_each_resample(job, tasks, data, settings, loops$relative)
  }
  preserving_seed({
    job$metrics <- probe_metrics(job)
    run <- resample_all(job, loops$plan, whole_procedure())
  })
  new_nested(job, loops$plan, run, fit, call_as("nestedTrain", call), started)
}

whole_procedure <- function() collapse_submodels(no_grid(), NULL)

outer_job <- function(data, fit, control) {
  if (identical(control$summaryFunction, defaultSummary, ignore.environment = TRUE)) {
    control$summaryFunction <- fit$control$summaryFunction
  }
  control$classProbs <- control$classProbs || fit$control$classProbs
  control$positive <- control$positive %||% fit$control$positive
  control[c("savePredictions", "returnResamp")] <- "final"
  list(
    data = data[names(data) != "source"], method = fit$method,
    model = list(parameters = list(parameter = "parameter")),
    control = suit_control(control, fit$modelInfo, fit$method, data)
  )
}

# The table of predictions for `tasks`, with the `winners` that made them.
tune_each_resample <- function(job, tasks, data, settings, relative) {
  workers <- worker_count(job$control$allowParallel && settings$control$allowParallel)
  job[c("runner", "data")] <- NULL
  job$control[c("index", "indexOut", "seeds", "group")] <- NULL
  data$source <- data$source[c("design", "predictors")]
  calls <- lapply(share_out(length(tasks$test), workers), function(share) {
    list(job, take_tasks(tasks, share), data, settings, relative)
  })
  tables <- if (length(calls) > 1L) {
    unlist(on_workers(tune_share, calls), recursive = FALSE)
  } else {
    do.call(tune_share, calls[[1L]], quote = TRUE)
  }
  table <- stack_tables(tables)
  table$winners <- do.call(rbind, lapply(tables, `[[`, "winner"))
  table
}

tune_share <- function(job, tasks, data, settings, relative) {
  job$data <- data
  lapply(seq_along(tasks$test), function(i) {
    name <- names(tasks$train)[i]
    log_line(job$control, "+ Outer ", name)
    on.exit(log_line(job$control, "- Outer ", name))
    test <- tasks$test[[i]]
    tune_and_predict <- function() {
      set.seed(tasks$seeds[[i]][1L])
      fit <- train_on_rows(data, settings, training_rows(tasks, i, NROW(data$y)), relative)
      c(predict_rows(fit, job, test), list(winner = winner_row(fit, name)))
    }
    capture_table(tune_and_predict(), function(error) failed_table(job, length(test), 1L, error))
  })
}

# A model that was not resampled has no inner score.
winner_row <- function(fit, resample) {
  score <- setNames(list(as.double(winner_results(fit)[[fit$metric]])[1L]), fit$metric)
  new_frame(c(list(Resample = resample), tuned_parameters(fit), score))
}

tuned_parameters <- function(fit) fit$bestTune[names(fit$bestTune) != "parameter"]

new_nested <- function(job, plan, run, fit, call, started) {
  details <- keep_details(job, run, no_grid())
  tables <- c(list(results = run$results, failures = run$failures), details[c("resample", "pred")])
  tables <- lapply(tables, function(table) table[names(table) != "parameter"])
  control <- job$control
  control[c("index", "indexOut", "seeds")] <- plan[c("index", "indexOut", "seeds")]
  metric <- if (fit$metric %in% job$metrics) fit$metric else job$metrics[1L]
  nested <- c(tables, fit[c("bestTune", "finalModel", "method", "modelType", "levels")], list(
    winners = run$rounds[[1L]]$table$winners, fit = fit, control = control, call = call,
    metric = metric, maximize = higher_is_better(fit, metric), perfNames = job$metrics,
    times = replace(fit$times, "everything", list(proc.time() - started))
  ))
  structure(nested, class = "caretrs_nestedTrain")
}
