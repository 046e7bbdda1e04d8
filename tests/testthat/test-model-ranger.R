test_that("ranger's functions accept the forest and predict as we do", {
  # Older versions lack some of the fields.
  skip_if_not_installed("ranger", "0.17.0")
  data <- tree_data()
  cases <- list(
    list(data$y$number), list(data$y$number, "extratrees"), list(data$y$two),
    list(data$y$three, "extratrees", classProbs = TRUE),
    list(data$y$three, size = 20, classProbs = TRUE),
    list(data$y$number, respect.unordered.factors = "partition")
  )
  for (case in cases) {
    grow <- function(...) do.call(ranger_fit, c(list(data$x), case, ...))
    fit <- grow(importance = "impurity")
    theirs <- on_r_engine(grow(importance = "impurity"))
    expect_equal(predict(fit, data$x), predict(as_reference(fit), data$x))
    expect_setequal(names(fit), names(theirs))
    expect_setequal(names(fit$forest), names(theirs$forest))
    expect_equal(ranger::importance(fit), ranger::importance(theirs), tolerance = 0.2)
    expect_equal(nrow(ranger::treeInfo(fit)), nrow(ranger::treeInfo(theirs)), tolerance = 0.6)
    expect_identical(printed(fit), printed(as_reference(fit)))
  }
})

test_that("out-of-bag predictions and permutation importance agree with ranger", {
  skip_if_not_installed("ranger")
  data <- tree_data()
  for (rule in c("variance", "extratrees")) {
    grow <- function(...) ranger_fit(data$x, data$y$number, rule, importance = "permutation", ...)
    fit <- grow(keep.inbag = TRUE)
    each <- predict(fit, data$x, predict.all = TRUE)$predictions
    out <- do.call(cbind, fit$inbag.counts) == 0
    expect_equal(fit$predictions, rowSums(each * out) / rowSums(out), tolerance = 1e-4)
    expect_equal(fit$variable.importance, on_r_engine(grow())$variable.importance, tolerance = 0.2)
  }
})

test_that("weights, sampling and limits are honoured", {
  data <- tree_data()
  y <- data$y$two
  counts <- function(...) do.call(cbind, ranger_fit(data$x, y, keep.inbag = TRUE, ...)$inbag.counts)
  weights <- rep(0:2, 80)
  drawn <- rowsum(rowSums(counts(weights = weights)), weights)
  expect_equal(c(drawn) / drawn[2], 0:2, tolerance = 0.05)
  unique_rows <- counts(weights = weights, replace = FALSE, sample.fraction = 0.25)
  expect_true(all(unique_rows <= (weights > 0)) && all(colSums(unique_rows) == 60))
  expect_true(all(rowsum(counts(sample.fraction = c(0.25, 0.5)), y) == c(60, 120)))
  expect_true(all(lengths(ranger_fit(data$x, y, max.depth = 2)$forest$split.values) <= 7))
  expect_true(all(lengths(ranger_fit(data$x, y, min.bucket = 100)$forest$split.values) <= 3))
  share <- function(...) mean(ranger_fit(data$x, y, size = 60, ...)$predictions == "yes")
  expect_gt(share(class.weights = c(1, 9)), share() + 0.1)
  expect_gt(share(class.weights = c(0, 1)), share(class.weights = c(1, 9)))
  expect_error(ranger_fit(data$x, y, importance = TRUE), "importance")
  expect_error(varImp(ranger_fit(data$x, y)), "No importance")
})

test_that("ranger takes over what is not native", {
  skip_if_not_installed("ranger")
  run <- function(rule, ...) {
    grid <- data.frame(mtry = 2, splitrule = rule, min.node.size = 5)
    folds <- three_folds()
    train(mpg ~ ., mtcars, "ranger", num.trees = 10, tuneGrid = grid, trControl = folds, ...)
  }
  expect_identical(run("maxstat")$engine, "r")
  expect_identical(run("variance", always.split.variables = "wt")$engine, "r")
  expect_identical(run("variance", num.threads = 1, verbose = FALSE)$engine, "native")
  seeded <- function() run("variance", seed = 3)$finalModel$forest
  expect_identical(seeded(), seeded())
})

test_that("an `mtry` of zero is ranger's default, and computed counts are rounded down", {
  skip_if_not_installed("ranger")
  grid <- data.frame(mtry = 0, splitrule = "variance", min.node.size = 5)
  run <- function() {
    single_fit(mtcars[-1], mtcars$mpg, "ranger", grid, num.trees = 10.5)[c("mtry", "num.trees")]
  }
  expect_equal(run(), on_r_engine(run()))
})
