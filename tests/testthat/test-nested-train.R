# A model that records the `id` column of what it is fitted to and asked to predict.
spy_model <- function(log) {
  list(
    type = "Regression", library = NULL, prob = NULL, sort = identity,
    parameters = data.frame(parameter = "shift", class = "numeric", label = "Shift"),
    grid = function(x, y, len, search) data.frame(shift = 0:1),
    fit = function(x, y, param, last, ...) list(id = x[, "id"], shift = param$shift, last = last),
    predict = function(modelFit, newdata, submodels = NULL) {
      seen <- list(train = modelFit$id, test = newdata[, "id"], outer = modelFit$last)
      log$calls <- c(log$calls, list(seen))
      newdata[, "id"] + modelFit$shift
    }
  )
}

# Every (train, test) pair of a nested run. `within` is the outer training set that it belongs to.
spy_on <- function(..., rows = 60) {
  log <- new.env()
  set.seed(1)
  nestedTrain(data.frame(id = seq_len(rows)), rnorm(rows), method = spy_model(log), ...)
  within <- seq_len(rows)
  for (i in rev(seq_along(log$calls))) {
    if (log$calls[[i]]$outer) within <- log$calls[[i]]$train
    log$calls[[i]]$within <- within
  }
  # The final fit's own resampling comes first, and may use every row.
  inside <- vapply(log$calls, \(call) all(c(call$train, call$test) %in% call$within), NA)
  first <- which(vapply(log$calls, `[[`, NA, "outer"))[1]
  expect_true(all(inside[-seq_len(first)] | vapply(log$calls[-seq_len(first)], `[[`, NA, "outer")))
  log$calls
}

knn_nested <- function(..., inner = trainControl("cv", 3)) {
  set.seed(1)
  nestedTrain(mpg ~ wt + hp, mtcars, method = "knn", preProcess = "scale", trControl = inner, ...)
}

test_that("the worked example is reproduced on its folds", {
  skip_if_not_installed("e1071")
  case <- comparison_cases("worked-examples", "nested")[[1]]
  grid <- setNames(as.data.frame(case$input$grid_C_gamma), c("C", "gamma"))
  svm <- list(
    type = "Classification", library = "e1071", prob = NULL, grid = function(...) grid,
    parameters = data.frame(parameter = names(grid), class = "numeric", label = names(grid)),
    fit = function(x, y, param, ...) {
      e1071::svm(x, y, cost = param$C, gamma = param$gamma, scale = FALSE)
    },
    predict = function(modelFit, newdata, submodels = NULL) predict(modelFit, newdata),
    sort = function(x) x[order(x$C, x$gamma), ]
  )
  held_out <- function(fold) trainControl("cv", indexOut = unname(split(seq_along(fold), fold)))
  inner <- case$input$inner_fold[1, ]
  nested <- nestedTrain(
    iris[1:4], iris$Species,
    method = svm, trControl = held_out(inner[inner > 0]),
    outerControl = held_out(case$input$outer_fold)
  )
  expect_equal(nested$results$Accuracy, 0.98)
  expect_equal(nested$resample$Accuracy, case$expected$outer_accuracy)
  expect_equal(nested$winners[names(grid)], grid[case$expected$chosen, ], ignore_attr = TRUE)
  expect_equal(nested$winners$Accuracy, apply(case$expected$inner_accuracy, 1, max))
})

test_that("on pure noise the tuned score is optimistic and the nested one is not", {
  set.seed(1)
  scores <- vapply(sample.int(1e6, 40), function(seed) {
    set.seed(seed)
    nested <- nestedTrain(
      matrix(rnorm(300), 60), gl(2, 30),
      method = "knn", tuneGrid = data.frame(k = seq(1, 35, 2)), trControl = trainControl("cv", 5)
    )
    c(tuned = max(nested$fit$results$Accuracy), nested = nested$results$Accuracy)
  }, numeric(2))
  expect_gt(mean(scores["tuned", ]), 0.56)
  expect_lt(abs(mean(scores["nested", ]) - 0.5), 0.035)
})

test_that("it equals a loop over train(), and shares its seed's folds and final fit", {
  nested <- knn_nested()
  fit <- function(data, control, seed) {
    set.seed(seed)
    train(mpg ~ wt + hp, data, method = "knn", preProcess = "scale", trControl = control)
  }
  for (i in 1:5) {
    rows <- nested$control$index[[i]]
    inner <- fit(mtcars[rows, ], trainControl("cv", 3), nested$control$seeds[[i]])
    expected <- postResample(predict(inner, mtcars[-rows, ]), mtcars$mpg[-rows])
    expect_equal(unlist(nested$resample[i, names(expected)]), expected)
    expect_equal(nested$winners$k[i], inner$bestTune$k)
  }
  expect_equal(nested$results$RMSE, mean(nested$resample$RMSE))
  expect_setequal(nested$pred$rowIndex, 1:32)
  plain <- fit(mtcars, trainControl("cv", 3), 1)
  expect_identical(nested$fit$results, plain$results)
  expect_identical(predict(nested, mtcars), predict(plain, mtcars))
  expect_silent(correctedTTest(nested, cars_fit(mpg ~ wt)))
})

test_that("no row, copy, group or future time is on both sides, inside or outside", {
  apart <- function(calls, side = identity) {
    all(vapply(calls, function(call) !any(side(call$test) %in% side(call$train)), NA))
  }
  plain <- trainControl("cv", 3)
  expect_true(apart(spy_on(trControl = plain, outerControl = trainControl("boot", 3))))
  group <- rep(1:12, 5)
  grouped <- trainControl("cv", 3, group = group)
  by_group <- function(rows) group[rows]
  expect_true(apart(spy_on(trControl = grouped), by_group))
  expect_true(apart(spy_on(trControl = plain, outerControl = grouped), by_group))
  expect_true(apart(spy_on(outerControl = trainControl("LOGO", group = group)), by_group))
  many_folds <- trainControl("cv", 20)
  expect_true(apart(spy_on(trControl = many_folds, outerControl = grouped), by_group))
  own <- trainControl("cv", index = groupKFold(group, 4))
  expect_true(apart(spy_on(trControl = own, outerControl = own), by_group))

  slices <- trainControl("timeslice", initialWindow = 10, horizon = 3, skip = 2, gap = 2)
  gaps <- vapply(spy_on(trControl = slices), function(call) min(call$test) - max(call$train), 0)
  expect_setequal(gaps, 3)
})

test_that("any outer scheme gives what train() gives when there is nothing to tune", {
  for (method in c("boot632", "boot632plus", "optimism_boot", "LOOCV", "LGOCV", "5x2cv")) {
    control <- trainControl(method, 4, trainError = TRUE)
    nested <- cars_fit(mpg ~ wt, trainControl("none"), fitter = nestedTrain, outerControl = control)
    expected <- cars_fit(mpg ~ wt, control)$results
    metrics <- grep("^(Train)?(RMSE|MAE)", names(expected), value = TRUE)
    expect_equal(nested$results[metrics], expected[metrics])
    expect_output(print(nested), "Inner resampling: None")
    expect_draws(plot(nested))
  }
})

test_that("the outer loop is scored as the inner one is", {
  control <- trainControl("cv", 3, classProbs = TRUE, summaryFunction = twoClassSummary)
  set.seed(1)
  data <- two_species()
  nested <- nestedTrain(data[1:2], data$Species, "knn", metric = "ROC", trControl = control)
  fold <- nested$pred[nested$pred$Resample == "Fold2", ]
  expect_equal(unlist(nested$resample[2, 1:3]), twoClassSummary(fold, levels(fold$obs)))
  expect_s3_class(delongTest(nested, nested), "htest")
})

test_that("threads and workers do not change the result", {
  fields <- c("results", "resample", "winners", "pred")
  expected <- knn_nested(outerControl = trainControl("cv", 5, threads = 1))[fields]
  expect_identical(knn_nested(outerControl = trainControl("cv", 5, threads = 2))[fields], expected)
  skip_if_not_installed("doParallel")
  cluster <- parallel::makePSOCKcluster(2)
  withr::defer({
    foreach::registerDoSEQ()
    parallel::stopCluster(cluster)
  })
  doParallel::registerDoParallel(cluster)
  expect_identical(knn_nested()[fields], expected)
})

test_that("a failed outer resample is counted, and bad controls are named", {
  model <- spy_model(new.env())
  model$fit <- function(x, param, last, ...) {
    if (last && !1 %in% x[, "id"]) stop("row 1 is needed")
    list(shift = param$shift)
  }
  data <- data.frame(id = 1:30, y = sqrt(1:30))
  expect_warning(
    nested <- nestedTrain(y ~ id, data, method = model, trControl = trainControl("cv", 3)),
    "1 of 5 resamples.*row 1 is needed"
  )
  expect_equal(c(nrow(nested$winners), sum(is.na(nested$resample$RMSE))), c(4, 1))
  expect_output(print(nested), "Fits failed in 1 of 5")
  expect_error(knn_nested(outerControl = "cv"), "`outerControl`")
  expect_error(knn_nested(outerControl = trainControl("none")), "hold rows out")
  expect_error(knn_nested(outerControl = trainControl(sampling = "up")), "belongs in `trControl`")
  expect_error(knn_nested(inner = trainControl("timeslice", initialWindow = 30)), "outerControl")
})

test_that("it prints and plots its winners", {
  nested <- knn_nested()
  expect_output(print(nested), "Outer resampling: Cross-Validated \\(5 fold\\).*Fold5.*final model")
  expect_equal(plot(nested)$panel.args[[1]]$x, c(nested$winners$RMSE, nested$resample$RMSE))
  expect_draws(plot(nested))
  expect_draws(plot(nested, "winners"))
})

test_that("without `outerControl`, the user's own splits hold in the outer loop too", {
  group <- rep(1:12, 5)
  calls <- spy_on(trControl = trainControl("cv", index = groupKFold(group, 4)))
  expect_false(any(vapply(calls, function(call) any(group[call$test] %in% group[call$train]), NA)))

  slices <- createTimeSlices(1:60, 20, 10, skip = 9)
  calls <- spy_on(trControl = trainControl(index = slices$train, indexOut = slices$test))
  expect_true(all(vapply(calls, function(call) min(call$test) > max(call$train), NA)))
  expect_equal(sum(vapply(calls, `[[`, NA, "outer")), 3)

  gapped <- transform(mtcars, wt = replace(wt, 2, NA))
  own <- trainControl("cv", index = groupKFold(gapped$gear, 3))
  nested <- nestedTrain(mpg ~ wt, gapped, method = "lm", na.action = na.omit, trControl = own)
  gears <- lapply(nested$control$indexOut, function(rows) unique(gapped$gear[-2][rows]))
  expect_equal(sort(unlist(gears, use.names = FALSE)), 3:5)
  singly <- trainControl("LOOCV", index = lapply(1:32, setdiff, x = 1:32))
  expect_equal(
    cars_fit(mpg ~ wt, singly, fitter = nestedTrain)$results$RMSE,
    cars_fit(mpg ~ wt, trainControl("LOOCV"))$results$RMSE
  )
  expect_error(spy_on(trControl = trainControl(index = list(1:40))), "`outerControl`")
})

test_that("curves and confusion matrices use the outer predictions", {
  nested <- saved_fit(fitter = nestedTrain)
  outer <- nested$pred
  first <- levels(outer$obs)[1]
  expect_equal(rocCurve(nested), rocCurve(outer[[first]], outer$obs))
  expect_equal(c(confusionMatrix(nested, "none")$table), c(table(outer$pred, outer$obs)))
  expect_equal(sum(calibration(nested)$data$Count), sum(outer$obs == first))
  found <- (outer[[first]] > 0.5) == (outer$obs == first)
  expect_equal(thresholder(nested, 0.5)$Accuracy, mean(tapply(found, outer$Resample, mean)))
})
