with_gaps <- function(x) transform(x, a = replace(a, 1:25, NA), group = replace(group, 20:40, NA))

test_that("without bagging or binning, the trees are gbm's", {
  skip_if_not_installed("gbm")
  data <- tree_data()
  x <- with_gaps(transform(data$x[c("a", "b", "group", "grade")], a = round(a, 1), b = round(b, 1)))
  for (y in data$y) {
    for (weights in list(NULL, 1 + data$x$b)) {
      grow <- function() boosted_fit(x, y, 4, depth = 2, bag.fraction = 1, weights = weights)
      fit <- grow()
      theirs <- on_r_engine(grow())
      expect_setequal(names(fit), names(theirs))
      fields <- c("initF", "trees", "c.splits", "var.levels", "var.type")
      expect_equal(fit[fields], theirs[fields], tolerance = 1e-5)
    }
  }
})

test_that("gbm's functions accept the fit and predict as we do", {
  skip_if_not_installed("gbm")
  data <- tree_data()
  x <- with_gaps(transform(data$x, flag = as.numeric(flag)))
  for (y in data$y) {
    fit <- boosted_fit(x, y)
    for (type in c("link", "response")) {
      expect_equal(predict(fit, x, c(30, 5), type), predict(as_reference(fit), x, c(30, 5), type))
    }
    expect_equal(c(predict(fit, x)), c(fit$fit))
    expect_equal(summary(fit, plotit = FALSE), summary(as_reference(fit), plotit = FALSE))
    expect_identical(printed(fit), printed(as_reference(fit)))
    expect_s3_class(plot(fit, i.var = "group"), "trellis")
  }
  fit <- boosted_fit(x, data$y$number)
  expect_equal(fit$train.error[30], mean((fit$fit - data$y$number)^2))
  expect_identical(gbm::gbm.more(fit, 5, verbose = FALSE)$trees[1:30], fit$trees)
})

test_that("one run serves every number of trees", {
  data <- tree_data()
  run <- function(n.trees) {
    grid <- data.frame(n.trees, interaction.depth = 2, shrinkage = 0.1, n.minobsinnode = 5)
    control <- three_folds(classProbs = TRUE, savePredictions = TRUE)
    fit <- seeded_train(data$x, data$y$three, method = "gbm", tuneGrid = grid, trControl = control)
    fit$pred$A[fit$pred$n.trees == 10]
  }
  expect_identical(run(c(20, 10, 5)), run(10))
})

test_that("other losses go to gbm, and impossible settings are named", {
  data <- tree_data()
  expect_error(boosted_fit(data$x[1:20, ], data$y$number[1:20]), "too small")
  expect_error(boosted_fit(data$x, data$y$two, bag.fraction = 2), "bag.fraction")
  expect_error(boosted_fit(data$x, data$y$two, depth = 50), "interaction.depth")
  expect_equal(predict(boosted_fit(data$x, rep(2, 240)), data$x[1, ]), 2)
  expect_output(
    train(data$x, data$y$two, method = "gbm", tuneLength = 1, trControl = once(), verbose = TRUE),
    "TrainDeviance"
  )
  skip_if_not_installed("gbm")
  fit <- train(
    data$x, data$y$two,
    method = "gbm", distribution = "adaboost", verbose = FALSE, tuneLength = 1,
    trControl = three_folds()
  )
  expect_identical(fit$engine, "r")
  expect_gt(fit$results$Accuracy, 0.8)
})

test_that("a level without training rows is a missing value, as in gbm", {
  skip_if_not_installed("gbm")
  x <- data.frame(group = factor(rep(c("b", "c", "a"), c(30, 30, 2))))
  y <- c(rep(c(1, 5), each = 30), 3, 3)
  run <- function() {
    fit <- quietly(train(
      x, y, "gbm", bag.fraction = 1, verbose = FALSE,
      tuneGrid = data.frame(n.trees = 2, interaction.depth = 1, shrinkage = 0.5, n.minobsinnode = 5),
      trControl = trainControl(index = list(1:60), indexFinal = 1:60, savePredictions = "all")
    ))
    c(fit$pred$pred, predict(fit, x))
  }
  expect_equal(run(), on_r_engine(run()), tolerance = 1e-4)
})

test_that("a grid may start at no trees, and a candidate out of range fails alone", {
  skip_if_not_installed("gbm")
  grid <- expand.grid(
    n.trees = c(0, 5), interaction.depth = c(60, 1), shrinkage = 0.1, n.minobsinnode = c(5, 500)
  )
  fit <- expect_engines_agree(
    y ~ ., learner_data(120, 3, 2L), method = "gbm", tuneGrid = grid, bag.fraction = 1,
    verbose = FALSE, trControl = three_folds(classProbs = TRUE, savePredictions = "all"),
    metrics = 0.05, values = 0.2
  )
  expect_identical(nrow(fit$failures), 6L * 3L)
  expect_match(fit$failures$cause[fit$failures$interaction.depth == 60], "interaction.depth")
  bare <- boosted_fit(mtcars[-1], mtcars$mpg, n.trees = 0, bag.fraction = 1)
  expect_equal(predict(bare, mtcars[1, ]), mean(mtcars$mpg), tolerance = 1e-6)
  expect_output(print(bare), "0 had non-zero")
})
