test_that("BoxCoxTrans() estimates, prints and predicts as caret does", {
  skip_without_caret()
  calls <- c(lapply(c(mtcars, list(rivers, iris$Sepal.Length^-0.15)), list), list(
    list(mtcars$disp, mtcars$wt), list(mtcars$hp, factor(mtcars$cyl)),
    list(mtcars$disp, lambda = seq(0, 1, 0.01)), list(airquality$Ozone, na.rm = TRUE)
  ))
  for (arguments in calls) {
    ours <- do.call(BoxCoxTrans, arguments)
    theirs <- do.call(caret::BoxCoxTrans, arguments)
    expect_identical(printed(ours), printed(theirs))
    new <- c(a = 0.5, b = NA, c = 30)
    expect_equal(predict(ours, new), predict(theirs, new))
  }
})

test_that("expoTrans() matches caret where its likelihood does not overflow", {
  skip_without_caret()
  for (y in c(mtcars[c("mpg", "wt", "vs", "carb")], list(c(NA, -3:9)^3 / 100))) {
    ours <- expoTrans(y)
    theirs <- caret::expoTrans(y)
    expect_identical(printed(ours), printed(theirs))
    expect_equal(ours$est, theirs$est, tolerance = 1e-5)
    expect_equal(predict(ours, 1:3), predict(theirs, 1:3), tolerance = 1e-5)
  }
})

test_that("expoTrans() does not depend on the unit, and never flattens its input", {
  hp <- mtcars$hp
  expect_equal(expoTrans(hp)$lambda * 100, expoTrans(hp / 100)$lambda, tolerance = 1e-6)
  years <- 2000 + mtcars$carb
  expect_identical(predict(expoTrans(years), years), years)
})

test_that("values outside the domain are reported", {
  expect_error(BoxCoxTrans(c(1, NA, 3)), "na.rm")
  expect_error(BoxCoxTrans(c(1, 2, Inf)), "infinite")
  expect_error(BoxCoxTrans(1:5, 1:4), "4 rows")
  expect_error(expoTrans(letters), "`y`")
  expect_error(expoTrans(numeric()), "`y`")
  expect_warning(predict(preProcess(trees, "BoxCox"), trees - 9), "`Girth`")
})
