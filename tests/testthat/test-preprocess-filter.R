test_that("nearZeroVar() matches caret on columns of every type", {
  x <- cbind(mixed_cars(), none = NA, text = rep(c("a", "b", NA), c(29, 1, 2)))
  expect_same_call("nearZeroVar", x, saveMetrics = TRUE)
  expect_same_call("nearZeroVar", x, freqCut = 29, names = TRUE)
  expect_same_call("nzv", as.matrix(mtcars), 1.2, 6.25)
  expect_same_call("nearZeroVar", c(1, 1, 2), saveMetrics = TRUE)
  expect_error(nearZeroVar(numeric()), "`x`")
})

test_that("frequencies equal those of table()", {
  set.seed(1)
  x <- matrix(round(rexp(4000)^3 / 4) * c(1, -1), 200)
  top <- apply(x, 2, function(column) sort(table(column), decreasing = TRUE)[1:2])
  expect_equal(nearZeroVar(x, saveMetrics = TRUE)$freqRatio, top[1, ] / top[2, ])
})

test_that("columns that are constant within a class are found", {
  x <- mtcars[c("mpg", "vs", "am", "gear")]
  y <- factor(mtcars$cyl)
  expect_identical(checkConditionalX(x, as.character(y)), 2L)
  expect_same_call("checkConditionalX", x, y)
  expect_same_call("checkResamples", list(1:32, 1:20), x, y)
  expect_error(checkConditionalX(x, y[-1]), "32 rows")
  expect_error(checkResamples(list(40), x, y), "`index`")
})

test_that("spatialSign() matches caret", {
  expect_same_call("spatialSign", c(a = 3, b = 4, c = NA))
  expect_same_call("spatialSign", rbind(c(3, 4, NA), 0))
  expect_same_call("spatialSign", mtcars[1:3])
  expect_same_call("spatialSign", trees)
  expect_error(spatialSign(iris), "`Species`")
})
