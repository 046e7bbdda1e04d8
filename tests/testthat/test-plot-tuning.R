# A fit whose error grows with each of the parameters in `grid`, so that its first row wins.
toy_fit <- function(grid, ...) {
  model <- new_model(
    "Toy", NULL, "Regression",
    parameters = setNames(toupper(names(grid)), names(grid)),
    grid = function(x, y, len, search) grid,
    fit = function(x, y, param, ...) list(shift = mean(y) + 10 + sum(unlist(param))),
    predict = function(modelFit, newdata, submodels = NULL) modelFit$shift - newdata[, "wt"]
  )
  set.seed(1)
  train(mpg ~ wt, mtcars, method = model, tuneLength = 100, trControl = trainControl("cv", 3, ...))
}

full <- expand.grid(a = 1:2, b = c(0.5, 1, 2, 4), c = 1:3, d = c(FALSE, TRUE), e = 0:1)

test_that("parameters take the axis, the legend and the panels by their number of values", {
  fit <- toy_fit(full)
  plot <- expect_draws(plot(fit))
  expect_identical(c(plot$xlab, plot$ylab), c("B", "RMSE (Cross-Validation)"))
  expect_identical(levels(plot$panel.args.common$groups), c("1", "2", "3"))
  expect_identical(dimnames(plot)$a, c("a: 1", "a: 2"))
  expect_identical(dim(plot), c(2L, 2L, 2L))
  expect_setequal(unlist(lapply(plot$panel.args, `[[`, "y")), fit$results$RMSE)
  expect_identical(dimnames(plot(fit, nameInStrip = TRUE))$d, c("D: FALSE", "D: TRUE"))
})

test_that("every type draws for one to five parameters", {
  skip_if_not_installed("ggplot2")
  for (count in c(1, 2, 3, 5)) {
    fit <- toy_fit(unique(full[seq_len(count)]))
    for (type in c("scatter", "line", if (count > 1) "level")) {
      expect_draws(plot(fit, plotType = type))
      plot <- ggplot2::ggplot(fit, plotType = type, highlight = TRUE)
      expect_identical(nrow(ggplot2::layer_data(plot)), nrow(fit$results))
    }
    expect_draws(plot)
  }
})

test_that("options reach the plot", {
  fit <- toy_fit(unique(full["b"]))
  plot <- expect_draws(plot(fit, metric = "MAE", xTrans = log2, xlab = "Own", type = "p"))
  expect_equal(plot$panel.args[[1]][1:2], list(x = -1:2, y = fit$results$MAE))
  expect_identical(plot$xlab, "Own")
  skip_if_not_installed("ggplot2")
  marked <- ggplot2::layer_data(ggplot2::ggplot(fit, highlight = TRUE), 3)
  expect_equal(c(marked$x, marked$y), c(0.5, min(fit$results$RMSE)))
  expect_equal(ggplot2::ggplot(fit, output = "data"), fit$results[c("RMSE", "b")])
  expect_length(ggplot2::ggplot(fit, output = "ggplot")$layers, 0L)
})

test_that("a random search has a panel for each numeric parameter", {
  set.seed(1)
  grid <- data.frame(`a b` = runif(8), b = runif(8), d = c(TRUE, FALSE), check.names = FALSE)
  fit <- toy_fit(grid, search = "random")
  plot <- expect_draws(plot(fit))
  expect_identical(dimnames(plot)[[1]], c("A B", "B"))
  expect_setequal(plot$panel.args[[2]]$x, grid$b)
  skip_if_not_installed("ggplot2")
  expect_identical(nrow(expect_draws(ggplot2::ggplot(fit, highlight = TRUE))$data), 16L)
})

test_that("training error is drawn beside held-out error", {
  fit <- toy_fit(unique(full["b"]), trainError = TRUE)
  plot <- expect_draws(plot(fit))
  curves <- split(plot$panel.args[[1]]$y, plot$panel.args.common$groups)
  expect_equal(curves[["Held-out rows"]], fit$results$RMSE)
  expect_equal(curves[["Training rows"]], fit$results$TrainRMSE)
  skip_if_not_installed("ggplot2")
  for (search in c("grid", "random")) {
    fit <- toy_fit(unique(full[1:2]), trainError = TRUE, search = search)
    drawn <- ggplot2::layer_data(expect_draws(ggplot2::ggplot(fit, highlight = TRUE)))
    expect_setequal(drawn$y, c(fit$results$RMSE, fit$results$TrainRMSE))
  }
})

test_that("what cannot be drawn is named", {
  expect_error(plot(toy_fit(full[1, ])), "more than 1 value")
  fit <- toy_fit(unique(full["b"]))
  expect_error(plot(fit, plotType = "level"), "two tuning parameters")
  expect_error(plot(fit, plotType = "pie"), "`plotType`")
  expect_error(plot(fit, metric = "ROC"), "`metric`.*RMSE")
  expect_error(xyplot(fit), "returnResamp")
  expect_error(histogram(toy_fit(full[1, ], returnResamp = "none")), "no score for each resample")
})

test_that("resampled scores are split by the parameters that were kept", {
  final <- toy_fit(unique(full[1:2]))
  expect_equal(expect_draws(densityplot(final))$panel.args[[1]]$x, final$resample$RMSE)
  expect_draws(stripplot(final))
  all <- toy_fit(unique(full[1:2]), returnResamp = "all")
  expect_identical(dim(expect_draws(histogram(all, metric = "MAE"))), c(4L, 2L))
  expect_identical(dim(expect_draws(xyplot(all))), 2L)
  upright <- expect_draws(stripplot(all, horizontal = FALSE))
  expect_identical(upright$x.limits, c("0.5", "1", "2", "4"))
})

test_that("close values get labels of their own", {
  expect_identical(levels(value_factor(c(1.00002, 1.00001, 10))), c("1.00001", "1.00002", "10"))
})
