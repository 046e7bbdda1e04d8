test_that("Wilcoxon's test gives the reference values", {
  cases <- comparison_cases("wilcoxon")
  for (case in cases) {
    # Near-ties are ties here, so raw accuracies must give the answer of the rounded ones.
    expected <- cases[[sub("_raw$", "_rounded", case$name)]]$expected
    for (zeros in c("wilcox", "pratt", "zsplit")) {
      test <- function(...) wilcoxonTest(case$input$x, case$input$y, zeros, ...)
      p_values <- function(...) {
        vapply(c("two.sided", "less", "greater"), \(side) test(..., alternative = side)$p.value, 0)
      }
      want <- expected[[zeros]]
      expect_digits(test()$rankSums, c(want$r_plus, want$r_minus))
      expect_digits(p_values(exact = TRUE), want$p_exact)
      expect_digits(p_values(exact = FALSE, correct = FALSE), want$p_normal, undefined = rep(1, 3))
      expect_digits(p_values(exact = FALSE), want$p_normal_corrected, undefined = rep(1, 3))
    }
    if (startsWith(case$name, "untied")) {
      expect_digits(wilcoxonTest(case$input$x, case$input$y)$p.value, expected$p_r_default)
    }
  }
})

test_that("the worked Wilcoxon example is reproduced", {
  case <- comparison_cases("worked-examples", "wilcoxon")[[1]]
  test <- function(...) wilcoxonTest(case$input$x, case$input$y, "zsplit", ...)
  expect_digits(test(exact = FALSE, correct = FALSE)$p.value, case$printed$p_normal)
  expect_digits(test()$p.value, case$expected$p_exact)
  expect_digits(test()$rankSums, c(case$expected$r_plus, case$expected$r_minus))
})

test_that("the exact test reaches the far tail and refuses what it cannot afford", {
  expect_digits(wilcoxonTest(c(-1, 2:900), exact = TRUE)$p.value, 4 * 2^-900)
  expect_error(wilcoxonTest((1:5000) * c(-1, 1), exact = TRUE), "exact = FALSE")
  expect_error(wilcoxonTest(numeric(), numeric()), "at least 1")
  expect_error(wilcoxonTest(1:3, 3:1, exact = NA), "`exact`")
})

test_that("Friedman's test gives the reference values", {
  for (case in comparison_cases("friedman")) {
    expected <- case$expected
    test <- function(...) friedmanTest(case$input$scores, case$input$higher_is_better, ...)
    for (kind in c("tie_corrected", "plain")) {
      result <- test(correct = kind != "plain")
      want <- function(prefix) expected[[paste0(prefix, kind)]]
      expect_digits(result$statistic, want("chi2_"), undefined = 0)
      expect_digits(result$p.value, want("p_"), undefined = 1)
      expect_digits(result$imanDavenport$statistic, want("f_"), undefined = 0)
      expect_digits(result$imanDavenport$p.value, want("p_f_"), undefined = 1)
    }
    expect_digits(result$ranks, expected$mean_ranks)
    expect_digits(result$nemenyi, expected$nemenyi_p)
    expect_digits(result$criticalDifference, expected$cd_05)
    expect_digits(test(alpha = 0.1)$criticalDifference, expected$cd_10)
    expect_match(printed(result), "Nemenyi", all = FALSE)
    expect_draws(plot(result))
  }
})

test_that("Nemenyi's p-value for two models is the normal tail, however small", {
  expect_digits(friedmanTest(cbind(rep(1, 400), 0))$nemenyi[1, 2], 2 * pnorm(-20))
})

test_that("the diagram joins the longest runs of models within the critical difference", {
  groups <- indistinct_groups(c(1, 1.5, 1.9, 2.6, 4), critical = 1)
  expect_equal(groups, data.frame(first = c(1L, 3L), last = c(3L, 4L)))
})

test_that("Friedman's test takes tables as people have them", {
  scores <- data.frame(set = letters[1:4], `a b` = c(1, 2, 3, NA), c = 0, check.names = FALSE)
  expect_warning(result <- friedmanTest(scores), "1 of 4 data sets")
  expect_identical(result$ranks, c(`a b` = 1, c = 2))
  for (bad in list(1:3, cbind(1:3), rbind(1:3))) expect_error(friedmanTest(bad), "at least two")
  expect_error(friedmanTest(list()), "numeric scores")
  expect_error(friedmanTest(cbind(1:2, Inf)), "infinite")
})
