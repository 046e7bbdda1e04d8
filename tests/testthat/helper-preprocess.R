# Cars with every kind of column: constant, rare, negative, integer, redundant and not numeric.
mixed_cars <- function() {
  cars <- datasets::mtcars
  data.frame(
    mpg = cars$mpg, cyl = factor(cars$cyl), disp = cars$disp / 100, flat = 1,
    rare = c(1, rep(0, 31)), wt = cars$wt - 3, carb = as.integer(cars$carb), manual = cars$am > 0,
    size = cars$disp / 50 + cars$qsec / 100, drat = cars$drat, row.names = rownames(cars)
  )
}

# The same steps, estimates, print and predictions as caret's, from the same seed.
expect_preprocess_parity <- function(x, method, ..., newdata = x, tolerance = 1e-7) {
  skip_without_caret()
  both <- lapply(list(preProcess, caret::preProcess), function(learn) {
    set.seed(1)
    fit <- quietly(learn(x, method, ...))
    fields <- c("dim", "method", "mean", "std", "ranges", "median", "yj", "rotation", "numComp")
    c(unclass(fit)[fields], list(
      printed = printed(fit), stream = runif(1), predicted = quietly(predict(fit, newdata))
    ))
  })
  expect_equal(both[[1]], both[[2]], tolerance = tolerance, info = deparse1(method))
}

expect_same_call <- function(name, ...) {
  both <- eval.parent(substitute(with_both(name, ...)))
  expect_equal(both$ours, both$caret)
}
