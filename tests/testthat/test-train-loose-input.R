# What scripts give train() that is not quite what its help page asks for.

test_that("computed counts give caret's grids and resamples", {
  expect_like_caret(Species ~ ., iris, method = "knn", tuneLength = 2.5, trControl = three_folds())
  expect_like_caret(mpg ~ ., mtcars, method = "rpart", tuneLength = 1.5, trControl = three_folds())
  runs <- with_both("train", mpg ~ wt, mtcars, "lm", trControl = trainControl("repeatedcv", 2, 2.5))
  expect_equal(runs$ours$value$resample, runs$caret$value$resample)
  runs <- with_both(
    "train", mpg ~ wt, mtcars, "lm",
    trControl = trainControl("timeslice", initialWindow = 0.7 * 32, horizon = 3)
  )
  expect_equal(runs$ours$value$results, runs$caret$value$results)
})

test_that("arguments that lm has no use for keep the native engine", {
  expect_like_caret(mpg ~ wt, mtcars, method = "lm", verbose = FALSE, engine = "native")
})

test_that("the names of the classes do not change the scores or the saved predictions", {
  skip_if_not_installed("kernlab")
  run <- function(labels, summary, saved = "final") {
    control <- three_folds(classProbs = TRUE, summaryFunction = summary, savePredictions = saved)
    y <- factor(two_irises$Species, labels = labels)
    quietly(seeded_train(two_irises[1:2], y, "svmLinear", trControl = control))
  }
  for (summary in c(defaultSummary, twoClassSummary, prSummary, mnLogLoss, multiClassSummary)) {
    expect_equal(run(c("obs", "pred"), summary)$results, run(c("A", "B"), summary)$results)
  }
  expect_error(run(c("obs", "pred"), function(data, ...) c(One = 1)), "Rename")
  for (saved in c("final", "all")) {
    plain <- run(c("A", "B"), twoClassSummary, saved)
    clashing <- run(c("A", "C"), twoClassSummary, saved)
    expect_identical(clashing$pred$C, plain$pred$B)
    expect_identical(sum(names(clashing$pred) == "C"), 2L)
    expect_equal(thresholder(clashing, 0.4), thresholder(plain, 0.4))
  }
})

test_that("a level for missing values is found in new data with other levels", {
  data <- transform(mtcars, gear = addNA(factor(gear, 3:4)))
  fit <- train(mpg ~ wt + gear, data, method = "lm", trControl = once())
  new <- transform(data, gear = as.character(gear))
  expect_equal(predict(fit, new), fitted(lm(mpg ~ wt + gear, data)))
})

test_that("the final tree keeps its outcome", {
  runs <- with_both("train", Species ~ ., iris, method = "rpart", trControl = three_folds())
  expect_equal(runs$ours$value$finalModel$y, runs$caret$value$finalModel$y)
})
