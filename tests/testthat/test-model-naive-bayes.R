skip_if_not_installed("naivebayes")

test_that("naive_bayes gives caret's numbers", {
  expect_list_like_caret("naive_bayes")
  expect_like_caret(
    Species ~ ., iris, method = "naive_bayes", trControl = few_boots(classProbs = TRUE),
    engine = "native"
  )
})

test_that("factors, flags, missing values, constants and priors follow the package", {
  data <- learner_data(120, 3, 3L, offset = 1e6)
  x <- transform(
    data[1:3], kind = cut(x1, 6), flag = x2 > 1e6 + 1, steady = ifelse(data$y == "a", 0.1, x3 - 1e6)
  )
  x$x3[1:9] <- x$kind[5:12] <- NA
  grid <- expand.grid(laplace = c(0, 1.5), usekernel = c(FALSE, TRUE), adjust = c(1, 2))
  fit <- expect_engines_agree(
    x, data$y, "naive_bayes", tuneGrid = grid, prior = c(1, 1, 3),
    trControl = few_boots(classProbs = TRUE)
  )
  expect_false(anyNA(quietly(predict(fit, x))))
})

test_that("densities in wide gaps are the package's", {
  data <- learner_data(300, 4, 2L)
  data[1:4] <- lapply(data[1:4], function(column) pmax(round(exp(2 * column), 1) - 1, 0))
  for (probabilities in c(FALSE, TRUE)) {
    control <- few_boots(classProbs = probabilities)
    expect_engines_agree(y ~ ., data, method = "naive_bayes", trControl = control)
  }
})

test_that("a class too small for a density is reported", {
  data <- droplevels(iris[1:51, ])
  expect_error(
    train(Species ~ ., data, method = "naive_bayes", trControl = three_folds()),
    "two values in each class"
  )
})

test_that("dates are numbers to the final model, as they are in resampling", {
  numbers <- data.frame(day = round(100 * iris$Petal.Length), width = iris$Sepal.Width)
  run <- function(x) {
    fit <- seeded_train(x, iris$Species, "naive_bayes", trControl = three_folds())
    list(fit$results, predict(fit, x, type = "prob"))
  }
  expect_equal(run(transform(numbers, day = .Date(day))), run(numbers))
})
