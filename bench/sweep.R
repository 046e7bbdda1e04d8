# The sweep: every export that computes, at three sizes. The cases are in jobs-sweep-*.R.

source("bench/sweep-data.R")

sweep_sizes <- c(100, 800, 8000)

# Declares a job for each of `sizes`. The goals are to beat `caret`, where it has the function, and
# to be twice as fast as the peers in `...`, each a `function(d)`. `prepare(p, d)` is not timed:
# `run(p, d)` finds its value in `d$made`, and the peers find the one that caretrs made.
sweep <- function(name, run, ..., caret = c(caret = 1), prepare = function(p, d) NULL,
                  tolerance = 1e-6, sizes = sweep_sizes) {
  peers <- list(...)
  goals <- c(caret, vapply(peers, function(peer) 2, 0))
  packages <- setNames(nm = c("caretrs", if (length(caret)) "caret"))
  force(run)
  force(prepare)
  force(tolerance)
  lapply(sizes, function(rows) {
    job(
      sprintf("%s @ %d", name, rows), goals,
      data = function() {
        d <- sweep_sample(rows)
        lapply(packages, function(package) {
          made <- time_calls(function() prepare(asNamespace(package), d), 1L)$value
          c(d, list(made = made))
        })
      },
      run = run,
      agree = function(ours, theirs) same_numbers(ours, theirs, tolerance),
      peers = peers, by_package = TRUE
    )
  })
}

# For what caret does not have.
sweep_new <- function(name, run, ...) sweep(name, run, ..., caret = NULL)

printed <- function(x) utils::capture.output(print(x))

# Exports that only hold settings or look them up, and lattice's callbacks.
settings_only <- "Control$|^panel\\.|^(caretTheme|getModelInfo|modelLookup)$"

# The exports that compute and that no case of the sweep names.
unswept_exports <- function() {
  cases <- grep(" @ ", names(jobs$all), value = TRUE, fixed = TRUE)
  exports <- grep(settings_only, getNamespaceExports("caretrs"), value = TRUE, invert = TRUE)
  setdiff(exports, unlist(strsplit(cases, "[ ,]+")))
}
