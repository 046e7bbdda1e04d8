test_that("filtering follows caret", {
  set.seed(3)
  x <- cbind(car_parts, matrix(rnorm(32 * 3), 32, dimnames = list(NULL, c("a", "b", "c"))))
  for (scheme in c("cv", "boot", "LGOCV")) {
    expect_selection_parity(
      "sbf", x, mtcars$mpg,
      sbfControl = sbfControl(lmSBF, scheme, number = 3), newdata = x
    )
  }
  expect_selection_parity(
    "sbf", x[6:7], mtcars$mpg,
    sbfControl = sbfControl(lmSBF, "cv", number = 2), newdata = x
  )
})

test_that("the classifiers follow caret", {
  skip_if_not_installed("MASS")
  skip_if_not_installed("ipred")
  for (set in c("ldaSBF", "treebagSBF")) {
    fits <- expect_selection_parity(
      "sbf", Species ~ ., iris,
      sbfControl = sbfControl(get(set), number = 2, seeds = NULL), newdata = iris[c(1, 99), ],
      stream = set != "ldaSBF"
    )
    expect_equal(fits$ours$resampledCM, fits$caret$resampledCM)
  }
  expect_selection_parity(
    "sbf", iris[1:4], iris$Species,
    method = "lda", trControl = trainControl("none"),
    sbfControl = sbfControl(method = "cv", number = 2), newdata = iris[c(1, 99), ], stream = FALSE
  )
})

test_that("a forest keeps a linear effect, and the shares of the resamples are its importance", {
  set.seed(1)
  x <- data.frame(line = rnorm(80), bowl = rnorm(80), flat = 1)
  y <- x$line + x$bowl^2
  screened <- sbf(x, y, ntree = 20, sbfControl = sbfControl(rfSBF, number = 3))
  expect_identical(predictors(screened), c("line", "bowl"))
  expect_identical(varImp(screened)$Overall, c(1, 1))
  expect_s3_class(densityplot(screened), "trellis")
})

test_that("leave-one-out pools its predictions, and a multivariate score is matched by name", {
  functions <- modifyList(lmSBF, list(
    score = function(x, y) sort(abs(cor(x, y))[, 1]),
    filter = function(score, x, y) score == max(score)
  ))
  control <- sbfControl(functions, "LOOCV", multivariate = TRUE)
  screened <- sbf(mtcars[c("wt", "qsec")], mtcars$mpg, sbfControl = control)
  line <- lm(mpg ~ wt, mtcars)
  expect_equal(screened$results$RMSE, sqrt(mean((residuals(line) / (1 - hatvalues(line)))^2)))
})

test_that("without predictors the most common class is predicted", {
  y <- factor(rep(c("no", "yes"), c(10, 20)))
  screened <- sbf(data.frame(flat = rep(1, 30)), y, sbfControl = sbfControl(rfSBF, number = 2))
  expected <- data.frame(pred = y[30], no = 1 / 3, yes = 2 / 3)
  expect_equal(predict(screened, data.frame(flat = 1)), expected)
})

test_that("the scores are F tests", {
  p_value <- function(formula, data) anova(lm(formula, data))[1, "Pr(>F)"]
  expect_equal(with(iris, anovaScores(Sepal.Width, Species)), p_value(Sepal.Width ~ Species, iris))
  expect_equal(with(airquality, anovaScores(Ozone, Day)), p_value(Ozone ~ Day, airquality))
  expect_equal(with(mtcars, gamScores(qsec, mpg)), p_value(mpg ~ splines::ns(qsec, 4), mtcars))
  for (score in list(anovaScores, gamScores)) {
    for (x in list(rep(1, 5), rep(NA_real_, 5), c(Inf, NaN, NA, 1, 2))) {
      expect_identical(score(x, 1:5), 1)
    }
    expect_identical(score(numeric(), numeric()), 1)
    expect_error(score(1:3, 1:4), "`y`")
  }
  expect_error(sbf(iris[4:5], iris$Species, sbfControl = sbfControl(ldaSBF)), "`Species`")
})

test_that("the details of each resample are caret's", {
  for (method in c("cv", "boot")) {
    runs <- with_both("sbf", iris[1:4], iris$Species, sbfControl = sbfControl(ldaSBF, method, TRUE, 3))
    everything <- lapply(runs, function(run) run$value$pred$everything)
    expect_equal(everything$ours, everything$caret, ignore_attr = "row.names")
  }
  alone <- sbf(mpg ~ ., mtcars, sbfControl = sbfControl(lmSBF, "LOOCV", TRUE))$pred$everything
  expect_length(alone, 3 * nrow(mtcars))
})
