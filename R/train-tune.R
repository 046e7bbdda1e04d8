# Resamples the candidates and picks one.

# The fields of the result that tuning decides.
tune <- function(job, plan, candidates, settings) {
  if (job$control$method != "oob") goal <- choose_metric(job, settings)
  run <- if (job$control$method == "none") {
    skip_resampling(job, candidates)
  } else if (job$control$method == "oob") {
    resample_out_of_bag(job, plan, candidates)
  } else if (isTRUE(plan$scheme$adaptive)) {
    resample_racing(job, plan, candidates, goal)
  } else {
    resample_all(job, plan, candidates)
  }
  if (job$control$method == "oob") {
    job$metrics <- setdiff(names(run$results), names(candidates$table))
    goal <- choose_metric(job, settings)
  }
  chosen <- if (job$control$method == "none") run else select_winner(job, run, goal, plan)
  log_final_fit(job$control, chosen$bestTune, nrow(candidates$table) > 1L)
  c(
    goal, chosen[c("results", "bestTune")], keep_details(job, run, chosen$bestTune),
    list(perfNames = job$metrics, engine = run$engine, failures = run$failures)
  )
}

skip_resampling <- function(job, candidates) {
  metrics <- setNames(rep(list(numeric()), length(job$metrics)), job$metrics)
  results <- new_frame(c(metrics, take_rows(candidates$table, integer())))
  list(results = results, bestTune = candidates$table)
}

# A run has `results`, a row for each candidate, and the `rounds` that they were made from.
resample_all <- function(job, plan, candidates) {
  scheme <- plan$scheme
  total <- NROW(job$data$y)
  pooled <- isTRUE(scheme$pooled)
  apparent <- if (isTRUE(scheme$apparent) || (pooled && job$control$trainError)) {
    run_round(job, all_rows_task(plan, total), candidates)
  }
  round <- run_round(job, plan_tasks(plan, job$control, total), candidates, pooled)
  run <- review_rounds(job, list(round))

  results <- if (pooled) pooled_results(job, round) else average_rounds(list(round))
  if (!is.null(scheme$estimate)) results <- scheme$estimate(results, job, round, apparent)
  if (job$control$trainError) {
    training <- if (pooled) apparent$scores else mean_scores(training_scores(job, round), round)
    results <- add_columns(results, round, training, "Train%s")
  }
  c(run, list(results = results, pooled = pooled))
}

# Runs some candidates on some resamples, and scores them: by resample, or `pooled`.
run_round <- function(job, tasks, candidates, pooled = FALSE) {
  table <- run_tasks(job, tasks, candidates)
  rows <- unlist(tasks$test, use.names = FALSE)
  scored <- if (pooled) replace(table, "sizes", length(rows)) else table
  list(
    candidates = candidates$table, has_submodels = anyDuplicated(candidates$fit) > 0L,
    tasks = tasks, table = table, rows = rows, scores = score_table(job, scored, rows)
  )
}

# Each resample's metrics on its own training rows.
training_scores <- function(job, round) {
  train <- round$tasks$train
  table <- round$table$also
  if (!identical(round$tasks$also, train)) {
    # All rows were predicted, so the training rows are picked from among them.
    starts <- rep(cumsum(table$sizes) - table$sizes, lengths(train))
    table <- pick_predictions(table, starts + unlist(train), lengths(train, use.names = FALSE))
  }
  score_table(job, table, unlist(train, use.names = FALSE))
}

resample_out_of_bag <- function(job, plan, candidates) {
  if (!identical(job$control$summaryFunction, defaultSummary, ignore.environment = TRUE)) {
    warn("`summaryFunction` is ignored: out-of-bag metrics come from the model.")
  }
  if (job$control$trainError) abort("`trainError` needs a resampling `method` other than \"oob\".")
  log <- fit_logger(job, candidates)
  fits <- lapply(seq_len(nrow(candidates$loop)), function(i) {
    log("+", "", i)
    on.exit(log("-", "", i))
    set.seed(plan$seeds[[1L]][i])
    fitted <- fit_prepared(job, job$data, take_rows(candidates$loop, i), last = FALSE)
    list(scores = job$model$oob(fitted$model), engine = fitted$engine)
  })
  log_line(job$control, "Aggregating results")
  scores <- as.data.frame(do.call(rbind, lapply(fits, `[[`, "scores")))
  list(results = cbind(scores, candidates$loop), engine = fits[[1L]]$engine)
}
