skip_if_not_installed("kernlab")

machines <- list(
  svmLinear = data.frame(C = c(0.1, 10)),
  svmRadial = expand.grid(sigma = c(0.05, 0.5), C = c(0.5, 8)),
  svmPoly = expand.grid(degree = 2:3, scale = 0.3, C = c(0.5, 2))
)

test_that("the machines have caret's grids and, from one seed, its probabilities", {
  for (method in names(machines)) {
    expect_list_like_caret(method)
    runs <- with_both(
      "train", Species ~ ., iris, method = method, tuneGrid = head(machines[[method]], 2),
      trControl = trainControl("boot", 2, classProbs = TRUE, savePredictions = "all")
    )
    ours <- runs$ours$value
    expect_identical(ours$engine, "native")
    expect_equal(ours$pred, runs$caret$value$pred, tolerance = 2e-3)
    expect_equal(predict(ours, iris, "prob"), in_caret(predict(runs$caret$value, iris, "prob")))
    expect_identical(predictors(ours), names(iris)[1:4])
  }
})

test_that("classes and numbers agree with kernlab, on more rows than one working set", {
  for (method in names(machines)) {
    for (classes in c(0L, 2L)) {
      expect_engines_agree(
        y ~ ., learner_data(500, 4, classes, offset = 1e6), method = method,
        tuneGrid = machines[[method]][1:2, , drop = FALSE], metrics = 0.007, values = 0.1,
        trControl = trainControl("boot", 2, savePredictions = "all")
      )
    }
  }
})

test_that("five classes are coupled as kernlab couples them", {
  expect_engines_agree(
    y ~ ., learner_data(150, 3, 5L), method = "svmRadial",
    tuneGrid = data.frame(sigma = 0.3, C = 2),
    trControl = few_boots(classProbs = TRUE), metrics = 0.01
  )
})

test_that("kernlab's arguments are honoured natively, or left to it", {
  data <- learner_data(100, 3)
  run <- function(data, ...) {
    expect_engines_agree(
      y ~ ., data, method = "svmRadial", tuneGrid = data.frame(sigma = 0.2, C = 1),
      trControl = few_boots(), metrics = 0.01, ...
    )
  }
  run(data, scale = FALSE, epsilon = 0.5, verbose = FALSE)
  run(transform(data, x1 = 3 * x1, steady = 1))
  weighted <- run(learner_data(100, 3, 3L), class.weights = c(c = 0.01, a = 5))
  expect_false("c" %in% weighted$pred$pred)
  other <- seeded_train(data[1:3], data$y, "svmLinear", type = "nu-svr", trControl = three_folds())
  expect_identical(other$engine, "r")
})

test_that("neither the cache's size nor the threads change the result", {
  data <- learner_data(600, 3, 2L)
  run <- function(threads, ...) {
    control <- few_boots(classProbs = TRUE, threads = threads)
    seeded_train(y ~ ., data, method = "svmRadial", ..., trControl = control)$pred
  }
  expect_identical(run(1, cache = 0.1), run(2))
})

test_that("a cost of zero fails alone", {
  grid <- data.frame(C = c(0, 1))
  fit <- expect_engines_agree(
    Species ~ ., iris, method = "svmLinear", tuneGrid = grid, trControl = few_boots()
  )
  expect_identical(is.na(fit$results$Accuracy), c(TRUE, FALSE))
})

test_that("what stops a machine is named", {
  holed <- replace(iris[1:4], cbind(1L, 1L), NA)
  expect_error(train(holed, iris$Species, "svmLinear"), "Sepal.Length")
  expect_error(train(Species ~ ., iris, method = "svmLinear", class.weights = 1:3), "class.weights")
  expect_error(train(mtcars[2:3], mtcars$mpg, "svmLinear", epsilon = 50), "support vectors")
  fit <- train(Species ~ ., iris, method = "svmLinear", trControl = once())
  expect_error(predict(fit, iris, type = "prob"), "classProbs")
})

test_that("a linear machine at a high cost is kernlab's", {
  for (classes in c(0L, 3L)) {
    expect_engines_agree(
      y ~ ., learner_data(90, 3, classes), method = "svmLinear", tuneGrid = data.frame(C = 500),
      trControl = few_boots(classProbs = classes > 0L), metrics = 0.01, values = 0.02
    )
  }
})

test_that("a linear machine reaches its optimum on columns of very different sizes", {
  # The penalty on the slope of a large column is nil, so making it larger changes nothing.
  for (classes in c(0L, 2L)) {
    data <- learner_data(120, 3, classes)
    held_out <- function(size) {
      fit <- quietly(seeded_train(
        y ~ ., transform(data, x1 = size * x1), method = "svmLinear", scaled = FALSE,
        trControl = few_boots(classProbs = classes > 0L, indexFinal = 1:8)
      ))
      fit$pred[[if (classes) "a" else "pred"]]
    }
    expect_equal(held_out(1e6), on_r_engine(held_out(30)), tolerance = 0.01)
  }
})
