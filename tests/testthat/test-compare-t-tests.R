test_that("the corrected and Bayesian t-tests give the reference values", {
  for (case in comparison_cases("corrected-t")) {
    expected <- case$expected
    test <- function(ratio, ...) correctedTTest(case$input$a, case$input$b, ratio, ...)
    ratio <- case$input$test_train_ratio
    result <- test(ratio)
    expect_digits(
      unlist(result[c("estimate", "stderr", "parameter", "conf.int")]),
      unlist(expected[c("mean", "se", "df", "ci95")])
    )
    expect_digits(result$statistic, expected[["t"]], undefined = 0)
    expect_digits(result$p.value, expected[["p"]], undefined = 1)
    expect_digits(test(ratio, alternative = "greater")$p.value, expected$p_greater, undefined = 0.5)
    expect_digits(test(0)$p.value, expected$p_uncorrected, undefined = 1)
    posterior <- with(case$input, bayesianTTest(a, b, ratio, rope))
    expect_named(posterior$probabilities, c("a", "rope", "b"))
    expect_digits(
      posterior$probabilities, unlist(expected[c("prob_a_better", "prob_rope", "prob_b_better")])
    )
    expect_draws(plot(posterior))
  }
})

test_that("the corrected t does not depend on the unit, and a ratio of 0 is t.test()", {
  set.seed(1)
  a <- rnorm(40, 30)
  b <- rnorm(40)
  for (side in c("two.sided", "less", "greater")) {
    ours <- correctedTTest(a, b, 0, alternative = side, conf.level = 0.9)
    theirs <- t.test(a, b, paired = TRUE, alternative = side, conf.level = 0.9)
    expect_digits(c(ours$p.value, ours$conf.int), c(theirs$p.value, theirs$conf.int))
  }
  expected <- correctedTTest(a - b, ratio = 0.1)$p.value
  for (unit in c(1e-200, 1e200)) {
    expect_digits(correctedTTest(a * unit, b * unit, 0.1)$p.value, expected)
  }
})

test_that("the posterior follows the direction of the metric and prints its probabilities", {
  a <- c(0.3, 0.8, 0.9)
  expect_equal(bayesianTTest(a, a - 0.1, 0.1)$probabilities, c(a = 1, rope = 0, b = 0))
  expect_equal(bayesianTTest(a, a - 0.1, 0.1, rope = 0.1)$probabilities, c(a = 0, rope = 1, b = 0))
  errors <- bayesianTTest(c(3, 4, 5), c(5, 5, 7), 0.1, maximize = FALSE)
  expect_gt(errors$probabilities[["a"]], 0.95)
  expect_match(printed(errors), "practically equivalent", all = FALSE)
})

test_that("rounding is not a difference, and bad scores are named", {
  expect_identical(correctedTTest(c(0.1 + 0.2, 0.6 + 0.1 + 0.1), c(0.3, 0.8), 1)$p.value, 1)
  expect_identical(correctedTTest(c(0.3, 0.8), c(0.2, 0.7), 1)$p.value, 0)
  expect_warning(correctedTTest(c(1, 2, NA), c(3, 1, 1), 1), "1 of 3 pairs")
  expect_error(correctedTTest(1:3, 3:1), "`ratio` must be given")
  expect_error(correctedTTest(1:3, 3:1, -1), "`ratio`")
  expect_error(correctedTTest(1, 2, 1), "at least 2 pairs")
  expect_error(correctedTTest(numeric(), ratio = 1), "at least 2 pairs")
  expect_error(correctedTTest(1:4, 1:2, 1), "same length")
  expect_error(correctedTTest(c(1, Inf), 1:2, 1), "infinite")
  expect_error(correctedTTest(c("1", "2"), 1:2, 1), "numeric")
  expect_error(bayesianTTest(1:3, 3:1, 1, rope = -1), "`rope`")
})

test_that("the 5x2cv tests give the reference values and the worked examples", {
  as_scores <- function(case) {
    case$input <- with(case$input, list(a = correct_a / n_test, b = correct_b / n_test))
    case
  }
  worked <- lapply(comparison_cases("worked-examples", "five_by_two"), as_scores)
  for (case in c(comparison_cases("five-by-two"), worked)) {
    t <- do.call(tTest5x2cv, case$input)
    f <- do.call(fTest5x2cv, case$input)
    expect_digits(t$statistic, case$expected[["t"]], undefined = 0)
    expect_digits(t$p.value, case$expected$p_t, undefined = 1)
    expect_digits(f$statistic, case$expected[["f"]], undefined = 0)
    expect_digits(f$p.value, case$expected$p_f, undefined = 1)
  }
  stump <- do.call(tTest5x2cv, worked$logistic_vs_stump$input)
  expect_equal(round(stump$statistic, 3), c(t = 7.269))
})

test_that("the interval of the F-test ends where the test starts to reject", {
  set.seed(1)
  differences <- matrix(rnorm(10, 1), 5)
  for (limit in fTest5x2cv(differences, conf.level = 0.9)$conf.int) {
    expect_equal(fTest5x2cv(differences - limit)$p.value, 0.1)
  }
  expect_error(tTest5x2cv(t(differences), t(differences)), "5 x 2")
  expect_error(fTest5x2cv(replace(differences, 1, NA), differences), "without NA")
})
