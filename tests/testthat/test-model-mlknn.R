test_that("mlknn reproduces the reference posteriors", {
  cases <- read_fixture("multilabel.json")$cases
  cases <- Filter(function(case) !is.null(case$input$x_train), cases)
  expect_length(cases, 3L)
  as_table <- function(rows) do.call(rbind, lapply(rows, unlist))
  for (case in cases) {
    given <- case$input
    fit <- train(
      as_table(given$x_train), as_table(given$y_train), "mlknn", smooth = given$s,
      tuneGrid = data.frame(k = given$k), trControl = once()
    )
    new <- as_table(given$x_test)
    expect_equal(unname(fit$finalModel$prior), unlist(case$expected$prior))
    expect_equal(unname(as.matrix(predict(fit, new, "prob"))), as_table(case$expected$posterior))
    expect_equal(unname(predict(fit, new)), as_table(case$expected$pred))
  }
})

test_that("mlknn's resampling equals separate fits", {
  x <- learner_data(90, 3)[1:3]
  y <- (as.matrix(x) + rnorm(270) > 0) + 0
  for (scheme in c("boot", "cv", "LOOCV")) {
    control <- trainControl(scheme)
    fit <- expect_engines_agree(round(x, 1), y, "mlknn", smooth = 0.5, trControl = control)
  }
  expect_identical(fit$metric, "HammingLoss")
  expect_output(print(fit$finalModel), "multi-label")
  expect_error(train(x, y, "mlknn", smooth = 0), "`smooth`")
  expect_error(train(x, y, "mlknn", tuneGrid = data.frame(k = 90)), "`k`")
})

test_that("mlknn's shared search equals separate fits when each resample is scaled", {
  x <- learner_data(700, 3)[1:3]
  y <- (as.matrix(x) + withr::with_seed(1, rnorm(2100)) > 0) + 0
  expect_engines_agree(round(x, 1), y, "mlknn", "scale", trControl = trainControl(number = 6))
})
