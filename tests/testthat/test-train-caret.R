test_that("every scheme gives caret's results, report and stream", {
  for (submodels in c(FALSE, TRUE)) {
    model <- guessing_model(submodels)
    for (scheme in c("boot", "cv", "LGOCV")) {
      expect_like_caret(
        mpg ~ ., mtcars,
        method = model, trControl = trainControl(scheme, 4, savePredictions = TRUE)
      )
    }
    expect_like_caret(
      Species ~ ., two_irises,
      method = model, weights = rep(1:2, 50), metric = "ROC",
      trControl = trainControl(
        "repeatedcv", 3, 2,
        classProbs = TRUE, summaryFunction = twoClassSummary, savePredictions = "final",
        returnResamp = "all", selectionFunction = "oneSE"
      ),
      fields = c("results", "bestTune", "resample", "pred", "resampledCM", "perfNames", "levels")
    )
    expect_like_caret(
      mtcars[1:12, -1], mtcars$mpg[1:12],
      method = model, trControl = trainControl("LOOCV"), fields = c("results", "bestTune")
    )
    expect_like_caret(
      mpg ~ ., mtcars,
      method = model, trControl = trainControl("boot632", 5, selectionFunction = "tolerance")
    )
    expect_like_caret(
      mpg ~ ., mtcars,
      method = model, tuneLength = 4,
      trControl = trainControl(
        "timeslice",
        initialWindow = 20, horizon = 4, skip = 2, fixedWindow = submodels, search = "random"
      )
    )
  }
})

test_that("the optimism estimates are caret's", {
  for (scheme in c("optimism_boot", "boot_all")) {
    expect_like_caret(
      mpg ~ wt + hp, mtcars,
      method = "lm", tuneGrid = data.frame(intercept = c(TRUE, FALSE)),
      trControl = trainControl(scheme, 5), engine = "native"
    )
  }
})

test_that("the apparent scores are caret's, and no estimate for nested validation", {
  expect_like_caret(
    Species ~ ., iris,
    method = "knn", trControl = trainControl("apparent", savePredictions = "final"),
    engine = "native"
  )
  expect_error(
    nestedTrain(mpg ~ wt, mtcars, method = "lm", outerControl = trainControl("apparent")),
    "apparent"
  )
})

test_that("without resampling, the final fit draws what caret's draws", {
  model <- guessing_model()
  for (probabilities in c(FALSE, TRUE)) {
    fits <- expect_like_caret(
      Species ~ ., two_irises,
      method = model, weights = if (probabilities) rep(1, 100),
      trControl = trainControl("none", classProbs = probabilities)
    )
    expect_identical(fits$ours$finalModel$y, fits$caret$finalModel$y)
  }
  for (data in list(mtcars, mtcars[1:7, ], iris[c(5, 1)], iris[c(1, 51, 101, 102), c(5, 1)])) {
    expect_like_caret(data[-1], data[[1]], method = model, trControl = trainControl("none"))
  }
})

test_that("class sampling draws what caret's draws, on both engines", {
  unequal <- two_irises[1:75, c(1, 2, 5)]
  halve <- function(x, y) {
    rows <- sample(length(y), length(y) %/% 2)
    list(x = x[rows, ], y = y[rows])
  }
  for (sampling in list("down", "up", halve)) {
    expect_like_caret(
      Species ~ ., unequal,
      method = guessing_model(), trControl = trainControl("cv", 3, sampling = sampling)
    )
    expect_like_caret(
      Species ~ ., unequal,
      method = "glm", preProcess = "range", trControl = trainControl("cv", 3, sampling = sampling),
      engine = "native"
    )
  }
})

test_that("bounds, the final rows and a user's summary work as in caret", {
  worst <- function(data, lev, model) c(Worst = max(abs(data$obs - data$pred)), Row = data$rowIndex[1])
  for (bounds in list(c(15, NA), c(TRUE, TRUE))) {
    fits <- expect_like_caret(
      mpg ~ wt, mtcars,
      method = "lm", metric = "Worst", maximize = FALSE,
      trControl = trainControl(
        "cv", 3,
        predictionBounds = bounds, indexFinal = 1:20, summaryFunction = worst
      )
    )
    new <- data.frame(wt = c(-5, 3, 9))
    expect_equal(predict(fits$ours, new), predict(fits$caret, new))
  }
})

test_that("racing drops the candidates that caret drops", {
  shrunk <- guessing_model()
  shrunk$fit <- function(x, y, wts, param, ...) list(slope = coef(lm(y ~ x[, 1])), by = param$size)
  shrunk$predict <- function(modelFit, newdata, submodels = NULL) {
    modelFit$slope[1] + modelFit$slope[2] * newdata[, 1] * modelFit$by
  }
  grid <- data.frame(size = c(0.5, 0.8, 0.95, 1, 1.1, 2), kind = "z")
  for (scheme in c("adaptive_cv", "adaptive_boot")) {
    expect_like_caret(
      mpg ~ wt, mtcars,
      method = shrunk, tuneGrid = grid, trControl = trainControl(scheme, 10),
      fields = c("results", "bestTune")
    )
  }
})

test_that("default grids see the data that caret's see", {
  for (method in c("rpart", "glmnet")) {
    skip_if_not_installed(method)
    fits <- with_both("train", mpg ~ ., mtcars, method, preProcess = "pca", trControl = three_folds())
    expect_equal(fits$ours$value$results[1:2], fits$caret$value$results[1:2], tolerance = 2e-3)
  }
})

test_that("the log is caret's", {
  skip_without_caret()
  log <- function(package, method) {
    set.seed(1)
    control <- trainControl("cv", 2, verboseIter = TRUE)
    call <- quote(train(mpg ~ wt, mtcars, method = method, trControl = control))
    capture.output(invisible(in_package(package, call, environment())))
  }
  for (method in list("lm", guessing_model(), guessing_model(TRUE))) {
    expect_identical(log("caretrs", method = method), log("caret", method = method))
  }
})

test_that("the report is caret's at any width and with any option", {
  fits <- expect_like_caret(
    mpg ~ ., mtcars,
    method = guessing_model(), tuneGrid = data.frame(.size = c(1 / 3, 2), .kind = "z"),
    preProcess = c("center", "scale", "spatialSign", "medianImpute"), trControl = three_folds()
  )
  constant <- expect_like_caret(
    mpg ~ ., mtcars,
    method = guessing_model(), tuneLength = 1, trControl = three_folds()
  )
  for (width in 50:120) {
    withr::local_options(width = width)
    expect_identical(printed(constant$ours), printed(constant$caret))
    expect_identical(printed(fits$ours), printed(fits$caret))
  }
  expect_identical(
    printed(fits$ours, showSD = TRUE, selectCol = TRUE, digits = 3),
    printed(fits$caret, showSD = TRUE, selectCol = TRUE, digits = 3)
  )
})

test_that("what follows a fit is caret's", {
  cars <- transform(mtcars, cyl = factor(cyl), gear = ordered(gear), am = am == 1)
  fits <- expect_like_caret(
    mpg ~ wt + cyl + gear + am, cars,
    method = "lm", tuneGrid = data.frame(intercept = c(TRUE, FALSE)), trControl = three_folds(),
    fields = c("results", "coefnames", "xlevels", "yLimits")
  )
  for (after in list(fitted, residuals, function(fit) predict(fit, cars), getTrainPerf)) {
    expect_equal(after(fits$ours), after(fits$caret))
  }
  expect_equal(coef(summary(fits$ours)), coef(summary(fits$caret)))
  expect_identical(printed(fits$ours, details = TRUE), printed(fits$caret, details = TRUE))
  updated <- lapply(fits, update, list(intercept = FALSE))
  expect_identical(printed(updated$ours), printed(updated$caret))
})
