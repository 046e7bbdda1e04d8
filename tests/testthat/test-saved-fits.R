# The recorded probabilities of single trees lack the names of their rows.
recorded <- function(saved) {
  is_tree <- saved$fit$method %in% c("rpart", "rpart2")
  if (is_tree) `rownames<-`(saved$predictions, rownames(saved$data)) else saved$predictions
}

test_that("the fits of every format version load, print and predict", {
  for (version in seq_len(format_version)) {
    fits <- readRDS(test_path("fixtures", sprintf("fits-v%d.rds", version)))
    for (saved in fits) {
      fit <- saved$fit
      if (!all(vapply(fit$modelInfo$library, requireNamespace, NA, quietly = TRUE))) next
      expect_equal(predict(fit, saved$data, type = saved$type), recorded(saved), info = fit$method)
      expect_output(print(fit), "Resampling results")
    }
    expect_identical(fits$lm$fit$control$index[[2]], seq_len(50)[-2])
  }
})

test_that("so do saved fits whose model list was a user's copy of one of ours", {
  # What getModelInfo() gave in that release.
  lists <- readRDS(test_path("fixtures", "model-lists-0.1.0.rds"))
  for (saved in readRDS(test_path("fixtures", "fits-v1.rds"))) {
    fit <- saved$fit
    fit[c("method", "modelInfo")] <- list("custom", lists[[fit$method]])
    if (!all(vapply(fit$modelInfo$library, requireNamespace, NA, quietly = TRUE))) next
    expect_equal(predict(fit, saved$data, type = saved$type), recorded(saved))
    expect_equal(predict(fit, saved$data), predict(saved$fit, saved$data))
    capture.output(refit <- quietly(update(fit, fit$bestTune)))
    expect_equal(NROW(predict(refit, saved$data)), nrow(saved$data))
  }
})

test_that("a fit from a later release, or a damaged one, is refused", {
  fit <- train(mpg ~ wt, mtcars, method = "lm", trControl = once())
  expect_error(predict(replace(fit, "format_version", format_version + 1L), mtcars), "newer")
  expect_error(predict(replace(fit, "design", list(NULL)), mtcars), "not a whole fit")
})
