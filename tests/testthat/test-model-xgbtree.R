skip_if_not_installed("xgboost", "3.0")

grid <- data.frame(
  nrounds = c(3, 8), max_depth = 2, eta = 0.4, gamma = 0.1, colsample_bytree = 1,
  min_child_weight = 2, subsample = 1
)

booster <- function(x, label, rounds, weight = NULL, ...) {
  data <- xgboost::xgb.DMatrix(as.matrix(x), label, weight, nthread = 1)
  xgboost::xgb.train(c(as.list(grid[1L, -1L]), nthread = 1, ...), data, rounds)
}

test_that("each number of rounds scores as a booster of its own", {
  rows <- seq(1L, 32L, 2L)
  control <- trainControl(index = list(odd = rows), savePredictions = TRUE)
  fit <- train(mpg ~ ., mtcars, method = "xgbTree", tuneGrid = grid, trControl = control)
  for (rounds in grid$nrounds) {
    own <- booster(mtcars[rows, -1], mtcars$mpg[rows], rounds)
    expected <- predict(own, as.matrix(mtcars[-rows, -1]))
    expect_equal(fit$pred$pred[fit$pred$nrounds == rounds], unname(expected), tolerance = 1e-6)
  }
})

test_that("probabilities are the booster's, with weights and extra parameters", {
  x <- as.matrix(iris[1:4])
  weights <- rep(1:3, 50)
  fit <- function(y) {
    fit_once(x, y, method = "xgbTree", tuneGrid = grid[2, ], weights = weights, lambda = 5)
  }
  own <- booster(x, unclass(iris$Species) - 1, 8, weights,
    objective = "multi:softprob", num_class = 3, lambda = 5
  )
  expect_equal(as.matrix(predict(fit(iris$Species), x, type = "prob")), predict(own, x),
    tolerance = 1e-6, ignore_attr = TRUE
  )
  y <- factor(iris$Species == "versicolor", c(TRUE, FALSE), c("it", "other"))
  own <- booster(x, y == "it", 8, weights, objective = "binary:logistic", lambda = 5)
  expect_equal(predict(fit(y), x, type = "prob")$it, predict(own, x), tolerance = 1e-6)
})

test_that("the final model is a booster with train()'s fields, and takes missing values", {
  fit <- fit_once(mpg ~ ., mtcars, method = "xgbTree", tuneGrid = grid[2, ], nthread = 1)
  expect_identical(fit$finalModel$xNames, names(mtcars)[-1])
  gains <- xgboost::xgb.importance(model = fit$finalModel)
  expect_identical(predictors(fit), gains$Feature)
  importance <- varImp(fit, scale = FALSE)$importance
  expect_equal(importance[gains$Feature, ], gains$Gain)
  expect_setequal(rownames(importance), names(mtcars)[-1])
  expect_false(anyNA(predict(fit, transform(mtcars, wt = NA_real_))))
})
