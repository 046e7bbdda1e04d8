# Runs each of the quoted `jobs` in a fresh R, which sends itself Ctrl-C after `delay` seconds.
# Gives the seconds from then until R is back, and fails unless R stays usable.
seconds_to_stop <- function(setup, jobs, delay = 1) {
  program <- bquote({
    .(setup)
    vapply(.(jobs), FUN.VALUE = 0, function(job) {
      system(sprintf("(sleep %s; kill -INT %d) &", .(delay), Sys.getpid()))
      started <- proc.time()[["elapsed"]]
      tryCatch(repeat eval(job), interrupt = identity)
      seconds <- proc.time()[["elapsed"]] - started - .(delay)
      train(mpg ~ wt, mtcars, method = "lm")
      seconds
    })
  })
  # A process that descends from a background job would inherit its deafness to the signal.
  in_fresh_r(program, "env --default-signal=INT")
}

# The promise is one second. The margin is for a busy machine: most of the jobs take minutes.
expect_prompt <- function(seconds) expect_lt(max(seconds), 5, label = names(which.max(seconds)))

large_data <- quote({
  x <- matrix(runif(40000 * 100), ncol = 100, dimnames = list(NULL, paste0("x", 1:100)))
  y <- factor(x[, 1] + runif(40000) > 1)
})

test_that("Ctrl-C stops each native engine and leaves R usable", {
  skip_if_not_installed("glmnet")
  skip_if_not_installed("kernlab")
  grids <- list(
    glm = NULL, qda = NULL, knn = NULL, rf = NULL, gbm = NULL, rpart = list(cp = 0),
    glmnet = list(alpha = 1, lambda = 1e-4), svmRadial = list(sigma = 0.02, C = 1)
  )
  resampling <- function(method, grid) {
    bquote(train(x, y, .(method), tuneGrid = .(grid), trControl = trainControl("boot", 500)))
  }
  expect_prompt(seconds_to_stop(large_data, Map(resampling, names(grids), grids)))
})

test_that("Ctrl-C stops final fits, predictions, pre-processing, splits and tests", {
  jobs <- alist(
    rf = train(x, y, "rf", tuneGrid = list(mtry = 50), trControl = trainControl("none")),
    gbm = train(x, y, "gbm", trControl = trainControl("none"), tuneGrid = list(
      n.trees = 1e5, interaction.depth = 5, shrinkage = 0.1, n.minobsinnode = 5
    )),
    knn = predict(knn3(x, y), x),
    far = predict(knn3(x[, 1:4], y, k = 5000), x),
    impute = predict(preProcess(x, "knnImpute"), replace(x, 1:40000, NA)),
    groups = createGroupFolds(1:1e6, 500),
    wilcoxon = wilcoxonTest(x[1:2000, 1], x[1:2000, 2], exact = TRUE)
  )
  expect_prompt(seconds_to_stop(large_data, jobs, delay = 0.5))
})

test_that("Ctrl-C stops work on a single thread, whether that is R's or another", {
  jobs <- alist(
    rf = train(x, y, "rf", trControl = trainControl(threads = 1)),
    knn = withr::with_options(list(caretrs.threads = 1), predict(knn3(x, y), rbind(x, x, x))),
    # R's thread is soon done with the small resample, and sleeps.
    uneven = train(
      x[, 1:10], y, "svmRadial",
      tuneGrid = list(sigma = 0.02, C = 100),
      trControl = trainControl(index = list(1:150, 1:39000), threads = 2)
    )
  )
  expect_prompt(seconds_to_stop(large_data, jobs, delay = 1.5))
})

test_that("a handler that R runs during a native call may make another", {
  program <- bquote({
    .(large_data)
    options(caretrs.threads = 2)
    forest <- function(rows, ...) {
      set.seed(1)
      train(x[rows, ], y[rows], "rf", trControl = trainControl("none"), ...)$finalModel$votes
    }
    options(interrupt = function() inner <<- forest(1:200))
    system(sprintf("(sleep 1; kill -INT %d) &", Sys.getpid()))
    tryCatch(forest(1:40000, ntree = 5000), interrupt = identity)
    identical(inner, forest(1:200))
  })
  expect_true(in_fresh_r(program, "env --default-signal=INT"))
})

test_that("every binding keeps its objects alive when R collects at each allocation", {
  for (package in c("glmnet", "kernlab", "naivebayes")) skip_if_not_installed(package)
  calls <- withr::local_tempfile()
  run_script(test_path("bindings", "record.R"), calls)
  bindings <- ls(asNamespace("caretrs"), pattern = "^rs_")
  expect_setequal(vapply(readRDS(calls), `[[`, "", "name"), bindings)
  expect_identical(run_script(test_path("bindings", "replay.R"), calls, "torture"), character())
})

test_that("an error's text reaches R as it is", {
  x <- data.frame(`100%s%n` = factor(c("lone", rep(c("u", "v"), 8))), check.names = FALSE)
  control <- trainControl(index = list(2:17))
  expect_error(train(x, 1:17, method = "lm", trControl = control), "`100%s%n`", fixed = TRUE)
})
