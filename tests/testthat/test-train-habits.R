# Ways of writing that scripts for caret rely on.

test_that("a column from scale() keeps its name", {
  cars <- mtcars[1:4]
  cars$hp <- scale(cars$hp)
  fit <- train(mpg ~ ., cars, method = "lm", trControl = once())
  expect_equal(coef(fit$finalModel), coef(lm(mpg ~ ., cars)))
})

test_that("text has the levels of the rows that are used", {
  flowers <- transform(two_irises, Species = as.character(Species), plot = c("b", "c"))
  flowers[1, c("Species", "plot", "Petal.Width")] <- list("unknown", "a", NA)
  results <- function(...) seeded_train(..., method = "lda", trControl = three_folds())$results
  for (formula in c(Species ~ ., Species ~ log(Petal.Width) + plot)) {
    expected <- results(formula, flowers[-1, ])
    expect_equal(results(formula, flowers, na.action = na.omit), expected)
    expect_equal(results(formula, flowers, subset = -1), expected)
  }
})

test_that("times are predicted in the units that they were learnt in", {
  cars <- data.frame(
    mpg = mtcars$mpg, day = as.Date("2020-01-01") + mtcars$hp,
    wait = as.difftime(mtcars$wt, units = "days")
  )
  fit <- train(mpg ~ ., cars, method = "lm", trControl = once())
  expected <- fitted(lm(mpg ~ ., cars))
  units(cars$wait) <- "hours"
  expect_equal(predict(fit, cars), expected)
  expect_error(predict(fit, transform(cars, day = as.POSIXct(day))), "`day` was Date.*POSIXct")
  expect_error(predict(fit, transform(cars, day = format(day))), "`day` was Date.*character")
})

test_that("lists of columns, a factor as method and a NULL na.action are taken", {
  fit <- train(mpg ~ wt + hp, mtcars, method = factor("lm"), trControl = once())
  expect_equal(predict(fit, list(hp = 90, wt = 3)), predict(fit, data.frame(wt = 3, hp = 90)))
  expect_error(predict(fit, list(hp = 1:2, wt = 1:3)), "must be a data frame")
  expect_error(predict(fit, mtcars, type = "response"), "^`type` must be")
  fit <- train(Temp ~ ., airquality, method = "lm", na.action = NULL, trControl = once())
  expect_length(predict(fit, airquality, na.action = NULL), nrow(airquality))
})

test_that("abbreviated and misplaced arguments are named, and the run goes on", {
  run <- function(...) train(mpg ~ wt, mtcars, method = "knn", ..., trControl = once())
  expect_warning(run(tuneLen = 1), "`tuneLen` is ignored. Did you mean `tuneLength`")
  expect_warning(run(control = three_folds()), "`control` is ignored. Did you mean `trControl`")
  expect_warning(run(nSamp = 3), "no argument `nSamp`")
  expect_error(run(k = 3), "`tuneGrid`")
  expect_error(on_r_engine(run(k = 3)), "`tuneGrid`")
})

test_that("a fit describes its classes and its formula as caret's does", {
  flowers <- transform(two_irises, plot = c("b", "c"), size = ordered(rep(1:4, each = 5)))
  fits <- lapply(with_both("train", Species ~ ., flowers, method = "knn", trControl = once()), `[[`, 1)
  expect_identical(levels(fits$ours), levels(two_irises$Species))
  expect_identical(fits$ours$contrasts, fits$caret$contrasts)
  expect_identical(attr(fits$ours$terms, "dataClasses"), attr(fits$caret$terms, "dataClasses"))
  expect_identical(levels(train(mpg ~ wt, mtcars, method = "lm", trControl = once())), NA)
})

test_that("integer and logical matrices give the results of double ones", {
  skip_if_not_installed("rpart")
  skip_if_not_installed("pls")
  whole <- sapply(mtcars[c("cyl", "hp", "gear", "carb")], as.integer)
  for (x in list(whole, sweep(whole, 2, colMeans(whole), ">"))) {
    for (method in c("lm", "rpart", "knn", "pls")) {
      outcome <- function(x) {
        fit <- quietly(seeded_train(x, mtcars$mpg, method, tuneLength = 1, trControl = three_folds()))
        list(fit$results, predict(fit, x))
      }
      expect_equal(outcome(x), outcome(x + 0), info = method)
    }
  }
  expect_equal(predict(quietly(preProcess(whole > 4)), whole > 4) == 1, whole > 4)
})

test_that("a fractional number of neighbours is rounded down, as in caret", {
  grid <- data.frame(k = c(2.5, sqrt(150)))
  expect_like_caret(Species ~ ., iris, method = "knn", tuneGrid = grid, trControl = three_folds())
})

test_that("a forest that ranger fitted to incomplete rows predicts such rows", {
  skip_if_not_installed("ranger", "0.17")
  fit <- seeded_train(airquality[-4], airquality$Temp, "ranger", num.trees = 5, trControl = once())
  expect_false(anyNA(predict(fit, airquality)))
})

test_that("arguments that draw random numbers get the ones that they get from caret", {
  drawn <- function() trainControl("cv", 3, index = createFolds(mtcars$mpg, 3, returnTrain = TRUE))
  expect_like_caret(mpg ~ wt, mtcars, method = "lm", trControl = drawn())
  expect_like_caret(mtcars[2:4], sample(mtcars$mpg), method = "lm", trControl = drawn())
  expect_like_caret(
    mpg ~ wt, mtcars,
    method = "knn", subset = sample(32, 30), tuneGrid = data.frame(k = sample(9, 2)), trControl = three_folds()
  )
})
