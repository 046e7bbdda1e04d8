skip_if_not_installed("MASS")

singly <- trainControl("LOOCV", classProbs = TRUE, savePredictions = "all")

test_that("lda and qda give caret's numbers, with priors too", {
  for (method in c("lda", "qda")) {
    expect_list_like_caret(method)
    expect_like_caret(
      Species ~ ., iris, method = method, prior = c(0.1, 0.2, 0.7), verbose = FALSE,
      trControl = few_boots(classProbs = TRUE), engine = "native"
    )
  }
})

test_that("leave-one-out in closed form equals refitting", {
  data <- learner_data(45, 3, 3L)
  for (method in c("lda", "qda")) {
    expect_engines_agree(y ~ ., data, method = method, trControl = singly)
    expect_engines_agree(y ~ ., data, method = method, prior = c(0.5, 0.3, 0.2), trControl = singly)
  }
  # A repeated column, and one that is constant once its only odd row is held out.
  data$twice <- 2 * data$x1
  data$rare <- seq_len(45) == 7L
  expect_engines_agree(y ~ ., data, method = "lda", trControl = singly)
})

test_that("badly scaled and nearly collinear columns lose no accuracy", {
  data <- learner_data(200, 3, 3L)
  data$x1 <- round(data$x1 * 1024) / 1024
  shifted <- transform(data, x1 = x1 + 1e9, x2 = x2 * 1e9)
  close <- transform(data, x4 = x3 + rnorm(200) * 3e-4)
  closer <- transform(data, x4 = x3 + rnorm(200) * 1e-6)
  control <- few_boots(classProbs = TRUE)
  for (method in c("lda", "qda")) {
    fits <- lapply(list(data, shifted), function(data) {
      seeded_train(y ~ ., data, method = method, trControl = control)
    })
    expect_equal(fits[[1L]]$pred, fits[[2L]]$pred, tolerance = 1e-6)
    expect_engines_agree(y ~ ., close, method = method, trControl = control)
    expect_engines_agree(y ~ ., closer, method = method, trControl = control)
  }
})

test_that("lda follows MASS on wide data, absent classes and negligible discriminants", {
  control <- few_boots(classProbs = TRUE)
  expect_engines_agree(y ~ ., learner_data(30, 80, 3L), method = "lda", trControl = control)
  remote <- transform(iris, far = 1e6 * (Species == "setosa") + rnorm(150))
  fit <- expect_engines_agree(Species ~ ., remote, method = "lda", trControl = few_boots())
  expect_lt(fit$results$Accuracy, 0.9)
  two <- trainControl(index = list(a = c(1:40, 101:140)), classProbs = TRUE, savePredictions = TRUE)
  expect_engines_agree(Species ~ ., iris, method = "lda", trControl = two)
})

test_that("the native final fit is MASS's object", {
  x <- as.matrix(iris[1:4])
  ours <- fit_large_lda(x, iris$Species, numeric(), 1e-4)
  theirs <- MASS::lda(x, iris$Species)
  fields <- c("prior", "counts", "means", "lev", "svd", "N")
  expect_equal(ours[fields], theirs[fields])
  expect_equal(abs(ours$scaling), abs(theirs$scaling))
  expect_equal(predict(ours, x)$posterior, predict(theirs, x)$posterior)
})

test_that("a column that stops the fit is named", {
  flat <- cbind(iris, flat = 1)
  for (control in list(three_folds(), once())) {
    expect_error(train(Species ~ ., flat, method = "lda", trControl = control), "`flat`")
  }
  expect_error(train(Species ~ ., flat, method = "qda"), "`flat`")
  expect_error(train(y ~ ., learner_data(12, 8, 2L), method = "qda"), "too small")
  expect_error(train(transform(iris[1:4], Petal.Width = Inf), iris$Species, "lda"), "Petal.Width")
})
