random_outcome <- function(rows) {
  labels <- sample(c("b", "A", "a", "_z", "10", "9", "C c"), sample(1:5, 1))
  switch(sample(6, 1),
    factor(sample(labels, rows, TRUE), levels = c(labels, "unused")),
    sample(labels, rows, TRUE, prob = seq_along(labels)^3),
    rnorm(rows, sd = 10^sample(-3:4, 1)),
    c(0L, 9L, rpois(rows - 2, 3)),
    1e6 + runif(rows),
    runif(rows) < 0.3
  )
}

# Where caret's draw has fewer folds than asked for, only the stream can be compared.
expect_same_split <- function(name, ..., complete = function(value) TRUE) {
  arguments <- list(...)
  seed <- sample.int(1e6, 1)
  run <- function(package) {
    set.seed(seed)
    value <- suppressWarnings(do.call(getExportedValue(package, name), arguments))
    list(value = value, stream = current_seed())
  }
  theirs <- run("caret")
  compared <- if (complete(theirs$value)) c("value", "stream") else "stream"
  expect_identical(run("caretrs")[compared], theirs[compared], info = name)
}

expect_same_splits <- function(rows) {
  y <- random_outcome(rows)
  k <- sample(2:12, 1)
  as_list <- runif(1) < 0.5
  has_folds <- function(count) function(value) length(unique(as.list(value))) == count
  expect_same_split(
    "createDataPartition", y, sample(3, 1), runif(1, 0.05, 0.95), as_list, sample(2:7, 1)
  )
  expect_same_split("createResample", y, sample(c(1, 2, 10), 1), as_list)
  expect_same_split(
    "createFolds", y, k, as_list, runif(1) < 0.5,
    complete = has_folds(min(k, rows))
  )
  expect_same_split(
    "createMultiFolds", y, k, 2,
    complete = function(value) length(value) == 2 * min(k, rows)
  )
  group <- c(1:3, sample(30, rows, TRUE))
  if (as_list) group <- as.character(group)
  expect_same_split("groupKFold", group, min(k, 3), complete = has_folds(min(k, 3)))
}

test_that("splits and the stream after them are caret's, over random sizes, strata and arguments", {
  skip_without_caret()
  withr::local_seed(1)
  for (rows in c(sample(4:40, 40, TRUE), sample(41:900, 20))) expect_same_splits(rows)
})

test_that("splits are caret's where an index takes two draws", {
  skip_without_caret()
  withr::local_seed(2)
  y <- factor(rep(1:2, c(70000, 32769)))
  expect_same_split("createResample", y, 2)
  expect_same_split("createDataPartition", y, p = 0.9)
  expect_same_split("createFolds", y, 7)
})

test_that("splits are caret's under every generator and sampler", {
  skip_without_caret()
  withr::local_preserve_seed()
  withr::defer(RNGkind("default", "default", "default"))
  generators <- c(
    "Wichmann-Hill", "Marsaglia-Multicarry", "Super-Duper", "Mersenne-Twister",
    "Knuth-TAOCP", "Knuth-TAOCP-2002", "L'Ecuyer-CMRG"
  )
  for (generator in generators) {
    for (sampler in c("Rounding", "Rejection")) {
      suppressWarnings(set.seed(3, generator, sample.kind = sampler))
      for (rows in c(17, 230)) expect_same_splits(rows)
    }
  }
})

test_that("time slices are caret's", {
  skip_without_caret()
  withr::local_seed(4)
  for (rows in sample(12:150, 30)) {
    expect_same_split(
      "createTimeSlices", seq_len(rows), sample(2:8, 1), sample(3, 1), runif(1) < 0.5, rpois(1, 1)
    )
  }
})

test_that("missing labels are partitioned as caret partitions them", {
  skip_without_caret()
  withr::local_seed(5)
  expect_same_split("createDataPartition", factor(sample(c("u", "v", NA), 40, TRUE)))
})

test_that("a computed window or `k` is rounded down", {
  rows <- function(slices) lapply(slices, function(part) unname(lapply(part, as.integer)))
  for (sizes in list(c(4.6, 2), c(4, 2.6), c(4.6, 1.7))) {
    runs <- with_both("createTimeSlices", 1:9, sizes[1], sizes[2])
    expect_identical(rows(runs$ours$value), rows(runs$caret$value))
  }
  folds <- function(k) withr::with_seed(1, createMultiFolds(iris$Species, k, 2))
  expect_identical(folds(3.5), folds(3))
})
