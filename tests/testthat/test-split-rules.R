is_partition <- function(parts, rows) {
  all(lengths(parts) > 0) && identical(sort(unlist(parts, use.names = FALSE)), seq_len(rows))
}

test_that("there are always k folds", {
  withr::local_seed(1)
  group <- rep(1:10, each = 3)
  for (i in 1:20) {
    folds <- createFolds(factor(rep(1:3, 4)), k = 10)
    expect_true(length(folds) == 10 && is_partition(folds, 12))
    held_out <- complements(groupKFold(group, 10), 30)
    expect_setequal(vapply(held_out, function(rows) unique(group[rows]), 0L), 1:10)
  }
})

test_that("missing, constant and infinite outcomes are split like any other", {
  withr::local_seed(1)
  outcomes <- list(
    factor(rep(c("a", "b", NA), 4)), c(1:11, NA), rep(0.05, 12), rep(NA_real_, 12),
    c(-Inf, 1:10, Inf), as.Date("2020-01-01") + rep(1:2, 6)
  )
  for (y in outcomes) {
    folds <- createFolds(y, k = 2)
    expect_true(length(folds) == 2 && is_partition(folds, 12))
    expect_true(is_partition(createHoldout(y), 12))
  }
  expect_length(createDataPartition(rep(1, 12))[[1]], 6)
})

test_that("a one-column table is split as its column, and time runs over rows", {
  for (split in list(createFolds, createDataPartition, createResample, createHoldout)) {
    expect_identical(
      withr::with_seed(1, split(iris["Species"])), withr::with_seed(1, split(iris$Species))
    )
  }
  expect_identical(createTimeSlices(mtcars, 8, 2), createTimeSlices(1:32, 8, 2))
})

test_that("a part that lacks a class or a 0/1 value is flagged", {
  withr::local_seed(1)
  expect_warning(createDataPartition(rep(c("usual", "scarce"), c(20, 3)), p = 0.75), "scarce")
  expect_warning(createFolds(rep(0:1, c(97, 3)), 5), "factor\\(y\\)")
  expect_no_warning(createFolds(rep(0:1, 50), 2))
})

test_that("bad arguments are named", {
  expect_error(createDataPartition(iris$Species, 0.8), "`times`")
  expect_error(createDataPartition(iris$Species, p = 80), "`p`")
  expect_error(createFolds(1:6, k = 1), "`k`")
  expect_error(createFolds(iris), "`y` must be one column")
  expect_error(createTimeSlices(1:10, 9, 2), "`initialWindow`")
  expect_error(createTimeSlices(1:10), "`initialWindow`")
  expect_error(createHoldout(1:10, c(0.5, 0.4)), "`p`")
  expect_error(groupKFold(c(1, 1, 2), 3), "`k`")
  expect_error(createGroupFolds(c(1, NA, 2), 2), "`group` has missing")
  expect_error(createGroupFolds(1:4, 2, y = 1:5), "4 values.*5 rows")
})

test_that("a result that cannot fit is refused before it is made", {
  expect_error(createResample(1:1e7, times = 1e5), "`times`.*limit")
  expect_error(createMultiFolds(1:1e6, 100, 1000), "`times`.*limit")
  withr::local_options(caretrs.max_bytes = 1e5)
  expect_error(createDataPartition(1:1000, times = 1000), "`times`.*limit")
})

test_that("time slices and leave-one-out rows stay small, and read like plain vectors", {
  expect_lt(length(serialize(createTimeSlices(1:4000, 10, fixedWindow = FALSE), NULL)), 2e6)
  folds <- unserialize(serialize(createFolds(1:3000, 3000, returnTrain = TRUE), NULL))
  expect_lt(length(serialize(folds, NULL)), 5e5)
  expect_identical(folds[[17]], (1:3000)[-17])
  edited <- folds[[1]]
  edited[1] <- 0L
  expect_identical(folds[[1]][1:2], 2:3)
  expect_identical(unserialize(serialize(edited, NULL))[1:2], c(0L, 3L))
})

test_that("splitting works before any seed is set", {
  withr::local_preserve_seed()
  rm(list = intersect(".Random.seed", ls(globalenv(), all.names = TRUE)), envir = globalenv())
  expect_true(is_partition(createFolds(1:20, 4), 20))
})

test_that("hold-outs are disjoint, stratified and keep groups whole", {
  withr::local_seed(2)
  parts <- createHoldout(iris$Species)
  expect_identical(lengths(parts), c(train = 90L, test = 45L, holdout = 15L))
  expect_equal(c(table(iris$Species[parts$test])), rep(15, 3), ignore_attr = TRUE)
  for (i in 1:30) {
    group <- c(1:5, sample(sample(5:40, 1), 120, TRUE))
    y <- if (i %% 2) rnorm(125) else sample(letters[1:3], 125, TRUE)
    for (parts in list(createHoldout(y, group = group), createGroupFolds(group, 5, y))) {
      expect_true(is_partition(parts, 125))
      expect_identical(anyDuplicated(unlist(lapply(parts, function(rows) unique(group[rows])))), 0L)
    }
  }
})

test_that("group folds are balanced about as well as scikit-learn's, and vary between draws", {
  cases <- read_fixture("leave-one-group-out.json")$cases
  case <- Filter(function(case) case$kind == "stratified_group", cases)[[1]]
  input <- lapply(case$input, unlist)
  spread <- function(fold) mean(apply(prop.table(table(fold, input$y), 2), 2, sd))
  withr::local_seed(3)
  draws <- replicate(20, simplify = FALSE, {
    folds <- createGroupFolds(input$groups, input$k, factor(input$y))
    rep(seq_along(folds), lengths(folds))[order(unlist(folds))]
  })
  expect_lt(median(vapply(draws, spread, 0)), spread(unlist(case$expected$fold)) + 0.03)
  expect_gt(length(unique(draws)), 10)
})

test_that("time folds are scikit-learn's", {
  for (case in read_fixture("time-series-split.json")$cases) {
    input <- case$input
    split <- function() {
      if (case$kind == "caret") {
        return(do.call(createTimeSlices, c(list(seq_len(input$n)), input[-1])))
      }
      createTimeFolds(seq_len(input$n), input$n_splits, input$gap, input$test_size, input$max_train_size)
    }
    if (case$expected$error) {
      expect_error(split(), class = "caretrs_error")
    } else {
      ends <- lapply(split(), function(sets) lapply(unname(sets), range))
      expect_equal(ends, lapply(case$expected[c("train", "test")], lapply, unlist), info = case$name)
    }
  }
})
