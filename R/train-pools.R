# Prepared resamples for the native engine. A pool has `data`, and for each of its resamples the
# `train` and `test` rows in it, the `seeds`, and with class sampling the `streams` after it.

# The table of the candidates that `fits` serve, or NULL if the learner declines.
run_prepared <- function(fits, job, tasks, candidates) {
  members <- which(candidates$fit %in% fits)
  grid <- take_rows(candidates$table, members)
  prepare <- pool_preparer(job)
  pools <- lapply(seq_along(tasks$test), function(i) {
    set.seed(tasks$seeds[[i]][fits[1L]])
    seeds <- list(seeds = tasks$seeds[[i]][candidates$fit[members]])
    # A resample that cannot be prepared fails alone.
    pool <- capture_table(
      c(prepare(training_rows(tasks, i, NROW(job$data$y)), tasks$test[[i]]), seeds),
      function(error) failed_table(job, length(tasks$test[[i]]), length(members), error)
    )
    if (!is.null(job$control$sampling)) pool$streams <- current_seed()[-1L]
    pool
  })
  if (is.null(job$preProcess) && picks_rows(job$control$sampling)) {
    return(solve_pools(job, list(merge_pools(pools)), grid)[[1L]])
  }
  ready <- which(vapply(pools, function(pool) is.null(pool$failures), NA))
  solved <- solve_pools(job, pools[ready], grid)
  if (length(solved) == length(ready)) {
    table <- stack_tables(replace(pools, ready, solved))
    table$warnings <- unique(c(unlist(lapply(pools, `[[`, "warnings")), table$warnings))
    table
  }
}

# Resamples of the same data let the learner do its groundwork once.
merge_pools <- function(pools) {
  join <- function(field) unlist(lapply(pools, `[[`, field), recursive = FALSE)
  c(pools[[1L]]["data"], lapply(setNames(nm = c("train", "test", "seeds", "streams")), join))
}

# A function from the training and test rows of a resample to its pool.
#
# Where sampling only picks rows, the pool holds each row of the data once, so that nothing is
# copied and learners can treat repeats as weights.
pool_preparer <- function(job) {
  sampling <- job$control$sampling
  if (!is.null(sampling) && !picks_rows(sampling)) {
    return(function(train, test) stacked_pool(prepare_fold(job, train, test)))
  }
  data <- job$data
  balance <- function(rows) rows[balance_rows(data$y[rows], sampling$name)]
  transform <- if (!is.null(job$preProcess)) {
    refitting_preprocessor(data$x, data$y, job$preProcess, job$control$preProcOptions)
  }
  function(train, test) {
    if (isTRUE(sampling$first)) train <- balance(train)
    if (!is.null(transform)) data$x <- transform(train)
    if (isFALSE(sampling$first)) train <- balance(train)
    list(data = data, train = list(train), test = list(test))
  }
}

stacked_pool <- function(fold) {
  data <- fold$train
  size <- length(data$y)
  data$x <- rbind(data$x, fold$test$x)
  for (field in c("y", "weights", "offset")) data[[field]] <- c(data[[field]], fold$test[[field]])
  list(data = data, train = list(seq_len(size)), test = list(size + seq_along(fold$test$y)))
}
