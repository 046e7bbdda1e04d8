test_that("findCorrelation() drops caret's columns, in its order, and leaves no pair", {
  skip_without_caret()
  set.seed(1)
  for (size in rep(c(2, 3, 5, 12, 30), 4)) {
    x <- matrix(rnorm(20 * size), 20) + rnorm(20)
    r <- cor(if (size > 3) cbind(x, -x[, 2], x[, 3]) else x)
    cutoff <- runif(1, 0.2, 0.8)
    for (exact in c(TRUE, FALSE)) {
      dropped <- findCorrelation(r, cutoff, exact = exact)
      expect_equal(dropped, caret::findCorrelation(r, cutoff, exact = exact))
      kept <- !seq_len(ncol(r)) %in% dropped
      expect_true(all(abs(r[upper.tri(r) & outer(kept, kept)]) <= cutoff))
    }
  }
})

test_that("findCorrelation() explains itself as caret does", {
  skip_without_caret()
  for (exact in c(TRUE, FALSE)) {
    log <- function(find) capture.output(find(cor(mtcars[1:7]), 0.7, TRUE, TRUE, exact))
    expect_identical(log(findCorrelation), log(caret::findCorrelation))
  }
})

test_that("findCorrelation() names what is wrong with its input", {
  expect_error(findCorrelation(mtcars), "square")
  expect_error(findCorrelation(matrix(1:4 / 4, 2)), "symmetric")
  expect_error(findCorrelation(suppressWarnings(cor(cbind(trees, flat = 1)))), "for `flat`\\.")
  expect_identical(findCorrelation(matrix(1)), integer())
})

test_that("findLinearCombos() matches caret", {
  design <- with(warpbreaks, cbind(1, class2ind(wool), 0, class2ind(tension), breaks))
  expect_same_call("findLinearCombos", design)
  expect_same_call("findLinearCombos", mtcars[1:6, ])
  expect_same_call("findLinearCombos", trees)
  expect_identical(findLinearCombos(matrix(0, 2, 2))$remove, 1:2)
  expect_error(findLinearCombos(airquality), "`Ozone`")
  expect_error(findLinearCombos(iris), "`Species`")
})
