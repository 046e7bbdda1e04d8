# Declares and times benchmark jobs. See bench/run.R.

jobs <- new.env()
jobs$all <- list()

load_jobs <- function() {
  source("bench/sweep.R")
  for (file in Sys.glob("bench/jobs-*.R")) {
    jobs$family <- sub("^jobs-(.*)\\.R$", "\\1", basename(file))
    source(file, local = new.env())
  }
  suppressMessages(lapply(c("caret", "caretrs"), loadNamespace))
  invisible()
}

# Calls `work` in a new R process that has read this file.
in_fresh_r <- function(work, ...) {
  worker <- parallel::makePSOCKcluster(1, outfile = "")
  on.exit(parallel::stopCluster(worker))
  parallel::clusterCall(worker, source, "bench/harness.R")
  parallel::clusterCall(worker, work, ...)[[1]]
}

# `run(p, data)` does the job with the package whose namespace is `p`: it is timed for caretrs and,
# if `goals` names it, for caret. `peers` holds a `function(data)` for each other name in `goals`,
# whose values are the speed-ups aimed for. `agree(ours, theirs)` checks every peer's result.
# With `by_package`, `data()` is a list of what caretrs and caret get. Other peers get ours.
job <- function(name, goals, data, run, agree = same_numbers, peers = list(), by_package = FALSE) {
  delayedAssign("caret", asNamespace("caret"))
  peers[[two_workers]] <- function(data) with_two_workers(run(caret, data))
  jobs$all[[name]] <- list(
    family = jobs$family, goals = goals, data = data, run = run, agree = agree, peers = peers,
    by_package = by_package
  )
}

two_workers <- "caret on 2 workers"

with_two_workers <- function(work) {
  doParallel::registerDoParallel(cores = 2)
  on.exit(foreach::registerDoSEQ())
  work
}

# The goals of a job that resamples: `speed_up` over caret, and to beat caret on two forked workers.
resampling_goals <- function(speed_up) setNames(c(speed_up, 1), c("caret", two_workers))

same_numbers <- function(ours, theirs, tolerance = 1e-6) {
  isTRUE(all.equal(ours, theirs, tolerance = tolerance, check.attributes = FALSE))
}

is_installed <- function(package) nzchar(system.file(package = package))

package_data <- function(name, package) {
  get(utils::data(list = name, package = package, envir = environment()))
}

# A data set whose column `outcome` is called `y`.
real_data <- function(name, package, outcome) {
  data <- package_data(name, package)
  setNames(data, replace(names(data), names(data) == outcome, "y"))
}

spam <- function() real_data("spam", "kernlab", "type")

# `n` rows of `p` correlated normal columns, and an outcome `y` of `classes` classes or numbers.
simulated <- function(n, p, classes = 0L) {
  x <- matrix(rnorm(n * p), n, dimnames = list(NULL, paste0("x", seq_len(p)))) + rnorm(n) / 2
  signal <- drop(x %*% (1 / seq_len(p))) + x[, 1] * x[, 2] / 2 + rnorm(n)
  breaks <- quantile(signal, seq(0, 1, length.out = classes + 1L))
  y <- if (classes) cut(signal, breaks, letters[seq_len(classes)], TRUE) else signal
  data.frame(x, y = y)
}

since <- function(start) as.numeric(Sys.time() - start, units = "secs")

# The seconds that one of so many `calls` in a row takes, and the value of the first.
time_calls <- function(work, calls) {
  set.seed(1)
  start <- Sys.time()
  value <- work()
  for (call in seq_len(calls - 1L)) work()
  # A job may report a more exact time of its own.
  list(seconds = c(attr(value, "seconds"), since(start) / calls)[1], value = value)
}

# For each of `works`, the median time of the runs that fit in `budget` seconds, and the last run's
# value. They take turns, so that a drift in the machine's speed affects all alike.
measure <- function(works, budget = 0.2) {
  sink(nullfile())
  on.exit(sink())
  runs <- lapply(works, function(work) list(seconds = numeric(), spent = 0))
  # Each gets five runs, unless they are long.
  is_due <- function(so_far) so_far$spent < if (length(so_far$seconds) < 5L) 7.5 * budget else budget
  while (any(due <- vapply(runs, is_due, NA))) runs[due] <- Map(run_again, works[due], runs[due])
  lapply(runs, function(so_far) list(seconds = median(so_far$seconds), value = so_far$value))
}

# `works` begins with ours. A first ratio near its goal, on either side, could be noise, so a
# longer measurement replaces it.
measure_against <- function(works, goals) {
  timed <- measure(works)
  seconds <- vapply(timed, `[[`, 0, "seconds")
  if (any(abs(log(seconds[-1L] / seconds[1L] / goals)) < log(1.15))) measure(works, 1.5) else timed
}

# A run of a short job is a millisecond of calls.
run_again <- function(work, so_far) {
  began <- Sys.time()
  # As system.time() does. A collection takes far longer than the shortest jobs.
  if (length(so_far$seconds) && min(so_far$seconds) > 0.02) gc()
  calls <- max(1L, floor(1e-3 / min(so_far$seconds, 1)))
  run <- suppressMessages(suppressWarnings(time_calls(work, calls)))
  list(
    seconds = c(so_far$seconds, run$seconds), spent = so_far$spent + since(began), value = run$value
  )
}

# A row for each peer of the job.
time_job <- function(name, one_thread = FALSE) {
  job <- jobs$all[[name]]
  set.seed(2027)
  data <- job$data()
  # This job must not pay for the garbage of the last.
  gc()
  ours <- asNamespace("caretrs")
  # Each layer of calls inside the timing would add a tenth to the shortest jobs.
  own <- if (job$by_package) data$caretrs else data
  run <- job$run
  run_ours <- function() run(ours, own)
  peers <- lapply(setNames(nm = names(job$goals)), function(name) {
    given <- if (job$by_package && startsWith(name, "caret")) data$caret else own
    peer <- job$peers[[name]]
    caret <- asNamespace("caret")
    if (name == "caret") function() run(caret, given) else function() peer(given)
  })
  # After a fork, every page that R writes to costs a fault, so those runs come last.
  forks <- names(peers) == two_workers
  timed <- measure_against(c(list(caretrs = run_ours), peers[!forks]), job$goals[!forks])
  alone <- if (one_thread) withr::with_options(list(caretrs.threads = 1L), measure(list(run_ours), 0.05))
  timed <- c(timed, measure(peers[forks]))
  row <- data.frame(
    job = name, family = job$family, peer = "", seconds = timed$caretrs$seconds,
    one_thread = c(alone[[1]]$seconds, NA)[1], peer_seconds = NA, ratio = NA, goal = NA, agree = TRUE
  )
  rows <- lapply(names(peers), function(peer) {
    theirs <- timed[[peer]]
    row[c("peer", "peer_seconds", "ratio", "goal", "agree")] <- list(
      peer, theirs$seconds, theirs$seconds / row$seconds, job$goals[[peer]],
      job$agree(timed$caretrs$value, theirs$value)
    )
    row
  })
  report(if (length(rows)) do.call(rbind, rows) else row)
}

report <- function(rows) {
  cat(sep = "", sprintf(
    "%-56s %10.3f ms  %-18s %7.2fx  goal %gx %s%s\n", rows$job, 1000 * rows$seconds, rows$peer,
    rows$ratio, rows$goal, ifelse(rows$ratio >= rows$goal, "met", "MISSED"),
    ifelse(rows$agree, "", "  RESULTS DIFFER")
  ))
  rows
}
