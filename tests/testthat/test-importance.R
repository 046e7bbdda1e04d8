test_that("plain fits have caret's importance and predictors", {
  skip_without_caret()
  for (package in c("rpart", "randomForest", "gbm", "glmnet", "earth", "pls", "nnet", "Cubist")) {
    skip_if_not_installed(package)
  }
  set.seed(1)
  fits <- list(
    lm(mpg ~ log(wt) + factor(cyl), mtcars),
    lm(mpg ~ wt + hp - 1, mtcars),
    glm(am ~ wt + drat, binomial, mtcars),
    rpart::rpart(Species ~ ., iris),
    randomForest::randomForest(mpg ~ ., mtcars, ntree = 20),
    randomForest::randomForest(Species ~ ., iris, ntree = 20, importance = TRUE),
    earth::earth(mpg ~ ., mtcars),
    pls::plsr(mpg ~ ., ncomp = 3, data = mtcars),
    nnet::multinom(Species ~ ., iris, trace = FALSE),
    nnet::nnet(Species ~ ., iris, size = 2, trace = FALSE),
    Cubist::cubist(mtcars[-1], mtcars$mpg)
  )
  for (fit in fits) {
    expect_equal(varImp(fit), call_export("caret", "varImp", fit), label = class(fit)[1L])
  }
  for (fit in fits[1:5]) expect_identical(predictors(fit), call_export("caret", "predictors", fit))

  boosted <- gbm::gbm(Sepal.Length ~ ., "gaussian", iris, n.trees = 20)
  expect_equal(varImp(boosted, numTrees = 10)$Overall, unname(gbm::relative.influence(boosted, 10)))
  lasso <- glmnet::glmnet(as.matrix(mtcars[-1]), mtcars$mpg)
  expect_equal(varImp(lasso, lambda = 1)$Overall, abs(coef(lasso, s = 1)[-1]))
})

test_that("a predictor called Interceptions is no intercept", {
  fit <- lm(mpg ~ Interceptions + hp, transform(mtcars, Interceptions = wt))
  expect_identical(rownames(varImp(fit)), c("Interceptions", "hp"))
})

test_that("fits of either package have caret's importance, with a model's measure or without", {
  skip_without_caret()
  mixed <- transform(mtcars[1:6], drat = cut(drat, 3))
  cases <- list(list(mpg ~ ., mixed, method = "lm"), list(Species ~ ., iris, method = "knn"))
  options <- list(list(), list(scale = FALSE), list(useModel = FALSE))
  for (case in cases) {
    theirs <- do.call(fit_once, c(case, package = "caret"))
    for (option in options) {
      expected <- unclass(do.call(call_export, c(list("caret", "varImp", theirs), option)))
      for (fit in list(do.call(fit_once, case), theirs)) {
        expect_equal(unclass(do.call(varImp, c(list(fit), option))), expected, tolerance = 1e-6)
      }
    }
  }
})

test_that("equal scores scale to 100, and none stay none", {
  expect_equal(varImp(fit_once(mpg ~ wt, mtcars, method = "lm"))$importance$Overall, 100)
  expect_equal(scale_importance(importance_frame(c(a = 0, b = 0)))$Overall, c(0, 0))
  expect_identical(nrow(scale_importance(varImp(lm(mpg ~ 1, mtcars)))), 0L)
})

test_that("what has no importance is named", {
  expect_error(varImp(1:3), "class integer")
  expect_error(varImp(lm(cbind(mpg, hp) ~ wt, mtcars)), "one outcome")
  control <- trainControl("none", returnData = FALSE)
  fit <- train(mpg ~ wt, mtcars, method = "lm", trControl = control)
  expect_error(varImp(fit, useModel = FALSE), "returnData = TRUE")
})

importance_of <- function(scores) {
  fields <- list(importance = scores, model = "m", calledFrom = "varImp")
  structure(fields, class = c("caretrs_varImp", "varImp.train"))
}

test_that("importance prints as in caret, ties and the random stream included", {
  skip_without_caret()
  set.seed(2)
  scores <- as.data.frame(matrix(sample(c(0, 0, 12.345, 100), 75, TRUE), 25))
  for (table in list(scores[1], scores[c(1, 1)], scores, scores[1:4, ])) {
    ours <- importance_of(table)
    shown <- lapply(list(ours, structure(ours, class = "varImp.train")), function(x) {
      set.seed(1)
      list(printed(x), runif(1))
    })
    expect_identical(shown[[1L]], shown[[2L]])
  }
})

test_that("importance plots rank the top predictors", {
  scores <- data.frame(u = c(1, 9, 3), v = c(2, 0, 4), w = c(5, 1, 0), row.names = c("a", "b", "c"))
  plot <- expect_draws(plot(importance_of(scores), top = 2, main = "Top", col = "red"))
  expect_identical(plot$y.limits, c("a", "b"))
  expect_identical(dimnames(plot)$Class, c("u", "v", "w"))
  expect_error(plot(importance_of(scores), top = 0), "no scores")
  skip_if_not_installed("ggplot2")
  plot <- expect_draws(ggplot2::ggplot(importance_of(scores["u"])))
  expect_identical(levels(plot$data$Feature), c("a", "c", "b"))
})

test_that("filterVarImp() gives caret's scores", {
  cases <- list(
    list(iris[1:4], iris$Species), list(mtcars[1:4], factor(mtcars$am)),
    list(mtcars[-1], mtcars$mpg), list(mtcars[-1], mtcars$mpg, TRUE),
    list(CO2[2:4], CO2$uptake, TRUE), list(CO2[2:4], CO2$uptake), list(CO2[-3], CO2$Treatment),
    list(transform(mtcars[c("cyl", "am")], am = am == 1), mtcars$mpg, TRUE)
  )
  expect_identical(filterVarImp(as.matrix(iris[1:4]), iris[5]), do.call(filterVarImp, cases[[1]]))
  skip_without_caret()
  for (case in cases) {
    expect_equal(do.call(filterVarImp, case), quietly(do.call(caret::filterVarImp, case)))
  }
})

test_that("each predictor is scored on its own complete rows", {
  x <- data.frame(wt = replace(mtcars$wt, 1:3, NA), gear = factor(mtcars$gear), flat = 1, none = NA)
  t_value <- coef(summary(lm(mtcars$mpg ~ x$wt)))[2, 3]
  f_value <- summary(lm(mtcars$mpg ~ x$gear))$fstatistic[[1]]
  expect_equal(filterVarImp(x, mtcars$mpg)$Overall, c(abs(t_value), sqrt(f_value), NA, NA))

  errors <- residuals(loess(mpg ~ hp, mtcars, span = 0.5))
  narrow <- filterVarImp(mtcars["hp"], mtcars$mpg, nonpara = TRUE, span = 0.5)
  expect_equal(narrow$Overall, 1 - sum(errors^2) / (31 * var(mtcars$mpg)))

  manual <- mtcars$am == 1
  w <- wilcox.test(x$wt[!manual], x$wt[manual], exact = FALSE)$statistic[[1]]
  areas <- filterVarImp(x, manual)[[1]]
  expect_equal(areas[-2], c(w / (19 * 10), 0.5, NA))
  x$gear <- factor(x$gear, c(4, 3, 5))
  expect_equal(filterVarImp(x, manual)[[1]], areas)
})

test_that("filterVarImp() names bad input", {
  expect_error(filterVarImp(iris[1:4], 1:3), "3 values for 150 rows")
  expect_error(filterVarImp(iris[1:50, 1:4], iris$Species[1:50]), "two classes")
  expect_error(filterVarImp(1:3, 1:3), "`x` must be a data frame")
  expect_error(filterVarImp(iris[1:2], as.list(1:150)), "`y`")
  expect_error(filterVarImp(mtcars[3:4], mtcars$mpg, TRUE, degree = 7), "degree")
  expect_true(all(is.na(filterVarImp(mtcars[0, ], numeric()))))
})

test_that("predictors() reads formulas, fits and lists", {
  expect_identical(predictors(y ~ a + log(b)), c("a", "b"))
  expect_identical(predictors(lm(mpg ~ . - cyl, mtcars[1:4])), c("disp", "hp"))
  expect_identical(predictors(list(a = ~x, b = 1)), list(a = "x", b = NA))
  fit <- fit_once(mpg ~ wt + factor(am), mtcars, method = "lm")
  expect_identical(predictors(fit), c("wt", "factor(am)1"))
  fit$finalModel <- methods::new("numeric")
  expect_identical(predictors(fit), c("wt", "factor(am)1"))
})
