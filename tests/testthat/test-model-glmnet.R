skip_if_not_installed("glmnet")

penalties <- expand.grid(alpha = c(0, 0.5, 1), lambda = c(0, 0.003, 0.1, 100))

test_that("glmnet has caret's grids, numbers and importance", {
  expect_list_like_caret("glmnet")
  expect_list_like_caret("glmnet", as.matrix(mtcars[-1L]), mtcars$mpg)
  for (data in list(learner_data(60, 4), learner_data(60, 4, 2L), learner_data(60, 4, 3L))) {
    fits <- expect_like_caret(
      y ~ ., data, method = "glmnet", tuneLength = 2, engine = "native",
      trControl = few_boots(classProbs = is.factor(data$y))
    )
    expect_equal(varImp(fits$ours)$importance, in_caret(varImp(fits$caret)$importance))
    expect_identical(predictors(fits$ours), in_caret(predictors(fits$caret)))
    type <- if (is.factor(data$y)) "prob" else "raw"
    new <- data[9:5, ]
    expect_equal(predict(fits$ours, new, type), in_caret(predict(fits$caret, new, type)))
  }
})

test_that("short, collinear and wide data take glmnet's own steps", {
  expect_engines_agree(
    mpg ~ ., mtcars, method = "glmnet", tuneGrid = penalties, trControl = few_boots()
  )
  for (classes in c(0L, 2L, 3L)) {
    data <- learner_data(40, 520, classes)
    control <- trainControl("boot", 2, classProbs = classes > 0L, savePredictions = "all")
    expect_engines_agree(
      y ~ ., data, method = "glmnet", tuneGrid = penalties[5:12, ], trControl = control,
      metrics = 1e-5
    )
  }
})

test_that("long data with correlated columns stops where glmnet stops", {
  for (classes in c(0L, 2L, 3L)) {
    data <- transform(learner_data(1500, 6, classes, offset = 1e4), twin = x1 + x2 / 20)
    expect_engines_agree(
      y ~ ., data, method = "glmnet", tuneGrid = penalties[1:9, ],
      trControl = few_boots(classProbs = classes > 0L)
    )
  }
})

test_that("far outliers do not end the path of separable classes", {
  set.seed(1)
  x <- matrix(exp(2 * rnorm(750)), 150, dimnames = list(NULL, letters[1:5]))
  y <- factor(x[, 1] + x[, 2] / 2 > 2, labels = c("no", "yes"))
  expect_engines_agree(
    x, y, method = "glmnet", tuneGrid = penalties[2:6, ], trControl = few_boots(classProbs = TRUE)
  )
})

test_that("weights and glmnet's arguments are honoured natively, or left to it", {
  data <- transform(learner_data(80, 4), x2 = 50 * x2, steady = 1)
  expect_engines_agree(
    y ~ ., data, method = "glmnet", tuneGrid = subset(penalties, alpha > 0), trControl = few_boots(),
    weights = rep(0:3, 20), standardize = FALSE, penalty.factor = c(0, 1, Inf, 3, 1),
    nlambda = 60, lambda.min.ratio = 0.001, family = "gaussian", verbose = FALSE
  )
  ridge <- seeded_train(
    data[1:4], data$y, "glmnet",
    tuneGrid = penalties[4L, ], penalty.factor = c(0, 1, 1, 1), trControl = three_folds()
  )
  expect_identical(ridge$engine, "r")
  bounded <- seeded_train(data[1:4], data$y, "glmnet", lower.limits = 0, trControl = three_folds())
  expect_identical(bounded$engine, "r")
  expect_gte(min(bounded$finalModel$beta), 0)
})

test_that("data that glmnet cannot fit is named", {
  expect_error(train(replace(mtcars[2:4], cbind(1L, 3L), NA), mtcars$mpg, "glmnet"), "`hp`")
  expect_error(train(mtcars[2:4], rep(1, 32), "glmnet"), "constant")
  expect_error(train(data.frame(a = rep(1, 32), b = 2), mtcars$mpg, "glmnet"), "constant")
})
