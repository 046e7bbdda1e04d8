chicks <- function(method, ...) {
  control <- trainControl(method, ..., group = ChickWeight$Chick, savePredictions = TRUE)
  seeded_train(weight ~ Time, ChickWeight, method = "lm", trControl = control)
}

test_that("no scheme has a group on both sides", {
  fits <- list(
    chicks("cv", 5), chicks("repeatedcv", 3, 2), chicks("5x2cv"), chicks("boot", 4),
    chicks("boot632plus", 4), chicks("optimism_boot", 3), chicks("LGOCV", 3), chicks("LOOCV"),
    chicks("LOGO"), chicks("adaptive_boot", 6), chicks("timeslice", initialWindow = 40, horizon = 3)
  )
  for (fit in fits) {
    shared <- Map(function(train, test) {
      intersect(ChickWeight$Chick[train], ChickWeight$Chick[test])
    }, fit$control$index, fit$control$indexOut)
    expect_length(unlist(shared), 0)
    expect_true(is.finite(fit$results$RMSE))
  }
  expect_match(printed(fits[[1]]), "Cross-Validated \\(5 fold\\) by group", all = FALSE)
  expect_length(unique(fits[[3]]$control$index), 10)
})

test_that("leaving one group out gives scikit-learn's splits", {
  cases <- read_fixture("leave-one-group-out.json")$cases
  for (case in Filter(function(case) case$kind == "logo", cases)) {
    group <- unlist(case$input$groups)
    plan <- function() {
      data <- list(y = seq_along(group), source = list(given = length(group), rows = seq_along(group)))
      plan_resamples(data, trainControl("LOGO", group = group))
    }
    if (case$expected$error) {
      expect_error(plan(), "group")
    } else {
      expected <- lapply(case$expected$splits, function(split) unlist(split$test))
      expect_setequal(unname(plan()$indexOut), expected)
    }
  }
})

test_that("groups follow rows that are dropped, and are held against own folds", {
  data <- ChickWeight
  data$Time[1:30] <- NA
  control <- trainControl("cv", 4, group = data$Chick)
  fit <- seeded_train(weight ~ Time, data, method = "lm", na.action = na.omit, trControl = control)
  kept <- data$Chick[-(1:30)]
  expect_length(intersect(kept[fit$control$index[[1]]], kept[fit$control$indexOut[[1]]]), 0)
  expect_error(chicks("cv", index = list(1:5)), "one `group` on both sides")
})

test_that("time slices never train on the future, and keep their gap", {
  withr::local_seed(1)
  for (i in 1:10) {
    gap <- sample(0:4, 1)
    control <- trainControl(
      "timeslice",
      initialWindow = sample(8:15, 1), horizon = sample(3:5, 1), fixedWindow = i > 5, gap = gap
    )
    rows <- train(mpg ~ wt, mtcars, method = "lm", trControl = control)$control
    expect_true(all(mapply(function(a, b) min(b) - max(a), rows$index, rows$indexOut) == gap + 1))
  }
})

test_that("a scheme checks only the settings that it uses", {
  fit_with <- function(...) seeded_train(mpg ~ wt, mtcars, "lm", trControl = trainControl(...))
  expect_length(fit_with("cv", 3.2, p = 80, seeds = 1:4)$control$index, 3)
  expect_length(fit_with("LOOCV", 0)$control$index, 32)
  expect_error(fit_with("cv", 1), "`number`")
  expect_error(fit_with("boot", 2e9), "`number`.*limit")
  expect_error(fit_with("LGOCV", p = 80), "`p`")
})

test_that("scheme names work in any letter case", {
  for (scheme in c("LOOCV", "boot632", "cv")) {
    fits <- lapply(c(scheme, tolower(scheme), toupper(scheme)), function(method) {
      seeded_train(mpg ~ wt, mtcars, method = "lm", trControl = trainControl(method))$results
    })
    expect_length(unique(fits), 1)
  }
})

test_that("the .632 rules give the published formulas' values", {
  for (case in read_fixture("bootstrap-632.json")$cases) {
    input <- lapply(case$input, function(x) if (is.list(x[[1]])) lapply(x, unlist) else unlist(x))
    y <- if (input$model == "lm") input$y else factor(input$y)
    # A model that looks its predictions up by the rows that it was given.
    replay <- guessing_model()
    replay$fit <- function(x, ...) {
      sample <- Position(function(rows) identical(as.numeric(rows), unname(x[, 1])), input$index)
      list(pred = if (is.na(sample)) input$pred_apparent else input$pred[[sample]])
    }
    replay$predict <- function(modelFit, newdata, submodels) modelFit$pred[newdata[, 1]]
    estimate <- function(scheme) {
      control <- trainControl(scheme, index = input$index)
      quietly(train(cbind(row = seq_along(y) + 0), y, replay, tuneLength = 1, trControl = control))
    }
    plus <- estimate("boot632plus")$results
    error <- if (is.factor(y)) 1 - plus$Accuracy else plus$RMSE^2
    expect_equal(error, case$expected$err632plus, info = case$name)
    expected <- case$expected$caret_boot632
    expect_equal(as.list(estimate("boot632")$results[names(expected)]), expected, info = case$name)
  }
})

test_that(".632+ sees through a model that memorises noise", {
  withr::local_seed(1)
  noise <- data.frame(a = rnorm(200), b = rnorm(200), y = gl(2, 100))
  kappa <- function(scheme) {
    control <- trainControl(scheme)
    train(y ~ ., noise, method = "knn", tuneGrid = data.frame(k = 1), trControl = control)$results$Kappa
  }
  expect_gt(kappa("boot632"), 0.25)
  expect_lt(kappa("boot632plus"), 0.15)
})

test_that("training error is each fit's error on its own rows", {
  fit <- seeded_train(mpg ~ wt + hp, mtcars, method = "lm", trControl = three_folds(trainError = TRUE))
  own_error <- function(rows) sqrt(mean(resid(lm(mpg ~ wt + hp, mtcars[rows, ]))^2))
  expect_equal(fit$results$TrainRMSE, mean(sapply(fit$control$index, own_error)))
  plain <- seeded_train(mpg ~ wt + hp, mtcars, method = "lm", trControl = three_folds())
  expect_equal(fit$results[names(plain$results)], plain$results)
  singly <- train(mpg ~ wt + hp, mtcars, method = "lm", trControl = trainControl("LOOCV", trainError = TRUE))
  expect_equal(singly$results$TrainRMSE, own_error(1:32))
})

test_that("both races drop hopeless candidates early and keep the best", {
  for (test in c("gls", "BT")) {
    control <- trainControl("adaptive_boot", 20, adaptive = list(method = test), trainError = TRUE)
    grid <- data.frame(k = c(3, 5, 60, 100))
    fit <- seeded_train(Species ~ ., iris, method = "knn", tuneGrid = grid, trControl = control)
    expect_lt(fit$bestTune$k, 60)
    expect_equal(fit$results$.B[fit$results$k == 100], 5)
    expect_equal(nrow(fit$resample), 20)
  }
})

test_that("own folds are completed without leakage", {
  fit_on <- function(..., data = mtcars) {
    train(mpg ~ wt, data, method = "lm", na.action = na.omit, trControl = trainControl(...))
  }
  expect_equal(fit_on(indexOut = list(1:16, 17:32))$control$index, list(17:32, 1:16), ignore_attr = TRUE)
  windows <- fit_on("timeslice", index = list(1:20, as.numeric(5:24)), horizon = 3)
  expect_equal(windows$control$indexOut, list(21:23, 25:27), ignore_attr = TRUE)
  expect_warning(fit_on(index = split(1:32, 1:4)), "returnTrain")
  expect_warning(fit_on(index = createTimeSlices(1:32, 28)$train), "earlier")
  expect_equal(nrow(fit_on(index = list(a = 1:20, a = 10:30))$resample), 2)
  expect_match(printed(fit_on("cv", index = list(1:20, 10:30))), "(2 fold)", fixed = TRUE, all = FALSE)
  expect_error(fit_on(index = list(1:40)), "`index` refers to row 40")
  expect_error(fit_on(index = list(1:32)), "none left to score")

  gappy <- transform(mtcars, wt = replace(wt, 1:2, NA))
  expect_equal(fit_on(index = list(1:16), indexOut = list(17:32), data = gappy)$control$index[[1]], 1:14)
  expect_equal(fit_on(index = list(1:16), indexOut = list(17:30), data = gappy)$control$index[[1]], 1:16)
  expect_error(fit_on(index = list(1:16), data = gappy), "`index` could count either")
})

test_that("fixed seeds repeat the fits and leave the caller's stream running", {
  control <- trainControl(index = list(1:20, 10:30), seeds = list(1, 2, 3))
  grid <- data.frame(size = 1, kind = "z")
  runs <- replicate(3, {
    fit <- train(mpg ~ wt, mtcars, method = guessing_model(), tuneGrid = grid, trControl = control)
    c(fit$results$RMSE, runif(1))
  })
  expect_length(unique(runs[1, ]), 1)
  expect_length(unique(runs[2, ]), 3)
  expect_error(train(mpg ~ wt, mtcars, method = "lm", trControl = three_folds(seeds = list(1))), "`seeds`")
})

test_that("`positive` decides which class the metrics count", {
  scores <- function(...) {
    control <- three_folds(classProbs = TRUE, summaryFunction = twoClassSummary, ...)
    seeded_train(Species ~ Sepal.Length, two_irises, method = "glm", metric = "ROC", trControl = control)$results
  }
  expect_equal(unname(scores(positive = "virginica")[c("ROC", "Spec", "Sens")]), unname(scores()[2:4]))
})

test_that("selection skips unscored candidates, copes with any sign, and minimises losses", {
  expect_equal(tolerance(data.frame(m = c(-10, -5, -1)), "m", maximize = TRUE), 3)
  expect_equal(tolerance(data.frame(m = c(2, 1, 0)), "m", maximize = FALSE), 3)
  expect_equal(oneSE(data.frame(m = c(NA, 0.88, 0.9), mSD = 0.1), "m", 5, TRUE), 2)
  mse <- function(data, ...) c(MSE = mean((data$obs - data$pred)^2))
  fit <- seeded_train(
    mpg ~ wt, mtcars,
    method = "lm", tuneGrid = data.frame(intercept = c(FALSE, TRUE)), metric = "MSE",
    trControl = three_folds(summaryFunction = mse)
  )
  expect_true(fit$bestTune$intercept)
})
