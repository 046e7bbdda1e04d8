# A native run, a run with per-fold draws, and a run on the R engine.
sample_runs <- function(...) {
  control <- function(...) trainControl("boot", 5, classProbs = TRUE, savePredictions = TRUE, ...)
  unequal <- droplevels(iris[51:130, c(1, 2, 5)])
  fits <- list(
    seeded_train(Species ~ ., unequal, method = "glm", trControl = control(...)),
    seeded_train(Species ~ ., unequal, method = "glm", preProcess = "pca", trControl = control(sampling = "up", ...)),
    seeded_train(Species ~ ., unequal, method = guessing_model(TRUE), trControl = control(...))
  )
  c(lapply(fits, `[`, c("results", "pred", "engine")), list(current_seed()))
}

local_back_end <- function(frame = parent.frame()) {
  skip_if_not_installed("doParallel")
  withr::defer(foreach::registerDoSEQ(), frame)
}

local_cluster <- function(frame = parent.frame()) {
  local_back_end(frame)
  cluster <- parallel::makePSOCKcluster(2)
  withr::defer(for (node in cluster) close(node$con), frame)
  parallel::clusterCall(cluster, eval, bquote(.libPaths(.(.libPaths()))))
  doParallel::registerDoParallel(cluster)
  cluster
}

# A model whose error is the number of the process that fitted it.
process_model <- function(fit = function(...) list(process = Sys.getpid())) {
  model <- guessing_model()
  model$fit <- fit
  model$predict <- function(modelFit, newdata, submodels) rep(modelFit$process, nrow(newdata))
  model
}

fitting_processes <- function(..., model = process_model()) {
  control <- trainControl("cv", 4, savePredictions = TRUE, ...)
  unique(quietly(train(mpg ~ wt, mtcars, method = model, tuneLength = 1, trControl = control))$pred$pred)
}

test_that("results do not depend on the number of threads", {
  expect_identical(sample_runs(threads = 1), sample_runs(threads = 2))
})

test_that("a socket cluster gives the results of one process, under any generator", {
  withr::local_preserve_seed()
  withr::defer(RNGkind("default", "default", "default"))
  suppressWarnings(RNGkind("L'Ecuyer-CMRG", sample.kind = "Rounding"))
  alone <- sample_runs()
  cluster <- local_cluster()
  expect_identical(sample_runs(), alone)
  expect_setequal(fitting_processes(), unlist(parallel::clusterCall(cluster, Sys.getpid)))
  expect_equal(fitting_processes(allowParallel = FALSE), Sys.getpid())
})

test_that("forked workers give the results of one process, after threads have run", {
  skip_on_os("windows")
  alone <- sample_runs(threads = 2)
  local_back_end()
  doParallel::registerDoParallel(cores = 2)
  expect_identical(sample_runs(threads = 2), alone)
  expect_length(setdiff(fitting_processes(), Sys.getpid()), 2)
  foreach::registerDoSEQ()
  forked <- parallel::mclapply(1:2, function(i) sample_runs(threads = 2), mc.cores = 2)
  expect_identical(forked[[2]], alone)
})

test_that("doFuture gives the results of one process", {
  skip_if_not_installed("doFuture")
  alone <- sample_runs()
  local_back_end()
  doFuture::registerDoFuture()
  before <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(before))
  expect_no_warning(spread <- sample_runs())
  expect_identical(spread, alone)
  expect_false(Sys.getpid() %in% fitting_processes())
})

test_that("each worker gets one share, so the data travel once", {
  expect_equal(share_out(25, 2), list(1:13, 14:25))
  expect_length(share_out(3, 8), 3)
})

test_that("a lost worker is an error that says so", {
  skip_on_os("windows")
  dying <- process_model(function(...) tools::pskill(Sys.getpid(), tools::SIGKILL))
  local_cluster()
  expect_error(fitting_processes(model = dying), "worker.*was lost")
  doParallel::registerDoParallel(cores = 2)
  expect_error(fitting_processes(model = dying), "worker.*was lost")
})

test_that("the progress bar waits, and shows only when asked", {
  draw <- function(...) {
    capture.output(type = "message", {
      progress <- new_progress(10, trainControl(), ...)
      progress$update(5)
      progress$close()
    })
  }
  expect_match(draw(show_bar = TRUE, patience = 0), "50%", all = FALSE)
  expect_length(draw(show_bar = TRUE), 0)
  withr::local_options(knitr.in.progress = TRUE)
  expect_length(draw(patience = 0), 0)
})
