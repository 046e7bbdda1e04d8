unbalanced <- two_irises[c(1:30, 51:100), c(1, 2, 5)]

test_that("steps refitted in each resample give caret's results", {
  local_reproducible_output(width = 200)
  steps <- list(
    c("center", "scale"), "pca", c("nzv", "corr", "BoxCox", "spatialSign"),
    c("range", "medianImpute")
  )
  for (method in steps) {
    expect_like_caret(
      mpg ~ ., mtcars,
      method = "lm", preProcess = method, engine = "native",
      trControl = trainControl("boot", 3, preProcOptions = list(cutoff = 0.8, thresh = 0.9))
    )
  }
  expect_like_caret(iris[-1], iris[[1]], "lm", "pca", trControl = three_folds())
})

test_that("class sampling gives caret's results, before or after the steps", {
  for (direction in c("down", "up")) {
    for (steps in list(NULL, "pca")) {
      expect_like_caret(
        Species ~ ., unbalanced,
        method = "glm", preProcess = steps, trControl = three_folds(sampling = direction),
        engine = "native"
      )
    }
  }
  late <- three_folds(sampling = replace(check_sampling("down"), "first", FALSE))
  run <- function() {
    seeded_train(unbalanced[1:2], unbalanced$Species, "glm", "pca", trControl = late)$resample
  }
  expect_equal(run(), on_r_engine(run()))
})

test_that("held-out rows do not reach the estimates", {
  transform <- function(x) refitting_preprocessor(x, NULL, c("YeoJohnson", "pca"), list())(1:20)
  spoiled <- trees
  spoiled[21:31, ] <- 1000
  expect_identical(transform(spoiled)[1:20, ], transform(trees)[1:20, ])
})

test_that("a resample that cannot be prepared fails alone", {
  x <- trees[1:2]
  x$Girth[6:31] <- NA
  control <- trainControl(index = list(full = 1:20, thin = 3:25), preProcOptions = list(k = 4))
  warnings <- capture_warnings(
    fit <- train(x, trees$Volume, method = "lm", preProcess = "knnImpute", trControl = control)
  )
  expect_match(warnings, "needs 4 complete rows", all = FALSE)
  expect_identical(fit$failures$Resample, "thin")
})

test_that("tied votes and SVM probability folds are drawn after the class sample", {
  skip_if_not_installed("kernlab")
  data <- learner_data(120, 3, 3L)
  data$y <- factor(data$y == "a", labels = c("other", "a"))
  for (steps in list(NULL, "range")) {
    control <- few_boots(sampling = "down", classProbs = TRUE)
    expect_engines_agree(
      y ~ ., data, method = "knn", preProcess = steps, tuneGrid = data.frame(k = c(2, 4)),
      trControl = control
    )
    expect_engines_agree(
      y ~ ., data, method = "svmRadial", preProcess = steps, trControl = control, metrics = 2e-3
    )
  }
})
