test_that("DeLong's test gives the reference values", {
  for (case in comparison_cases("delong")) {
    expected <- case$expected
    result <- with(case$input, delongTest(score_a, score_b, truth, positive = 1))
    expect_digits(result$estimate, c(expected$auc_a, expected$auc_b))
    expect_digits(result$covariance, with(expected, c(var_a, cov, cov, var_b)))
    expect_digits(t(result$intervals), c(expected$ci95_a, expected$ci95_b))
    expect_digits(c(result$statistic, result$p.value), c(expected$z, expected$p))
    expect_digits(result$conf.int, expected$ci95_difference)
    apart <- with(case$input, delongTest(score_a, score_b, list(truth, truth), positive = 1))
    expect_digits(unlist(apart[c("statistic", "parameter", "p.value")]), unlist(expected$unpaired))
  }
})

test_that("it agrees with pROC on many tied rows, on any number of threads", {
  skip_if_not_installed("pROC")
  set.seed(1)
  truth <- rbinom(5000, 1, 0.2)
  scores <- lapply(c(0.9, 1), function(signal) round(signal * truth + rnorm(5000), 1))
  curves <- lapply(scores, function(score) pROC::roc(truth, score, direction = "<", quiet = TRUE))
  expected <- pROC::roc.test(curves[[1]], curves[[2]], alternative = "less")$p.value
  for (threads in 1:2) {
    withr::local_options(caretrs.threads = threads)
    result <- delongTest(scores[[1]], scores[[2]], truth, 1, alternative = "less")
    expect_digits(result$p.value, expected)
  }
})

test_that("the positive class is the first level, is printed, and picks its column", {
  truth <- c("no", "yes", "no", "yes", "no")
  yes <- c(0.1, 0.8, 0.5, 0.4, 0.3)
  result <- delongTest(data.frame(yes, no = 1 - yes), yes, truth)
  expect_digits(result$estimate, c(5, 1) / 6)
  expect_match(printed(result), "positive class 'no'", all = FALSE)
})

test_that("degenerate and bad input have defined results", {
  truth <- c(0, 0, 1, 1)
  expect_identical(delongTest(1:4, 4:1, truth, 1)$p.value, 0)
  expect_identical(delongTest(1:4, c(-Inf, 0, 1, Inf), truth, 1)$p.value, 1)
  expect_warning(delongTest(c(1:4, NaN), 1:5, c(truth, 1)), "1 of 5 rows")
  expect_error(delongTest(1:3, 1:3, c(0, 0, 1)), "two rows of each class")
  expect_error(delongTest(1:3, 1:3, 1:3), "two classes")
  expect_error(delongTest(1:4, 1:3, truth), "`b` and `reference`")
  expect_error(delongTest(letters[1:4], 1:4, truth), "`a` must be numeric")
  expect_error(delongTest(1:4, 1:4, truth, "spam"), "spam")
  expect_error(delongTest(1:4, 1:4), "`reference`")
})

test_that("fits bring their own positive class", {
  fit <- saved_fit(trainControl("cv", 3, positive = "virginica"))
  expect_identical(delongTest(fit, fit)$positive, "virginica")
})
