# The native engine: a batch of resamples goes to a Rust learner in one call.

may_go_native <- function(job) is.function(job$model$native) && !identical(job$engine, "r")

# What the model's `native` field offers for this data and these candidates; NULL if it declines.
choose_native <- function(job, data, grid = NULL, task = "resample") {
  learner <- if (may_go_native(job)) job$model$native(data$x, data$y, data$weights, job$dots)
  if (is.null(learner[[task]])) {
    return(NULL)
  }
  if (is.null(grid) || is.null(learner$accepts) || learner$accepts(grid)) learner
}

# NULL if the learner declines, and the R engine should take over.
run_native_engine <- function(job, tasks, candidates) {
  if (!may_go_native(job)) {
    return(NULL)
  }
  if (!prepares_folds(job)) {
    pool <- list(data = job$data, train = unname(tasks$train), test = unname(tasks$test))
    if (tasks$singly) pool[c("train", "test")] <- list(NULL, unlist(pool$test))
    seeds <- vapply(tasks$seeds, `[`, numeric(length(candidates$fit)), candidates$fit)
    return(solve_pools(job, list(c(pool, list(seeds = seeds))), candidates$table)[[1L]])
  }
  # As in caret, each fit draws its own class sample.
  fits <- seq_len(nrow(candidates$loop))
  sets <- if (is.null(job$control$sampling)) list(fits) else as.list(fits)
  tables <- lapply(sets, run_prepared, job = job, tasks = tasks, candidates = candidates)
  if (all(lengths(tables))) join_tables(tables)
}

# A table for each pool of data, or NULL if the learner declines any of them.
solve_pools <- function(job, pools, grid) {
  learners <- lapply(pools, function(pool) choose_native(job, pool$data, grid))
  if (!length(pools) || !all(lengths(learners))) {
    return(NULL)
  }
  problems <- lapply(pools, function(pool) {
    data <- pool$data
    splits <- list(train = pool$train, test = pool$test, seeds = as.integer(pool$seeds))
    splits$streams <- pool$streams
    c(native_dataset(data$x, data$y, data$weights, data$offset), splits)
  })
  threads <- pool_threads(job, pools, grid, learners[[1L]]$memory)
  batch <- list(problems = problems, probabilities = wants_probabilities(job), threads = threads)
  Map(label_native_table, native(learners[[1L]]$resample(batch, grid)), pools)
}

# As many threads as memory allows. Rust holds all indices and predictions until the batch ends.
pool_threads <- function(job, pools, grid, memory) {
  sizes <- function(part) as.double(unlist(lapply(pools, function(pool) lengths(pool[[part]]))))
  tested <- sizes("test")
  per_row <- 8 * (1 + wants_probabilities(job) * length(job$data$levels))
  held <- 4 * sum(sizes("train"), tested) + nrow(grid) * sum(per_row * tested + 200)
  data <- pools[[1L]]$data
  need <- learner_memory(memory, data$x, data$y, grid, max(tested))
  # Fits to different pools share at most one more table, as knn's do.
  if (length(pools) > 1L) need <- c(shared = 8 * prod(dim(data$x)), each = sum(need))
  threads_with_room(need[["each"]], "Resampling `x` with this `tuneGrid`", held + need[["shared"]])
}

label_native_table <- function(table, pool) {
  table$sizes <- lengths(pool$test)
  table$failures <- lapply(table$failures, function(failure) {
    replace(failure, "cause", failure_text(failure$cause, colnames(pool$data$x)))
  })
  table
}
