test_that("knn has caret's grids and numbers, tied votes included", {
  expect_list_like_caret("knn")
  expect_like_caret(
    Species ~ Sepal.Length + Sepal.Width, iris, method = "knn",
    tuneGrid = data.frame(k = c(1, 2, 6)),
    trControl = trainControl(number = 12, classProbs = TRUE, savePredictions = "all"),
    engine = "native"
  )
  data <- learner_data(300, 4)
  expect_like_caret(
    y ~ ., data, method = "knn", preProcess = c("center", "scale"), trControl = few_boots(),
    engine = "native"
  )
})

test_that("the shared search and the leave-one-out shortcut equal separate fits", {
  data <- learner_data(80, 3, 3L, offset = 1e9)
  grid <- data.frame(k = c(2, 5))
  for (scheme in c("LOOCV", "boot")) {
    control <- trainControl(scheme, classProbs = TRUE, savePredictions = "all")
    expect_engines_agree(y ~ ., data, method = "knn", tuneGrid = grid, trControl = control)
  }
})

test_that("resamples that are each rescaled keep caret's numbers when they share a search", {
  # Rounding makes ties, and the rare column changes its scale from one resample to the next.
  data <- learner_data(700, 3, 3L)
  data[1:3] <- round(data[1:3], 1) + 1e6
  data$rare <- as.numeric(seq_len(700) %% 40 == 0)
  for (steps in list(c("center", "scale"), "range", "pca")) {
    expect_like_caret(
      y ~ ., data, method = "knn", preProcess = steps, engine = "native",
      trControl = trainControl(number = 10, classProbs = TRUE, savePredictions = "all")
    )
  }
})

test_that("knn encodes factors, ignores idle arguments and names a missing value", {
  fit <- seeded_train(iris[2:5], iris[[1L]], "knn", verbose = FALSE, trControl = three_folds())
  expect_identical(fit$engine, "native")
  expect_true("Speciesvirginica" %in% predictors(fit))
  holed <- replace(iris[1:4], cbind(3L, 2L), NA)
  expect_error(train(holed, iris$Species, "knn"), "Sepal.Width")
})

test_that("knn3() gives a class without rows no votes, as caret does", {
  skip_without_caret()
  two <- iris[1:100, ]
  expected <- in_caret(predict(knn3(Species ~ ., two), iris))
  expect_equal(predict(knn3(Species ~ ., two), iris), expected)
  expect_equal(predict(knn3(two[1:4], two$Species), iris[1:4]), expected)
})
