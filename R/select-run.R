# What rfe() and sbf() share: their data, resamples and scores, on the parts of train().
#
# Each resample yields a `table` of predictions as the engines make them, with a column for each
# subset of predictors, and what it `found` out about the predictors.

selection_settings <- list(control = list(returnData = FALSE))

selection_data <- function(x, y) {
  if (inherits(x, "recipe")) abort("caretrs does not select from recipes. Use a formula.")
  if (missing(y)) abort("`y` is missing: give the outcome, or a formula as the first argument.")
  table_data(x, y, NULL, selection_settings)
}

# For a formula method, given its `frame` and its `caller`.
selection_formula_data <- function(frame, caller) {
  frame$weights <- NULL
  data <- formula_method_data(selection_settings, frame, caller)
  if (!is.null(data$offset)) abort("Feature selection cannot use the `offset()` in the formula.")
  data$x <- as.data.frame(data$x)
  data
}

# Draws the resamples, and `per_resample` seeds for each if asked to, in caret's order.
new_selection_job <- function(data, control, dots, per_resample) {
  if (!ncol(data$x)) abort("There are no predictors to select from.")
  summary <- control$functions$summary
  # Under its own name, the default scores all resamples in one call.
  if (identical(summary, lmFuncs$summary, ignore.environment = TRUE)) summary <- defaultSummary
  job <- list(
    data = data[c("x", "y", "type", "levels")], functions = control$functions, dots = dots,
    engine = getOption("caretrs.engine"), plan = selection_plan(data, control),
    control = c(
      control[!names(control) %in% c("functions", "index", "indexOut")],
      list(classProbs = is.factor(data$y), summaryFunction = summary)
    )
  )
  job$metrics <- preserving_seed(probe_metrics(job))
  skip_trial_draws(data$y)
  job$plan$seeds <- selection_seeds(control$seeds, length(job$plan$train), per_resample)
  job
}

selection_plan <- function(data, control) {
  scheme <- schemes()[[control$method]]
  splits <- if (is.null(control$index) && is.null(control$indexOut)) {
    scheme$split(data$y, control, NULL)
  } else {
    user_splits(control, data$source, NULL)
  }
  total <- length(data$y)
  if (!is.list(splits[["test"]])) splits <- list(train = splits, test = rows_outside(splits, total))
  all_rows <- if (isTRUE(scheme$apparent)) list(AllData = seq_len(total))
  list(
    index = splits$train, indexOut = splits$test, singly = isTRUE(splits$singly),
    train = c(all_rows, splits$train), test = c(all_rows, splits$test),
    apparent = length(all_rows), pooled = isTRUE(scheme$pooled)
  )
}

# caret's trial of the summary function takes other draws here than it does in train().
skip_trial_draws <- function(y) {
  size <- min(10L, length(y))
  replicate(2L, sample.int(length(y), size))
  runif(size * nlevels(y))
}

selection_seeds <- function(seeds, resamples, per_resample) {
  if (is.null(seeds)) {
    count <- resamples * per_resample + 1
    drawn <- sample.int(1e6L, count, replace = count > 1e6)
    return(unname(split(drawn, (seq_len(count) - 1L) %/% per_resample)))
  }
  if (!all(is.na(seeds))) check_seeds(as.list(seeds), resamples, per_resample)
}

# Calls `select(job, train, test, seeds, label)` for every resample. That returns what it `found`,
# its `subsets` of predictors, and for each a table in `tables`, or NULL to leave the fit to the
# native engine. `refit(job, train, test, columns)` makes the `table` if the engine does not.
#
# The stream ends where the last resample leaves it, on whichever worker.
run_selection <- function(job, select, refit, per_resample) {
  job$refit <- refit
  tasks <- job$plan[c("train", "test", "seeds", "singly")]
  shares <- share_out(length(tasks$test), worker_count(job$control$allowParallel))
  job$plan <- NULL
  if (length(shares) == 1L) {
    return(select_in_turn(job, tasks, select)$resamples)
  }
  tasks$seeds <- tasks$seeds %||% selection_seeds(NULL, length(tasks$test), per_resample)
  calls <- lapply(shares, function(share) list(job, take_tasks(tasks, share), select))
  parts <- on_workers(select_in_turn, calls)
  restore_seed(parts[[length(parts)]]$stream)
  unlist(lapply(parts, `[[`, "resamples"), recursive = FALSE)
}

select_in_turn <- function(job, tasks, select) {
  total <- length(tasks$test)
  progress <- new_progress(total, list(verboseIter = job$control$verbose))
  on.exit(progress$close())
  resamples <- list()
  while (length(resamples) < total) {
    batch <- length(resamples) + seq_len(min(progress$stride(), total - length(resamples)))
    resamples[batch] <- select_batch(job, take_tasks(tasks, batch), select)
    progress$update(length(resamples))
  }
  finish <- function(resample, i) {
    for (k in which(!lengths(resample$tables))) {
      resample$tables[[k]] <- on_split(job$refit, job, tasks, i, resample$subsets[[k]])$table
    }
    list(table = join_tables(resample$tables), found = resample$found)
  }
  list(resamples = Map(finish, resamples, seq_along(resamples)), stream = current_seed())
}

select_batch <- function(job, tasks, select) {
  ranked <- if (!is.null(job$shortcut$ranker)) rank_natively(job, tasks)
  resamples <- lapply(seq_along(tasks$test), function(i) {
    job$first_step <- ranked[[i]]
    resample <- on_split(select, job, tasks, i, tasks$seeds[[i]], names(tasks$train)[i])
    c(resample, list(seeds = subset_seeds(job, length(resample$subsets))))
  })
  if (is.null(job$shortcut)) resamples else predict_natively(job, tasks, resamples)
}

# Calls `work(job, train, test, ...)`. The rows of a resample are copied only if it reads them.
on_split <- function(work, job, tasks, i, ...) {
  rows <- function(which) take_data(job$data, which)
  work(job, rows(training_rows(tasks, i, length(job$data$y))), rows(tasks$test[[i]]), ...)
}

# Passing the data through do.call() would put all of it in the model's call.
fit_selection <- function(job, x, y, ...) {
  fit_with <- function(...) job$functions$fit(x, y, ...)
  withCallingHandlers(
    do.call(fit_with, c(list(...), job$dots), quote = TRUE),
    error = function(error) abort("A fit failed: %s%s", conditionMessage(error), data_hint(x))
  )
}

take_columns <- function(x, names) {
  if (is.matrix(x)) x[, names, drop = FALSE] else new_frame(.subset(x, names), nrow(x))
}

# A table of one column from what a `pred` function returns: predictions, or a table of `pred` and
# the class probabilities.
answer_table <- function(answer, data) {
  rows <- length(data$y)
  tabular <- "pred" %in% colnames(answer)
  if (tabular) answer <- as.data.frame(answer)
  classes <- if (tabular) names(answer) %in% c(levels(data$y), make.names(levels(data$y), TRUE))
  list(
    sizes = rows,
    pred = matrix(prediction_codes(if (tabular) answer$pred else answer, data$levels, rows)),
    prob = if (any(classes)) list(as_probabilities(answer[classes], data$levels, rows))
  )
}

# The `table` of all resamples and its `scores`, as a round of train() has them, and the `results`.
score_selection <- function(job, resamples, candidates) {
  plan <- job$plan
  table <- stack_tables(lapply(resamples, `[[`, "table"))
  rows <- unlist(plan$test, use.names = FALSE)
  round <- list(
    candidates = candidates, tasks = plan, table = table, rows = rows, has_submodels = TRUE
  )
  if (plan$pooled) table$sizes <- length(rows)
  round$scores <- score_table(job, table, rows)
  for (text in table$warnings) warning(text, call. = FALSE)
  warn_unpredicted(job, list(round))
  if (plan$pooled) {
    return(c(round, list(results = ordered_results(candidates, round$scores))))
  }
  apparent <- rep(seq_along(resamples), nrow(candidates)) <= plan$apparent
  held_out <- list(
    candidates = candidates, scores = round$scores[!apparent, , drop = FALSE],
    table = list(sizes = lengths(plan$indexOut))
  )
  results <- average_rounds(list(held_out))
  if (plan$apparent) {
    blended <- blend_632(held_out, list(scores = round$scores[apparent, , drop = FALSE]))
    results <- add_columns(results, held_out, blended, "%s")
  }
  c(round, list(results = results))
}

# The cells of each resample's confusion matrices, under the names that caret gives them here.
selection_cells <- function(job, round) {
  if (is.factor(job$data$y) && nlevels(job$data$y) <= 50L) {
    cells <- cell_rows(job, job$plan$pooled, round, seq_along)
    setNames(cells, sub("^cell", ".cell", names(cells)))
  }
}

selection_predictions <- function(job, round) {
  frame <- prediction_rows(job, job$plan$pooled, replace(round, "has_submodels", FALSE), seq_along)
  classes <- intersect(levels(job$data$y), names(frame))
  frame[intersect(c("pred", classes, "obs", "Variables", "Resample", "rowIndex"), names(frame))]
}

# The fields that both results end with. `started` are the clocks of the run and of its final fit.
finish_selection <- function(fields, kind, job, data, control, started) {
  control[c("index", "indexOut")] <- job$plan[c("index", "indexOut")]
  if (is.null(control$seeds)) control$seeds <- job$plan$seeds
  by_formula <- isTRUE(data$source$by_formula)
  fields$control <- control
  fields$times <- list(everything = proc.time() - started$run, final = proc.time() - started$final)
  shared <- list(obsLevels = levels(data$y), dots = job$dots, design = data$source$design)
  result <- structure(
    c(fields, shared, if (by_formula) formula_fields(data$source, data$x)),
    class = c(paste0("caretrs_", kind), kind, if (by_formula) paste0(kind, ".formula"))
  )
  result$times$prediction <- rep(NA, 3L)
  if (control$timingSamps) {
    x <- take_rows(data$x, sample.int(nrow(data$x), control$timingSamps, replace = TRUE))
    result$times$prediction <- system.time(predict_selected(result, x))
  }
  result
}

# As in train(), seeds that the user gave must not reset the caller's stream.
local_callers_stream <- function(seeds, frame = parent.frame()) {
  if (!all(is.na(seeds))) {
    do.call(on.exit, list(call("restore_seed", current_seed()), add = TRUE), envir = frame)
  }
}

# New data as the `fit` function saw its data. Without a formula, only `needed` columns are read.
selection_inputs <- function(object, newdata, needed) {
  newdata <- as_predictors(newdata)
  design <- object$design
  if (!is.null(object[["coefnames"]])) {
    return(as.data.frame(apply_design(design, newdata)$x))
  }
  by_name <- ncol(newdata) != ncol(design$prototype) || is.data.frame(newdata)
  # The parts of a matrix column are not among the names.
  if (by_name && all(needed %in% column_names(design$prototype))) {
    design$prototype <- design$prototype[, needed, drop = FALSE]
  }
  apply_design(design, newdata)$x
}

predict_selected <- function(object, x) {
  object$control$functions$pred(object$fit, x[, object$optVariables, drop = FALSE])
}
