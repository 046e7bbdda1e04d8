# What the conformance suite does not reach in the lists that only run through R.

skip_without_both <- function(method) {
  skip_without_caret()
  skip_without_method(method)
}

for (method in c("multinom", "nnet", "avNNet", "earth", "C5.0")) {
  test_that(paste(method, "uses case weights as caret does"), {
    skip_without_both(method)
    data <- conformance_data("two-class")
    fit <- function(...) conformance_fit(method, "two-class", data[1:4], data$y, ...)
    weights <- rep(c(1, 5, 1), 40)
    ours <- all_predictions(fit(weights = weights), data)
    expect_equal(ours, all_predictions(fit(weights = weights, package = "caret"), data))
    expect_false(isTRUE(all.equal(ours, all_predictions(fit(), data))))
  })
}

for (method in c("multinom", "nnet", "pls", "earth", "C5.0", "treebag")) {
  test_that(paste(method, "has caret's importance"), {
    skip_without_both(method)
    for (task in conformance_tasks(method)) {
      data <- conformance_data(task)
      ours <- conformance_fit(method, task, y ~ ., data)
      theirs <- conformance_fit(method, task, y ~ ., data, package = "caret")
      expected <- call_export("caret", "varImp", theirs, scale = FALSE)$importance
      expect_equal(varImp(ours, scale = FALSE)$importance, expected)
      expect_identical(predictors(ours), call_export("caret", "predictors", theirs))
    }
  })
}

test_that("a network warns when it cannot reach the outcome", {
  skip_without_method("nnet")
  fit <- function(...) {
    train(mpg ~ wt, mtcars, method = "nnet", trControl = trainControl("none"), trace = FALSE, ...)
  }
  expect_warning(fit(), "linout = TRUE")
  expect_silent(fit(linout = TRUE))
})

test_that("final models work with their own packages' functions", {
  for (method in c("multinom", "pls", "earth")) skip_without_method(method)
  logit <- fit_once(Species ~ Sepal.Length, iris, method = "multinom", trace = FALSE)$finalModel
  plain <- nnet::multinom(Species ~ Sepal.Length, iris, trace = FALSE)
  expect_equal(summary(logit)$standard.errors, summary(plain)$standard.errors)

  two <- data.frame(ncomp = 2)
  latent <- fit_once(mpg ~ ., mtcars, method = "pls", tuneGrid = two)
  expect_equal(c(predict(latent$finalModel, mtcars, ncomp = 2)), unname(predict(latent, mtcars)))
  classes <- fit_once(Species ~ ., iris, method = "pls", tuneGrid = two)
  expect_identical(predict(classes$finalModel, iris[5:1]), predict(classes, iris))
  expect_identical(predict(classes$finalModel), predict(classes, iris))

  five <- data.frame(nprune = 5, degree = 1)
  mars <- fit_once(Species ~ ., iris, method = "earth", tuneGrid = five)
  own <- predict(mars$finalModel, iris[1:4], type = "class")
  expect_identical(c(own), as.character(predict(mars, iris)))
})

test_that("pls takes one column, very many, and more components than there are", {
  skip_without_method("pls")
  one <- fit_once(mpg ~ wt, mtcars, method = "pls", tuneGrid = data.frame(ncomp = 3))
  expect_equal(predict(one, mtcars), fitted(lm(mpg ~ wt, mtcars)), ignore_attr = TRUE)
  set.seed(1)
  x <- matrix(rnorm(10 * 20000), 10)
  wide <- fit_once(x, x[, 1], method = "pls", tuneGrid = data.frame(ncomp = 4))
  expect_equal(predict(wide, x), x[, 1], tolerance = 1e-3, ignore_attr = TRUE)
})

test_that("bagged trees have caret's out-of-bag scores, without `keepX`", {
  skip_without_both("treebag")
  for (formula in c(Species ~ ., Sepal.Length ~ .)) {
    fits <- with_both("train", formula, iris,
      method = "treebag", nbagg = 5, keepX = TRUE, trControl = trainControl("oob")
    )
    expect_equal(fits$ours$value$results, fits$caret$value$results)
    set.seed(1)
    plain <- train(formula, iris, method = "treebag", nbagg = 5, trControl = trainControl("oob"))
    expect_equal(plain$results, fits$caret$value$results)
  }
})

test_that("C5.0 predicts rows with missing values and keeps the user's control", {
  skip_without_method("C5.0")
  grid <- data.frame(trials = 1, model = "tree", winnow = FALSE)
  control <- C50::C5.0Control(minCases = 40)
  fit <- fit_once(iris[1:4], iris$Species, method = "C5.0", tuneGrid = grid, control = control)
  holed <- replace(iris[1:4], cbind(1:150, rep(1:4, length.out = 150)), NA)
  plain <- C50::C5.0(iris[1:4], iris$Species, control = control)
  expect_identical(predict(fit, holed), predict(plain, holed))
})

test_that("avNNet() gives caret's networks and print", {
  skip_without_both("avNNet")
  for (on in c(FALSE, TRUE)) {
    fits <- with_both("avNNet", Species ~ ., iris, size = 2, repeats = 2, bag = on, trace = FALSE)
    for (type in c("raw", "class", "prob")) {
      expect_equal(predict(fits$ours$value, iris, type), predict(fits$caret$value, iris, type))
    }
    expect_identical(printed(fits$ours$value), printed(fits$caret$value))
    expect_identical(fits$ours$stream, fits$caret$stream)
  }
})

test_that("avNNet() matches columns by name and names bad input", {
  skip_without_method("avNNet")
  fit <- avNNet(mtcars[c("wt", "qsec")], mtcars$mpg, size = 1, linout = TRUE, trace = FALSE)
  expect_equal(predict(fit, mtcars), predict(fit, mtcars[c("wt", "qsec")]))
  expect_identical(unname(is.na(predict(fit, cbind(qsec = 17, wt = c(NA, 3))))), c(TRUE, FALSE))
  expect_identical(rownames(varImp(fit)), c("wt", "qsec"))
  expect_error(predict(fit, mtcars["wt"]), "`qsec`")
  expect_error(avNNet(iris[2:5], iris[[1]], size = 1), "`Species`")
  expect_error(avNNet(iris[1:4], 1:3, size = 1), "3 values for 150 rows")
  expect_error(avNNet(iris[1:4], iris[[5]], size = 1, seeds = 1), "`seeds`")
})

test_that("sizes that would mislead a reference package are refused", {
  grids <- list(
    nnet = data.frame(size = 0.5, decay = 0), mda = data.frame(subclasses = 0),
    avNNet = data.frame(size = -1, decay = 0, bag = FALSE), pls = data.frame(ncomp = 1.5),
    LogitBoost = data.frame(nIter = 0)
  )
  for (method in names(grids)) {
    skip_without_method(method)
    expect_error(
      fit_once(Species ~ ., iris, method = method, tuneGrid = grids[[method]]),
      sprintf("`%s` must be a whole number", names(grids[[method]])[1L])
    )
  }
})

test_that("numbers that a method predicts as a matrix stay one, with a row for each new row", {
  skip_without_method("earth")
  grid <- data.frame(degree = 1, nprune = 3)
  none <- trainControl("none")
  both <- with_both(
    "predict", train(mpg ~ ., mtcars, "earth", tuneGrid = grid, trControl = none), mtcars[1:3, ]
  )
  expect_equal(both$ours$value, both$caret$value)
  fit <- fit_once(mpg ~ ., mtcars, method = "earth", tuneGrid = grid)
  gap <- replace(mtcars[1:3, ], "wt", list(c(mtcars$wt[1], NA, mtcars$wt[3])))
  expect_equal(predict(fit, gap)[, "y"], replace(both$caret$value[, 1], 2, NA))
})
