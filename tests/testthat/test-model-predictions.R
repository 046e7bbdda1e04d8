# Rust predicts from these packages' fits. Their own predict() methods are the oracle.

unresampled <- function(x, y, method, grid = NULL, ..., classProbs = FALSE) {
  control <- trainControl("none", classProbs = classProbs)
  quietly(train(x, y, method, tuneGrid = grid, trControl = control, ...))
}

expect_same_table <- function(ours, theirs) {
  expect_equal(unname(as.matrix(ours)), unname(theirs), tolerance = 1e-9)
}

# More rows than one block of the kernels, with a column far from zero.
four_classes <- function(rows = 600) {
  x <- cbind(a = rnorm(rows), b = rexp(rows), far = 1e6 + rnorm(rows))
  list(x = x, y = cut(x[, 1] + x[, 2] + rnorm(rows), c(-Inf, 0, 1, 2, Inf), letters[1:4]))
}

test_that("discriminants give the posteriors of MASS", {
  skip_if_not_installed("MASS")
  withr::local_seed(1)
  data <- four_classes()
  new <- rbind(four_classes(50)$x, c(40, -40, 1e6))
  for (method in c("lda", "qda")) {
    for (columns in list(1:3, 1)) {
      fit <- unresampled(data$x[, columns, drop = FALSE], data$y, method, prior = 1:4 / 10)
      theirs <- predict(fit$finalModel, new[, columns, drop = FALSE])
      expect_same_table(predict(fit, new, type = "prob"), theirs$posterior)
      expect_identical(predict(fit, new), theirs$class)
      expect_identical(predict(fit, new[1, , drop = FALSE]), theirs$class[1])
    }
  }
})

test_that("support vector machines give kernlab's answers", {
  skip_if_not_installed("kernlab")
  withr::local_seed(1)
  data <- four_classes()
  new <- four_classes(300)$x
  grids <- list(
    svmLinear = list(C = 1), svmRadial = list(sigma = 0.3, C = 2),
    svmPoly = list(degree = 3, scale = 0.2, C = 1)
  )
  for (method in names(grids)) {
    fit <- function(y, ...) unresampled(data$x, y, method, grids[[method]], ...)
    for (y in list(data$y, factor(data$y == "a", labels = c("no", "yes")))) {
      voting <- fit(y, scaled = c(TRUE, FALSE, TRUE))
      expect_identical(predict(voting, new), kernlab::predict(voting$finalModel, new))
      calibrated <- fit(y, classProbs = TRUE)
      shares <- pmax(kernlab::predict(calibrated$finalModel, new, type = "probabilities"), 0)
      expect_same_table(predict(calibrated, new, type = "prob"), shares / rowSums(shares))
    }
    for (type in c("eps-svr", "nu-svr")) {
      numbers <- fit(100 * data$x[, 2] + rnorm(600), type = type)
      expect_equal(predict(numbers, new), c(kernlab::predict(numbers$finalModel, new)))
    }
  }
})

test_that("naive Bayes gives the package's posteriors, with gaps and empty cells", {
  skip_if_not_installed("naivebayes")
  withr::local_seed(1)
  mixed <- function(data) {
    data.frame(data$x, kind = cut(data$x[, 1], c(-Inf, -1, 1, Inf)), count = rpois(nrow(data$x), 2))
  }
  data <- four_classes()
  new <- mixed(four_classes(50))
  new[cbind(1:3, c(1, 4, 2))] <- NA
  new$a[4] <- 100
  for (usekernel in c(FALSE, TRUE)) {
    for (usepoisson in c(FALSE, TRUE)) {
      grid <- data.frame(laplace = 0, usekernel = usekernel, adjust = 1)
      fit <- unresampled(mixed(data), data$y, "naive_bayes", grid, usepoisson = usepoisson)
      theirs <- predict(fit$finalModel, new, type = "prob")
      expect_equal(unname(as.matrix(predict(fit, new, type = "prob"))), unname(theirs))
      expect_identical(predict(fit, new), predict(fit$finalModel, new))
    }
  }
})

test_that("glmnet's paths are read as glmnet reads them, between and beyond their points", {
  skip_if_not_installed("glmnet")
  withr::local_seed(1)
  data <- four_classes()
  data$x[, "far"] <- data$x[, "far"] - 1e6
  new <- data$x[1:30, ]
  outcomes <- list(data$y, factor(data$y == "a", labels = c("no", "yes")), c(data$x %*% 1:3))
  for (y in outcomes) {
    for (lambda in c(0, 0.013, 0.1, 50)) {
      fit <- unresampled(data$x, y, "glmnet", list(alpha = 0.9, lambda = lambda))
      theirs <- matrix(predict(fit$finalModel, new, s = lambda, type = "response"), nrow(new))
      if (nlevels(y) == 2) theirs <- cbind(1 - theirs, theirs)
      expect_same_table(predict(fit, new, type = if (is.factor(y)) "prob" else "raw"), theirs)
    }
  }
})

test_that("predictions keep the names of the rows where caret's do", {
  new <- iris[c(5, 9, 150), ]
  control <- list(method = "cv", number = 2)
  for (method in c("rpart", "rpart2", "svmLinear", "svmRadial")) {
    numbers <- with_both(
      "train", Sepal.Length ~ ., iris[1:4],
      method = method, tuneLength = 2, trControl = do.call(trainControl, control)
    )
    expected <- in_caret(names(predict(numbers$caret$value, new)))
    expect_identical(names(predict(numbers$ours$value, new)), expected)
  }
  classes <- train(Species ~ ., iris, method = "rpart", trControl = do.call(trainControl, control))
  expect_identical(rownames(predict(classes, new, type = "prob")), rownames(new))
  repeated <- `rownames<-`(as.matrix(new[1:4]), rep("a", 3))
  expect_identical(rownames(predict(classes, repeated, type = "prob")), c("a", "a.1", "a.2"))
})

test_that("extractPrediction() keeps the names of the rows if they are distinct", {
  fits <- with_both("train", mpg ~ ., mtcars[1:25, ], "lm", trControl = trainControl("none"))
  for (new in list(mtcars[26:32, ], mtcars[20:32, ])) {
    expect_equal(
      extractPrediction(list(fits$ours$value), new[-1], new$mpg),
      in_caret(extractPrediction(list(fits$caret$value), new[-1], new$mpg))
    )
  }
})

test_that("a matrix in place of a column is an error that names it", {
  x <- data.frame(size = iris$Petal.Length, kind = iris$Species)
  for (method in c("rf", "rpart", "lm")) {
    fit <- train(x, iris$Sepal.Length, method, tuneLength = 1, trControl = trainControl("none"))
    for (name in names(x)) {
      wide <- x
      wide[[name]] <- cbind(as.vector(x[[name]]), as.vector(x[[name]]))
      expect_error(predict(fit, wide), sprintf("`%s` has 2 parts", name))
      if (method == "rf") expect_error(predict(fit$finalModel, wide), sprintf("`%s` must", name))
    }
  }
})
