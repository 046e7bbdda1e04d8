# Peak memory of train() on large data. Each job runs in a fresh R, and Linux reports its peak.

memory_jobs <- data.frame(
  method = c("glm", "glm", "lda", "rf", "gbm"),
  rows = c(5e4, 1e6, 1e6, 2e5, 2e5), columns = c(30, 50, 50, 50, 50),
  settings = c(
    "25 bootstraps", "25 bootstraps", "25 bootstraps", "3 folds, 100 trees, mtry 7",
    "3 folds, default grid"
  )
)

measure_memory <- function(method, rows, columns) {
  status <- function(field) {
    line <- grep(field, readLines("/proc/self/status"), value = TRUE)
    as.numeric(gsub("\\D", "", line)) / 1024
  }
  set.seed(1)
  data <- simulated(rows, columns, classes = 2)
  folds <- caretrs::trainControl("cv", 3)
  extra <- switch(method,
    rf = list(trControl = folds, ntree = 100, tuneGrid = data.frame(mtry = 7)),
    gbm = list(trControl = folds, verbose = FALSE)
  )
  gc()
  # This resets the peak, which making the data has raised.
  writeLines("5", "/proc/self/clear_refs")
  before <- status("VmRSS")
  run <- function(...) caretrs::train(y ~ ., data, method = method, ...)
  seconds <- system.time(fit <- do.call(run, as.list(extra)))[["elapsed"]]
  peak <- status("VmHWM")
  gc()
  kept <- status("VmRSS") - before
  stopifnot(fit$engine == "native")
  c(data = 8 * rows * columns / 1024^2, seconds = seconds, peak = peak, beyond = peak - before - kept)
}

# A column for each job.
memory_figures <- function() {
  do.call(mapply, c(in_fresh_r, memory_jobs[1:3], list(MoreArgs = list(work = measure_memory))))
}

memory_section <- function(measured) {
  c(
    "## Memory", "",
    "The peak is the whole R process's, data included. Working memory is the part of it that is",
    "neither there before `train()` nor held afterwards.", "",
    "| Job | Data | Time | Peak | Working memory |", "|---|--:|--:|--:|--:|",
    sprintf(
      "| %s, %s x %d, %s | %.0f MB | %.1f s | %.0f MB | %.1fx the data |", memory_jobs$method,
      formatC(memory_jobs$rows, format = "d", big.mark = ","), memory_jobs$columns,
      memory_jobs$settings, measured["data", ], measured["seconds", ], measured["peak", ],
      measured["beyond", ] / measured["data", ]
    )
  )
}
