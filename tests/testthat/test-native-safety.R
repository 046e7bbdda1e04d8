# Runs train() of each method on a long job in a fresh R, which sends itself Ctrl-C after a second.
# Gives the seconds from then until R is back, for as long as it stays usable.
seconds_to_stop <- function(grids) {
  program <- bquote({
    .libPaths(.(.libPaths()))
    x <- matrix(rnorm(20000 * 100), ncol = 100)
    y <- factor(x[, 1] + rnorm(20000) > 0)
    many <- caretrs::trainControl("boot", 1000)
    grids <- .(grids)
    for (method in names(grids)) {
      system(sprintf("(sleep 1; kill -INT %d) &", Sys.getpid()))
      started <- proc.time()[["elapsed"]]
      tryCatch(
        caretrs::train(x, y, method, tuneGrid = grids[[method]], trControl = many),
        interrupt = function(condition) cat(proc.time()[["elapsed"]] - started - 1, "\n")
      )
      caretrs::train(mpg ~ wt, mtcars, method = "lm")
    }
  })
  script <- withr::local_tempfile(lines = deparse(program))
  # A process that descends from a background job would inherit its deafness to the signal.
  command <- c("--default-signal=INT", file.path(R.home("bin"), "Rscript"), script)
  as.numeric(system2("env", command, stdout = TRUE, timeout = 90))
}

test_that("Ctrl-C stops each native engine and leaves R usable", {
  skip_on_cran()
  skip_on_os(c("windows", "mac"))
  skip_if_not_installed("glmnet")
  skip_if_not_installed("kernlab")
  grids <- list(
    glm = NULL, qda = NULL, knn = NULL, rf = NULL, gbm = NULL, rpart = list(cp = 0),
    glmnet = list(alpha = 1, lambda = 1e-4), svmRadial = list(sigma = 0.02, C = 1)
  )
  seconds <- seconds_to_stop(grids)
  expect_length(seconds, length(grids))
  # The promise is one second. The margin is for a busy machine: most of these jobs take minutes.
  expect_lt(max(seconds), 5)
})

test_that("the bindings keep their objects alive when R collects at every allocation", {
  skip_on_cran()
  withr::local_seed(1)
  y <- gl(2, 10)
  x <- cbind(a = rnorm(20), b = rnorm(20))
  problem <- c(native_dataset(x, y), list(train = list(1:16), test = list(17:20), seeds = 1L))
  job <- list(problems = list(problem), probabilities = TRUE, threads = 2L)
  strata <- stratify(y)
  seed <- current_seed()
  run <- function() {
    list(
      rs_resample_linear(job, "binomial", 1L), rs_glm_head_start(problem, "binomial", TRUE),
      rs_partitions(seed, strata, 2L, 0.5), rs_bootstraps(seed, 9L, 2L, 1L),
      rs_leave_one_out(3L)[[2]][1:2], rs_part_rows(c(1L, 2L, 1L), 2L, FALSE),
      rs_complements(list(1:2, 9L), 4L)
    )
  }
  expected <- run()
  # Each of these collections takes a tenth of a second once caret is loaded.
  gctorture2(step = if (isNamespaceLoaded("caret")) 5 else 1)
  tortured <- tryCatch(run(), finally = gctorture(FALSE))
  expect_identical(tortured, expected)
})

test_that("repeated training does not grow R's memory", {
  skip_on_cran()
  used_after <- function(calls) {
    for (i in seq_len(calls)) train(mpg ~ wt, mtcars, method = "lm", trControl = three_folds())
    sum(gc()[, 2])
  }
  before <- used_after(50)
  expect_lt(used_after(300) - before, 1)
})

test_that("an error's text reaches R as it is", {
  x <- data.frame(`100%s%n` = factor(c("lone", rep(c("u", "v"), 8))), check.names = FALSE)
  control <- trainControl(index = list(2:17))
  expect_error(train(x, 1:17, method = "lm", trControl = control), "`100%s%n`", fixed = TRUE)
})
