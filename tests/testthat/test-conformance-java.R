# What needs RWeka or klaR.

test_conformance(java_environment_methods)

test_that("pls turns scores into probabilities by Bayes' rule as caret does", {
  skip_without_caret()
  for (package in c("pls", "klaR")) skip_if_not_installed(package)
  fit <- function(data, ...) {
    grid <- data.frame(ncomp = 2)
    fit_once(y ~ ., data, method = "pls", tuneGrid = grid, probMethod = "Bayes", ...)
  }
  data <- conformance_data("multi-class")
  theirs <- fit(data, package = "caret")$finalModel
  prob <- quietly(in_caret(predict(theirs, as.matrix(data[1:4]), type = "prob")))
  expect_equal(all_predictions(fit(data), data)$prob, prob[, , 1L], ignore_attr = TRUE)
  # caret stops on two classes.
  data <- conformance_data("two-class")
  expect_sound_predictions(fit(data), data)
})

test_that("rfe() with naive Bayes follows caret", {
  skip_if_not_installed("klaR")
  expect_selection_parity(
    "rfe", iris[1:4], iris$Species, 2,
    rfeControl = rfeControl(nbFuncs, number = 2), newdata = head(iris)
  )
})

test_that("nb predicts as klaR does, far from the training rows and with gaps too", {
  skip_if_not_installed("klaR")
  x <- cbind(iris[1:3], wide = cut(iris$Petal.Width, 3))
  new <- replace(x, 1:3, x[1:3] * rep(c(1, 1.3, 2), 50))
  new[cbind(1:12, 1:4)] <- NA
  for (usekernel in c(FALSE, TRUE)) {
    fit <- klaR::NaiveBayes(x, iris$Species, usekernel = usekernel, prior = c(0.2, 0.3, 0.5))
    theirs <- suppressWarnings(predict(fit, new))
    expect_equal(nb_posterior(fit, rev(new)), theirs$posterior)
    blank <- nb_posterior(fit, transform(new, Sepal.Width = NA))
    expect_equal(blank, nb_posterior(fit, transform(new, Sepal.Width = NA_real_)))
    expect_error(nb_posterior(fit, transform(new, Sepal.Width = "a")), "`Sepal.Width` must be")
  }
})

test_that("nb has probabilities where klaR's product underflows", {
  skip_if_not_installed("klaR")
  set.seed(1)
  x <- as.data.frame(matrix(rnorm(40 * 400, sd = 50), 40))
  grid <- data.frame(fL = 0, usekernel = FALSE, adjust = 1)
  fit <- train(x, gl(2, 20), "nb", tuneGrid = grid, trControl = trainControl("none"))
  theirs <- suppressWarnings(predict(fit$finalModel, x))
  expect_true(all(is.na(theirs$posterior)))
  expect_identical(predict(fit, x), unname(theirs$class))
  expect_equal(unname(rowSums(predict(fit, x, "prob"))), rep(1, 40))
})
