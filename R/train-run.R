# Runs resamples through an engine, in batches, here or on the workers of a foreach back end.

# The table of predictions for `tasks`, with the `engine` that made it. Where the tasks ask for
# more than the held-out rows, those predictions are in its `also`.
run_tasks <- function(job, tasks, candidates) {
  held_out <- lengths(tasks$test, use.names = FALSE)
  if (!is.null(tasks$also)) tasks$test <- Map(c, tasks$test, tasks$also)
  check_size(
    8 * sum(as.double(lengths(tasks$test))) * nrow(candidates$table) *
      (1 + wants_probabilities(job) * length(job$data$levels)),
    "The predictions for this `tuneGrid` and `number` of resamples"
  )
  job$source <- NULL
  # Nested validation brings a runner that tunes inside each resample.
  table <- (job$runner %||% spread_tasks)(job, tasks, candidates)
  if (is.null(tasks$also)) {
    return(table)
  }
  also <- slice_table(table, held_out, table$sizes - held_out)
  c(slice_table(table, 0L, held_out), list(also = also))
}

run_batches <- function(job, tasks, candidates) {
  total <- length(tasks$test)
  largest <- largest_batch(job, tasks)
  progress <- new_progress(total, job$control)
  on.exit(progress$close())
  tables <- list()
  done <- 0L
  while (done < total) {
    batch <- take_tasks(tasks, done + seq_len(min(progress$stride(), largest, total - done)))
    table <- run_native_engine(job, batch, candidates)
    if (is.null(table)) {
      # One engine serves the whole run, so that batches and workers cannot change the result.
      if (done && !identical(job$engine, "r")) {
        return(run_batches(replace(job, "engine", "r"), tasks, candidates))
      }
      job$engine <- "r"
      table <- run_r_engine(job, batch, candidates)
    } else {
      log_batch(job, batch, candidates)
    }
    tables <- c(tables, list(table))
    done <- done + length(batch$test)
    progress$update(done)
  }
  c(stack_tables(tables), engine = if (identical(job$engine, "r")) "r" else "native")
}

# Limits the copies of rows and of prepared data that exist at one time.
largest_batch <- function(job, tasks) {
  rows <- as.double(nrow(job$data$x))
  each <- if (prepares_folds(job)) 8 * rows * ncol(job$data$x) else 4 * rows * !tasks$singly
  threads <- thread_count()
  threads * max(floor(128 * 1024^2 / max(each, 1) / threads), 1)
}
