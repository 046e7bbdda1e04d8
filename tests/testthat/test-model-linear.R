# The R engine calls lm() and glm() themselves, and is the oracle here.
expect_engines_agree <- function(..., control = trainControl("boot", 5, savePredictions = TRUE)) {
  call <- substitute(seeded_train(..., trControl = control))
  frame <- parent.frame()
  fast <- quietly(eval(call, frame))
  slow <- quietly(on_r_engine(eval(call, frame)))
  expect_identical(c(fast$engine, slow$engine), c("native", "r"))
  expect_equal(fast[c("results", "pred")], slow[c("results", "pred")], tolerance = 1e-6)
  same <- c("coefficients", "residuals", "rank", "deviance", "aic", "iter", "converged", "control")
  expect_equal(fast$finalModel[same], slow$finalModel[same], tolerance = 1e-6)
  expect_equal(vcov(fast$finalModel), vcov(slow$finalModel), tolerance = 1e-5)
}

awkward_data <- function(rows = 300) {
  withr::local_seed(1)
  data <- data.frame(a = rnorm(rows), huge = 1e6 + rnorm(rows), rare = rep(1:0, c(2, rows - 2)))
  data$alias <- 2 * data$a - 1
  data$zero <- 0
  data$group <- sample(c("u", "v", "w"), rows, TRUE)
  data$y <- data$a + data$huge - 1e6 + rnorm(rows)
  data
}

test_that("lm handles weights, aliased and badly scaled columns as R does", {
  data <- awkward_data()
  # `alias` makes up for a missing intercept, so with it rounding alone would pick the winner.
  grid <- function(...) data.frame(intercept = c(...))
  expect_engines_agree(y ~ . - alias, data, method = "lm", tuneGrid = grid(TRUE, FALSE))
  expect_engines_agree(y ~ ., data, method = "lm", tuneGrid = grid(TRUE))
  expect_engines_agree(y ~ ., data, method = "lm", tuneGrid = grid(FALSE))
  expect_engines_agree(y ~ ., data, method = "lm", weights = rep(0:2, 100))
  expect_engines_agree(data[-7], data$y, method = "lm")
  expect_engines_agree(y ~ poly(a + 20, 4, raw = TRUE), data, method = "lm")
  expect_engines_agree(y ~ I(a + 1e9), data, method = "lm")
  expect_engines_agree(mpg ~ ., mtcars[1:8, ], method = "lm")
})

test_that("leave-one-out in closed form equals refitting", {
  data <- awkward_data(40)
  data$rare[2] <- 0
  singly <- trainControl("LOOCV")
  expect_engines_agree(y ~ ., data, method = "lm", weights = rep(0:3, 10)[40:1], control = singly)
  expect_engines_agree(y ~ a + offset(huge - 1e6), data, method = "glm", control = singly)
  expect_engines_agree(y > 0 ~ a, data, method = "glm", control = singly)
})

test_that("glm follows R's iterations for each family", {
  data <- awkward_data()[-4]
  data$count <- withr::with_seed(2, rpois(300, exp(data$a)))
  probabilities <- trainControl("boot", 5, classProbs = TRUE, savePredictions = TRUE)
  expect_engines_agree(y ~ ., data, method = "glm")
  expect_engines_agree(y > 0 ~ ., data, method = "glm", weights = rep(1:3, 100), control = probabilities)
  expect_engines_agree(y > 0 ~ a - 1, data, method = "glm", family = "binomial")
  expect_engines_agree(count ~ a + group, data, method = "glm", family = poisson)
  expect_engines_agree(count ~ a + offset(y / 9), data, method = "glm", family = poisson())
})

test_that("separated classes stop where R stops, with its warnings", {
  expect_engines_agree(Species ~ ., two_irises, method = "glm")
  apart <- droplevels(iris[1:100, ])
  warnings <- capture_warnings(seeded_train(Species ~ Petal.Length, apart, method = "glm"))
  expect_match(warnings, "did not converge", all = FALSE)
  expect_match(warnings, "numerically 0 or 1", all = FALSE)
})

test_that("what the native engine cannot honour goes to R", {
  fit <- function(...) seeded_train(Species ~ Sepal.Width, two_irises, method = "glm", ...)
  probit <- fit(family = binomial("probit"))
  expect_identical(c(probit$engine, probit$finalModel$family$link), c("r", "probit"))
  expect_identical(fit(epsilon = 1e-3)$engine, "r")
})

test_that("the spam workflow gives caret's numbers", {
  skip_if_not_installed("kernlab")
  spam <- get(utils::data("spam", package = "kernlab", envir = environment()))
  training <- spam[withr::with_seed(1, createDataPartition(spam$type, p = 0.75, list = FALSE)), ]
  fits <- expect_like_caret(type ~ ., training, method = "glm", seed = 32343, engine = "native")
  expect_equal(coef(fits$ours$finalModel), coef(fits$caret$finalModel), tolerance = 1e-6)
  expect_identical(predict(fits$ours, spam), predict(fits$caret, spam))
})

test_that("more iterations for separated classes are native", {
  data <- transform(learner_data(80, 2), y = factor(x1 > x2, labels = c("no", "yes")))
  run <- function(...) {
    control <- few_boots(classProbs = TRUE)
    quietly(seeded_train(y ~ ., data, method = "glm", trControl = control, ...))
  }
  fit <- run(control = glm.control(maxit = 50))
  expect_identical(c(fit$engine, run(maxit = 100)$engine), c("native", "native"))
  expect_equal(fit$pred, on_r_engine(run(maxit = 50))$pred, tolerance = 1e-6)
  fields <- c("coefficients", "iter", "converged", "control")
  reference <- quietly(glm(y ~ ., binomial, data, maxit = 50))
  expect_gt(reference$iter, 25L)
  expect_equal(fit$finalModel[fields], reference[fields], tolerance = 1e-6)
})
