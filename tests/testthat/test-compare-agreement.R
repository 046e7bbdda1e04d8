test_that("McNemar's tests give the reference values", {
  for (case in comparison_cases("mcnemar")) {
    test <- function(method) mcnemarTest(case$input$table, method = method)
    expected <- case$expected
    expect_digits(test("exact")$p.value, expected$p_exact)
    expect_digits(test("midp")$p.value, expected$p_mid)
    expect_digits(test("plain")$statistic, expected[["chi2"]], undefined = 0)
    expect_digits(test("plain")$p.value, expected$p_chi2, undefined = 1)
    expect_digits(test("corrected")$statistic, expected$chi2_corrected_r, undefined = 0)
    expect_digits(test("corrected")$p.value, expected$p_corrected_r, undefined = 1)
    if (!is.null(case$input$truth)) {
      expect_equal(c(with(case$input, mcnemarTable(pred_a, pred_b, truth))), c(case$input$table))
    }
  }
})

test_that("the worked McNemar example is reproduced", {
  case <- comparison_cases("worked-examples", "mcnemar")[[1]]
  result <- with(case$input, mcnemarTest(pred_a, pred_b, truth))
  expect_s3_class(result, "htest")
  expect_equal(c(result$table), c(case$expected$table))
  expect_equal(result$p.value, 0.5078125)
  expect_equal(unname(result$statistic), case$printed$min_discordant)
  expect_identical(result$data.name, "pred_a and pred_b")
  named <- with(case$input, mcnemarTest(b = pred_b, a = pred_a, reference = truth))
  expect_identical(named$table, result$table)
})

test_that("p-values hold far into the tail and for huge counts", {
  p_value <- function(b, c, ...) mcnemarTest(matrix(c(1, c, b, 1), 2), ...)$p.value
  expect_digits(p_value(1000, 1), 2 * 1002 * 2^-1001)
  # For a fair coin the corrected normal approximation errs by about 1 / n.
  expect_digits(p_value(1e9, 1e9 + 5e4), 2 * pnorm(-(5e4 - 1) / sqrt(2e9 + 5e4)))
  largest <- matrix(.Machine$integer.max, 2, 2)
  expect_identical(mcnemarTest(largest, method = "plain")$p.value, 1)
})

test_that("labels of any type give the same table", {
  set.seed(1)
  labels <- replicate(3, runif(3000) < 0.4, simplify = FALSE)
  expected <- c(table(labels[[1]] != labels[[3]], labels[[2]] != labels[[3]]))
  text <- function(x) c("no", "yes")[x + 1]
  codings <- list(identity, as.integer, as.double, text, function(x) factor(text(x)), data.frame)
  for (coding in codings) expect_equal(c(do.call(mcnemarTable, lapply(labels, coding))), expected)
  reordered <- factor(text(labels[[1]]), c("yes", "unused", "no"))
  mixed <- mcnemarTable(reordered, toupper(text(labels[[2]])), text(labels[[3]]))
  expect_equal(c(mixed), expected)
  by_hand <- table(labels[[1]] == labels[[3]], labels[[2]] == labels[[3]])
  expect_equal(mcnemarTest(by_hand)$estimate, mcnemarTest(mixed)$estimate)
})

test_that("missing labels are counted and bad input is named", {
  expect_warning(table <- mcnemarTable(c(1, NA, 0), c(1, 1, 1), c(1, 1, 0)), "1 of 3 rows")
  expect_equal(c(table), c(1, 0, 1, 0))
  expect_error(mcnemarTable(1:2, 1:3, 1:3), "`a` and `reference` must have the same length")
  expect_error(mcnemarTable(c(1, 0.2), 0:1, 1:0), "classes, not scores")
  expect_error(mcnemarTable(0:1, c("n", "y"), c("n", "y")), "share none")
  expect_error(mcnemarTable(0:1, 0:1), "`reference`")
  expect_error(mcnemarTable(integer(), integer(), integer()), "no rows")
  expect_error(mcnemarTest(diag(3)), "2 x 2")
  for (bad in c(-1, 0.5, NA, Inf)) expect_error(mcnemarTest(matrix(bad, 2, 2)), "counts")
  expect_error(mcnemarTest(diag(2), method = "yates"), "`method`")
})

test_that("Cochran's Q gives the reference values, from marks or predictions", {
  for (case in comparison_cases("cochran")) {
    marks <- case$input$correct
    truth <- rep_len(1:3, nrow(marks))
    predictions <- as.data.frame(ifelse(marks == 1, truth, truth %% 3 + 1))
    for (result in list(cochranTest(marks), cochranTest(predictions, truth))) {
      expect_digits(result$statistic, case$expected$q, undefined = 0)
      expect_digits(result$p.value, case$expected$p, undefined = 1)
      expect_digits(result$parameter, case$expected$df)
      expect_digits(result$estimate, colMeans(marks))
    }
  }
  expect_error(cochranTest(cbind(1:3, 1)), "Without `reference`")
  expect_error(cochranTest(cbind(c(0, 1))), "two or more models")
  expect_error(cochranTest(list(0:1, 1)), "length")
})

test_that("text labels are counted alike in any encoding, with gaps, and however many", {
  set.seed(1)
  for (classes in c(3, 500)) {
    codes <- replicate(4, sample(c(NA, seq_len(classes)), 4e4, TRUE), simplify = FALSE)
    text <- lapply(codes, function(x) sprintf("caf\u00e9 %d", seq_len(classes))[x])
    text[[1]] <- iconv(text[[1]], "UTF-8", "latin1")
    text[[2]] <- factor(text[[2]])
    fields <- c("statistic", "estimate")
    expect_warning(expected <- cochranTest(codes[1:3], codes[[4]])[fields], "left out")
    expect_warning(expect_identical(cochranTest(text[1:3], text[[4]])[fields], expected), "left out")
  }
})

test_that("a table that puts the wrong answers first gives the same accuracies", {
  expected <- mcnemarTest(matrix(c(9, 1, 4, 2), 2))$estimate
  for (labels in list(0:1, c(FALSE, TRUE), c("Wrong", "Right"))) {
    turned <- matrix(c(2, 4, 1, 9), 2, dimnames = list(labels, labels))
    expect_equal(mcnemarTest(turned)$estimate, expected)
  }
  expect_error(mcnemarTest(diag(2), "plain"), "`method` by name")
})
