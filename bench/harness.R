# Declares and times benchmark jobs. See bench/run.R.

jobs <- new.env()
jobs$all <- list()

# `run(p, data)` does the job with the package whose namespace is `p`: it is timed for caretrs and,
# if `goals` names it, for caret. `peers` holds a `function(data)` for each other name in `goals`,
# whose values are the speed-ups aimed for. `agree(ours, theirs)` checks every peer's result.
job <- function(name, goals, data, run, agree = same_numbers, peers = list()) {
  jobs$all[[name]] <- list(goals = goals, data = data, run = run, agree = agree, peers = peers)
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

# The median time of as many runs as fit in `budget` seconds, and the last run's value.
measure <- function(work, budget = 1, most = 200L) {
  seconds <- numeric()
  gc()
  sink(nullfile())
  on.exit(sink())
  while (sum(seconds) < budget && length(seconds) < most) {
    set.seed(1)
    start <- Sys.time()
    value <- suppressMessages(suppressWarnings(work()))
    seconds <- c(seconds, as.numeric(Sys.time() - start, units = "secs"))
  }
  list(seconds = median(seconds), value = value)
}

# A row for each peer of the job.
time_job <- function(name) {
  job <- jobs$all[[name]]
  set.seed(2027)
  data <- job$data()
  peers <- c(job$peers, caret = function(data) job$run(asNamespace("caret"), data))
  ours <- measure(function() job$run(asNamespace("caretrs"), data))
  rows <- lapply(names(job$goals), function(peer) {
    theirs <- measure(function() peers[[peer]](data))
    data.frame(
      job = name, peer = peer, seconds = ours$seconds, peer_seconds = theirs$seconds,
      ratio = theirs$seconds / ours$seconds, goal = job$goals[[peer]],
      agree = job$agree(ours$value, theirs$value)
    )
  })
  do.call(rbind, rows)
}
