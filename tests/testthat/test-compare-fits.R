test_that("tests on fits equal tests on their scores", {
  control <- trainControl("repeatedcv", 4, 3)
  a <- cars_fit(mpg ~ wt + hp, control)
  b <- cars_fit(mpg ~ qsec, control)
  scores <- as.data.frame(resamples(list(a = a, b = b)), metric = "RMSE")
  expect_equal(correctedTTest(a, b)$p.value, correctedTTest(scores$a, scores$b, 1 / 3)$p.value)
  expect_equal(wilcoxonTest(a, b)$p.value, wilcoxonTest(scores$a, scores$b)$p.value)
  expect_equal(friedmanTest(list(a = a, b = b))$ranks, friedmanTest(scores, FALSE)$ranks)
  expect_identical(correctedTTest(a, b, metric = "mae")$data.name, "MAE of a and b")
  for (metric in c("RMSE", "MAE", "Rsquared")) {
    expect_gt(bayesianTTest(a, b, metric = metric)$probabilities[["a"]], 0.9)
  }
  expect_error(correctedTTest(a, scores$b), "`b` must be a fit")
  expect_error(correctedTTest(a, b, metric = "Kappa"), "Kappa")
  expect_error(fTest5x2cv(a, b), "5x2cv")
})

test_that("5x2cv fits give their scores halving by halving", {
  fits <- lapply(c(mpg ~ wt, mpg ~ hp), cars_fit, trainControl("5x2cv"))
  names <- outer(1:5, 1:2, function(halving, fold) sprintf("Fold%d.Rep%d", fold, halving))
  scores <- lapply(fits, function(fit) matrix(with(fit$resample, RMSE[match(names, Resample)]), 5))
  for (test in c(tTest5x2cv, fTest5x2cv)) {
    expect_equal(test(fits[[1]], fits[[2]])$statistic, test(scores[[1]], scores[[2]])$statistic)
  }
})

test_that("Friedman's test takes fits on several data sets", {
  on <- function(seed) lapply(c(good = mpg ~ wt, bad = mpg ~ qsec), cars_fit, seed = seed)
  expect_identical(friedmanTest(list(on(1), rev(on(2)), on(3)))$ranks, c(good = 1, bad = 2))
  expect_error(friedmanTest(list(on(1), unname(on(2)))), "same names")
})

test_that("fits on different folds are refused, with advice", {
  for (test in c(correctedTTest, bayesianTTest, wilcoxonTest, tTest5x2cv, fTest5x2cv)) {
    control <- trainControl("5x2cv")
    expect_error(test(cars_fit(mpg ~ wt, control), cars_fit(mpg ~ hp, control, 2)), "set.seed")
  }
  a <- flower_fit(Species ~ Petal.Width)
  b <- flower_fit(Species ~ Sepal.Length, seed = 2)
  for (test in c(mcnemarTest, delongTest)) expect_error(test(a, b), "set.seed")
  expect_error(cochranTest(list(a, b)), "set.seed")
})

test_that("classifiers are compared on their held-out predictions", {
  for (method in c("cv", "LOOCV")) {
    a <- flower_fit(Species ~ Petal.Width, method)
    b <- flower_fit(Species ~ Sepal.Length, method, save = "all")
    held <- lapply(list(a, b), function(fit) fit$pred[order(fit$pred$rowIndex), ])
    truth <- two_species()$Species
    expect_identical(mcnemarTable(a, b), mcnemarTable(held[[1]]$pred, held[[2]]$pred, truth))
    expect_equal(cochranTest(list(a, b))$p.value, mcnemarTest(a, b, method = "plain")$p.value)
    expected <- delongTest(held[[1]]$versicolor, held[[2]]$versicolor, truth)
    expect_equal(delongTest(a, b)$statistic, expected$statistic)
  }
  expect_error(compare_models(a, b), "mcnemarTest")
})

test_that("classifiers are compared on new data", {
  a <- flower_fit(Species ~ Petal.Width, "boot")
  b <- flower_fit(Species ~ Sepal.Length, save = "none")
  new <- two_species()[seq(1, 100, 2), ]
  expected <- mcnemarTable(predict(a, new), predict(b, new), new$Species)
  expect_identical(mcnemarTest(a, b, newdata = new)$table, expected)
  expect_identical(mcnemarTable(a, b, new$Species, new[1:4]), expected)
  expected <- delongTest(predict(a, new, "prob"), predict(b, new, "prob"), new$Species)
  expect_equal(delongTest(a, b, newdata = new)$p.value, expected$p.value)
  expect_error(mcnemarTest(a, b, newdata = new[1:4]), "`reference`")
  expect_error(mcnemarTest(a, a), "more than once")
  expect_error(mcnemarTest(b, b), "savePredictions")
  classes_only <- flower_fit(Species ~ Petal.Width, probabilities = FALSE)
  expect_error(delongTest(classes_only, classes_only), "classProbs")
})
