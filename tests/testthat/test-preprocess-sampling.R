test_that("the same seed draws caret's rows", {
  y <- factor(mtcars$carb, c(8, 1, 2, 3, 4, 6))
  for (name in c("downSample", "upSample")) {
    expect_same_call(name, mtcars, y)
    expect_same_call(name, as.matrix(mtcars), factor(mtcars$am), list = TRUE)
    expect_same_call(name, mtcars$mpg, y, yname = "carb")
  }
})

test_that("a predictor called y, text classes and unused levels make no difference", {
  x <- data.frame(x = 1:6, y = c(1, 1, 2, 2, 3, 3))
  classes <- rep(c("a", "b"), c(4, 2))
  for (y in list(classes, factor(classes, c("a", "none", "b")))) {
    down <- downSample(x, y)
    expect_identical(down$y, x$y[down$x])
    expect_identical(as.character(down$Class), c("a", "a", "b", "b"))
    expect_identical(as.character(upSample(x, y)$Class), rep(c("a", "b"), each = 4))
  }
})

test_that("outcomes that are not classes are refused", {
  expect_error(downSample(mtcars, mtcars$wt), "`y` must hold classes")
  expect_error(upSample(mtcars, iris$Species), "32 rows")
  expect_error(upSample(1:2, c("a", NA)), "missing")
})
