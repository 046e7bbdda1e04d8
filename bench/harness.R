# Declares and times benchmark jobs. See bench/run.R.

jobs <- new.env()
jobs$all <- list()

# `run(p, data)` does the job with the package whose namespace is `p`: it is timed for caretrs and,
# if `goals` names it, for caret. `peers` holds a `function(data)` for each other name in `goals`,
# whose values are the speed-ups aimed for. `agree(ours, theirs)` checks every peer's result.
job <- function(name, goals, data, run, agree = same_numbers, peers = list()) {
  jobs$all[[name]] <- list(
    family = jobs$family, goals = goals, data = data, run = run, agree = agree, peers = peers
  )
}

same_numbers <- function(ours, theirs, tolerance = 1e-6) {
  isTRUE(all.equal(ours, theirs, tolerance = tolerance, check.attributes = FALSE))
}

package_data <- function(name, package) {
  get(utils::data(list = name, package = package, envir = environment()))
}

# `n` rows of `p` correlated normal columns, and an outcome `y` of `classes` classes or numbers.
simulated <- function(n, p, classes = 0L) {
  x <- matrix(rnorm(n * p), n, dimnames = list(NULL, paste0("x", seq_len(p)))) + rnorm(n) / 2
  signal <- drop(x %*% (1 / seq_len(p))) + x[, 1] * x[, 2] / 2 + rnorm(n)
  breaks <- quantile(signal, seq(0, 1, length.out = classes + 1L))
  y <- if (classes) cut(signal, breaks, letters[seq_len(classes)], TRUE) else signal
  data.frame(x, y = y)
}

# The median time of the runs that fit in `budget` seconds, and the last run's value. It takes at
# `least` so many runs, unless they are long.
measure <- function(work, budget = 0.3, least = 1L, most = 200L) {
  seconds <- numeric()
  began <- Sys.time()
  since <- function(start) as.numeric(Sys.time() - start, units = "secs")
  sink(nullfile())
  on.exit(sink())
  repeat {
    # As system.time() does. A collection takes far longer than the shortest jobs.
    if (length(seconds) && min(seconds) > 0.02) gc()
    set.seed(1)
    start <- Sys.time()
    value <- suppressMessages(suppressWarnings(work()))
    # A job may report a more exact time of its own.
    seconds <- c(seconds, c(attr(value, "seconds"), since(start))[1])
    if (since(began) > (if (length(seconds) < least) 2 else budget) || length(seconds) == most) {
      return(list(seconds = median(seconds), value = value))
    }
  }
}

# `run` as a peer: caret on two forked workers.
on_two_workers <- function(run) {
  function(data) {
    doParallel::registerDoParallel(cores = 2)
    on.exit(foreach::registerDoSEQ())
    run(asNamespace("caret"), data)
  }
}

# A row for each peer of the job.
time_job <- function(name, one_thread = FALSE) {
  job <- jobs$all[[name]]
  set.seed(2027)
  data <- job$data()
  peers <- c(job$peers, caret = function(data) job$run(asNamespace("caret"), data))
  run_ours <- function() job$run(asNamespace("caretrs"), data)
  ours <- measure(run_ours, least = 5L)
  alone <- if (one_thread) withr::with_options(list(caretrs.threads = 1L), measure(run_ours, 0.1))
  rows <- lapply(names(job$goals), function(peer) {
    theirs <- measure(function() peers[[peer]](data))
    data.frame(
      job = name, family = job$family, peer = peer, seconds = ours$seconds,
      one_thread = c(alone$seconds, NA)[1], peer_seconds = theirs$seconds,
      ratio = theirs$seconds / ours$seconds, goal = job$goals[[peer]],
      agree = job$agree(ours$value, theirs$value)
    )
  })
  do.call(rbind, rows)
}
