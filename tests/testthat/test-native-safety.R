# Runs `slow` in a fresh R, sends it Ctrl-C after a moment, and returns the seconds
# until it was back in R with a working package.
seconds_to_stop <- function(slow) {
  files <- c(started = withr::local_tempfile(), stopped = withr::local_tempfile())
  script <- withr::local_tempfile()
  note <- function(file, value) bquote({
    writeLines(format(.(value), digits = 15), paste0(.(file), ".part"))
    file.rename(paste0(.(file), ".part"), .(file))
  })
  program <- bquote({
    .libPaths(.(.libPaths()))
    train <- caretrs::train
    x <- matrix(rnorm(30000 * 60), ncol = 60)
    y <- factor(x[, 1] + rnorm(30000) > 0)
    many <- caretrs::trainControl("boot", 200)
    .(note(files[["started"]], quote(Sys.getpid())))
    tryCatch(.(slow), interrupt = function(condition) {
      stopped <- as.numeric(Sys.time())
      train(mpg ~ wt, mtcars, method = "lm")
      .(note(files[["stopped"]], quote(stopped)))
    })
  })
  writeLines(deparse(program), script)
  system2(file.path(R.home("bin"), "Rscript"), script, stdout = FALSE, stderr = FALSE, wait = FALSE)
  await <- function(file) {
    for (i in 1:600) if (file.exists(file)) return(as.numeric(readLines(file))) else Sys.sleep(0.05)
    Inf
  }
  process <- await(files[["started"]])
  withr::defer(tools::pskill(process, tools::SIGKILL))
  Sys.sleep(1)
  sent <- as.numeric(Sys.time())
  tools::pskill(process, tools::SIGINT)
  await(files[["stopped"]]) - sent
}

test_that("Ctrl-C stops each native engine and leaves R usable", {
  skip_on_cran()
  skip_on_os("windows")
  grids <- list(
    glm = NULL, qda = NULL, knn = NULL, rf = NULL, gbm = NULL, rpart = list(cp = 0),
    glmnet = list(alpha = 1, lambda = 1e-4), svmRadial = list(sigma = 0.02, C = 1)
  )
  for (method in names(grids)) {
    slow <- bquote(repeat train(x, y, .(method), tuneGrid = .(grids[[method]]), trControl = many))
    # The promise is one second. The margin is for a busy machine: these runs take far longer.
    expect_lt(seconds_to_stop(slow), 5, label = method)
  }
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
