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
