# What needs RWeka or klaR.

test_conformance(java_environment_methods)

test_that("pls turns scores into probabilities by Bayes' rule as caret does", {
  skip_without_caret()
  for (package in c("pls", "klaR")) skip_if_not_installed(package)
  for (task in c("two-class", "multi-class")) {
    data <- conformance_data(task)
    fit <- function(...) {
      grid <- data.frame(ncomp = 2)
      fit_once(y ~ ., data, method = "pls", tuneGrid = grid, probMethod = "Bayes", ...)
    }
    theirs <- fit(package = "caret")
    prob <- quietly(in_caret(predict(theirs$finalModel, as.matrix(data[1:4]), type = "prob")))
    ours <- all_predictions(fit(), data)
    expect_equal(ours$prob, prob[, , 1L], ignore_attr = TRUE)
    expect_identical(as.integer(ours$raw), max.col(ours$prob, "first"))
  }
})
