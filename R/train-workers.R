# Spreading work over the back end that the user has registered with foreach.

# The number of workers to use. Nothing can be registered unless foreach is loaded.
worker_count <- function(allow) {
  # A forked worker inherits the registration, and must not fork again.
  available <- isNamespaceLoaded("foreach") && !isTRUE(getOption("caretrs.worker"))
  if (allow && available) foreach::getDoParWorkers() else 1L
}

spread_tasks <- function(job, tasks, candidates) {
  shares <- share_out(length(tasks$test), worker_count(job$control$allowParallel))
  if (length(shares) == 1L) {
    return(run_batches(job, tasks, candidates))
  }
  job$control[c("index", "indexOut", "seeds", "group")] <- NULL
  calls <- lapply(shares, function(share) list(job, take_tasks(tasks, share), candidates))
  tables <- on_workers(run_batches, calls)
  engines <- unique(vapply(tables, `[[`, "", "engine"))
  if (length(engines) > 1L) {
    return(spread_tasks(replace(job, "engine", "r"), tasks, candidates))
  }
  c(stack_tables(tables), engine = engines)
}

# One run of consecutive items for each worker, so that the data travel to it once.
share_out <- function(items, workers) parallel::splitIndices(items, max(min(items, workers), 1L))

# Calls `work`, a function of this package, with each list of arguments in `calls`.
on_workers <- function(work, calls) {
  setup <- list(
    rng = RNGkind(),
    # Unless told otherwise, workers are taken to share the cores between them already.
    options = list(
      caretrs.threads = getOption("caretrs.threads", 1L), caretrs.worker = TRUE,
      caretrs.engine = getOption("caretrs.engine"), contrasts = getOption("contrasts")
    )
  )
  parcels <- lapply(calls, function(arguments) {
    list(open = work_on_parcel, work = work, arguments = arguments, setup = setup)
  })
  # Every fit sets its own seed, which doFuture cannot see.
  before <- options(doFuture.rng.onMisuse = "ignore")
  on.exit(options(before))
  loop <- foreach::foreach(parcel = parcels)
  dopar <- as.call(list(foreach::`%dopar%`, loop, quote(parcel$open(parcel))))
  # An empty environment leaves foreach no variables to export.
  results <- tryCatch(eval(dopar, new.env(parent = globalenv())), error = lost_worker)
  if (length(results) != length(calls) || !all(vapply(results, is.list, NA))) lost_worker()
  for (result in results) if (!is.null(result$error)) stop(result$error)
  lapply(results, `[[`, "value")
}

work_on_parcel <- function(parcel) {
  setup <- parcel$setup
  before <- options(setup$options)
  on.exit(options(before))
  preserving_seed({
    suppressWarnings(do.call(RNGkind, as.list(setup$rng)))
    tryCatch(
      list(value = do.call(parcel$work, parcel$arguments, quote = TRUE)),
      error = function(error) list(error = simpleError(conditionMessage(error)))
    )
  })
}

lost_worker <- function(error = simpleError("it returned nothing")) {
  abort(
    paste(
      "A worker of the foreach back end \"%s\" was lost (%s). It may have run out of memory,",
      "or its cluster was stopped. Register a new one, or call `foreach::registerDoSEQ()`."
    ),
    foreach::getDoParName(), conditionMessage(error)
  )
}
