# The worked examples of splits and hold-outs. Those of tests and tables are beside their functions.

held_out_by <- function(control, rows) {
  data <- data.frame(x = seq_len(rows), y = sqrt(seq_len(rows)))
  # Two rows have two values, which train() takes for classes and warns of.
  fit <- quietly(train(data[1], data$y, "knn", tuneGrid = data.frame(k = 1), trControl = control))
  list(train = fit$control$index, test = fit$control$indexOut)
}

expect_splits <- function(actual, expected) {
  as_text <- function(splits) {
    sides <- lapply(splits[c("train", "test")], function(x) if (is.matrix(x)) asplit(x, 1) else x)
    paste(vapply(sides$train, toString, ""), "|", vapply(sides$test, toString, ""))
  }
  expect_setequal(as_text(actual), as_text(expected))
}

test_that("the worked splits are reproduced", {
  cases <- comparison_cases("worked-examples")
  set.seed(1)
  sizes <- lengths(createHoldout(rep("a", 5), c(train = 0.7, test = 0.3)))
  expect_equal(sizes, lengths(cases$train_test_split$expected))
  expect_splits(held_out_by(trainControl("cv", 4), 4), cases$kfold$expected)
  expect_splits(held_out_by(trainControl("LOOCV"), 2), cases$loocv$expected)
  groups <- cases$leave_one_group_out
  expect_splits(held_out_by(trainControl("LOGO", group = groups$input$groups), 4), groups$expected)
  expect_splits(createTimeFolds(1:6, 5), cases$time_series$expected)
  folds <- cases$crossvalind
  own <- held_out_by(trainControl("cv", indexOut = split(1:8, folds$input$fold)), 8)
  expect_equal(lapply(own, `[[`, folds$input$i), folds$expected[names(own)])
})

test_that("the worked hold-out accuracies are reproduced", {
  case <- comparison_cases("worked-examples")$holdout_accuracy
  accuracy <- function(pred) confusionMatrix(pred, case$input$truth)$overall[["Accuracy"]]
  expect_equal(lapply(case$input$pred, accuracy), case$expected)
  estimate <- cochranTest(case$input$pred, case$input$truth)$estimate
  expect_equal(estimate[["accuracy of stump"]], case$expected$stump)
})

test_that("the worked partition has its class counts and null deviance", {
  case <- comparison_cases("worked-examples")$spam_partition
  y <- factor(rep(1:2, case$input$class_counts))
  y <- y[createDataPartition(y, p = case$input$p, list = FALSE)]
  expect_equal(tabulate(y), case$expected$train_counts)
  fit <- train(data.frame(x = seq_along(y) %% 7), y, "glm", trControl = trainControl("none"))
  expect_equal(fit$finalModel$null.deviance, case$expected$null_deviance)
  expect_equal(fit$finalModel$df.null, case$expected$df_null)
})

test_that("the worked cross-validation of a discriminant is reproduced", {
  case <- comparison_cases("worked-examples")$lda_10_fold
  control <- trainControl("cv", indexOut = split(1:150, case$input$fold), savePredictions = TRUE)
  saved <- train(iris[1:4], iris$Species, "lda", prior = rep(1 / 3, 3), trControl = control)$pred
  expect_equal(as.integer(saved$pred[order(saved$rowIndex)]), case$expected$pred)
  expect_equal(mean(saved$pred != saved$obs), case$expected$error_rate)
})

test_that("bootstrap samples leave out the worked share of rows", {
  case <- comparison_cases("worked-examples")$bootstrap_share
  set.seed(1)
  shares <- vapply(case$input$n, function(n) {
    1 - mean(lengths(lapply(createResample(seq_len(n), 2e5 %/% n), unique))) / n
  }, 0)
  expect_equal(shares, case$expected$out_of_bag, tolerance = 0.005)
})
