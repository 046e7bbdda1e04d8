cars_curve <- function(control = trainControl("cv", 3), ..., data = mtcars[c("mpg", "wt", "hp")]) {
  learning_curve_dat(data, "mpg", 1:2 / 2, ..., verbose = FALSE, method = "lm", trControl = control)
}

test_that("the curve, the log and the random stream are caret's", {
  both <- with_both(
    "learning_curve_dat", quakes, "mag", c(0.2, 0.055, 1),
    method = "lm", trControl = trainControl("cv", 3)
  )
  expect_equal(both$ours, both$caret)
  both <- with_both(
    "learning_curve_dat", two_species()[c(1, 2, 5)], "Species", c(0.5, 1), 0.25,
    method = "glm", trControl = trainControl("boot", 3)
  )
  expect_equal(both$ours$value[1:8, ], both$caret$value[1:8, ])
  expect_output(
    learning_curve_dat(quakes, "mag", 1 / 3, method = "lm"), "Training for 33.3% (n = 333)",
    fixed = TRUE
  )
})

test_that("the test score uses the test rows alone", {
  set.seed(1)
  rows <- createDataPartition(mtcars$mpg, p = 0.75)[[1]]
  model <- lm(mpg ~ wt + hp, mtcars[rows, ])
  expected <- postResample(predict(model, mtcars[-rows, ]), mtcars$mpg[-rows])
  set.seed(1)
  curve <- cars_curve(test_prop = 0.25)
  expect_identical(curve$Data[nrow(curve)], "Testing")
  expect_equal(unlist(curve[nrow(curve), names(expected)]), expected)
})

test_that("time series keep their order, and groups stay whole", {
  curve <- cars_curve(trainControl("timeslice", initialWindow = 8, horizon = 4), test_prop = 0.25)
  expected <- RMSE(predict(lm(mpg ~ wt + hp, mtcars[13:24, ]), mtcars[25:32, ]), mtcars$mpg[25:32])
  expect_equal(curve$RMSE[curve$Data == "Testing"][1], expected)
  group <- rep(1:8, 4)
  set.seed(1)
  rows <- curve_training_rows(mtcars$mpg, 0.25, list(method = "cv", group = group))
  expect_length(intersect(group[rows], group[-rows]), 0)
  expect_equal(nrow(cars_curve(trainControl("cv", 2, group = group), test_prop = 0.25)), 8)
})

test_that("leave-one-out gives one row per size, and bad arguments are named", {
  curve <- cars_curve(trainControl("LOOCV"))
  expect_identical(curve$Data, rep(c("Resampling", "Training"), each = 2))
  expect_error(cars_curve(trainControl("none")), "needs resampling")
  expect_error(cars_curve(test_prop = 1), "`test_prop`")
  expect_error(cars_curve(data = iris), "`outcome`")
  expect_error(learning_curve_dat(mtcars, "mpg", 2), "`proportion`")
  expect_error(learning_curve_dat(mtcars, "mpg", 0.01, method = "lm"), "leaves 0 rows")
})
