skip_if_not_installed("rpart")

boots <- function(...) trainControl(number = 6, savePredictions = TRUE, ...)

test_that("rpart and rpart2 give caret's results, report and stream", {
  data <- tree_data()
  for (method in c("rpart", "rpart2")) {
    expect_like_caret(
      Species ~ ., iris,
      method = method, trControl = trainControl(number = 6, classProbs = TRUE), engine = "native"
    )
    for (search in c("grid", "random")) {
      fits <- expect_like_caret(
        data$x, data$y$number,
        method = method, tuneLength = 6, trControl = trainControl("cv", 3, search = search)
      )
      expect_equal(fits$ours$finalModel$frame, fits$caret$finalModel$frame)
      expect_equal(varImp(fits$ours)$importance, in_caret(varImp(fits$caret))$importance)
    }
  }
})

test_that("native trees are rpart's, under every criterion and control", {
  data <- tree_data()
  tied <- transform(data$x, a = round(a), b = round(b, 1), noise = round(noise))
  losses <- matrix(c(0, 2, 1, 3, 0, 1, 1, 2, 0), 3)
  cases <- list(
    list(data$x, data$y$number), list(tied, round(data$y$number)), list(tied, data$y$two),
    list(data$x, data$y$three), list(tied[1:4], data$y$three, parms = list(split = "information")),
    list(data$x[1:4], data$y$three, parms = list(prior = c(0.5, 0.25, 0.25), loss = losses)),
    list(data$x, data$y$two, weights = data$x$b), list(tied, data$y$number, weights = data$x$b),
    list(tied[-5], data$y$two, control = rpart::rpart.control(minsplit = 4, maxdepth = 6))
  )
  for (case in cases) {
    run <- function() {
      set.seed(1)
      settings <- list(
        method = "rpart", tuneGrid = data.frame(cp = c(0, 0.01, 0.05)),
        trControl = boots(classProbs = is.factor(case[[2]]))
      )
      do.call(train, c(case, settings))
    }
    fit <- run()
    expect_identical(fit$engine, "native")
    expect_equal(fit$pred, on_r_engine(run())$pred, tolerance = 1e-9)
  }
})

test_that("rpart itself is rarely asked about numeric data", {
  tests <- list(141:150, seq(2L, 150L, 2L))
  splits <- list(train = lapply(tests, setdiff, x = 1:150), test = tests, seeds = 1:2)
  problem <- c(native_dataset(iris[1:4], iris$Species), splits)
  job <- list(problems = list(problem), probabilities = FALSE, threads = 1L)
  settings <- rpart_settings(iris[1:4], iris$Species, list())
  expect_false(anyNA(native(rs_resample_rpart(job, settings, 0.01, FALSE))[[1]]$pred))
})

test_that("levels that a node lacks follow rpart's surrogates", {
  set.seed(1)
  x <- as.data.frame(lapply(c(a = 25, b = 12, c = 30), function(k) factor(sample(k, 120, TRUE))))
  y <- rnorm(25)[x$a] + rnorm(12)[x$b] + rnorm(120) / 2
  mixed <- cbind(x, d = round(rnorm(120), 1), e = ordered(sample(6, 120, TRUE)))
  cases <- list(
    list(x, y), list(mixed, y), list(mixed, y, weights = sample(3, 120, TRUE)),
    list(x, factor(y > 0)), list(x, y, control = rpart::rpart.control(maxsurrogate = 1)),
    list(x, y, control = rpart::rpart.control(usesurrogate = 1))
  )
  grid <- data.frame(cp = c(0.005, 0.03))
  settings <- list(method = "rpart", tuneGrid = grid, trControl = boots())
  for (case in cases) {
    run <- function() do.call(seeded_train, c(case, settings))
    expect_equal(run()$pred, on_r_engine(run())$pred, tolerance = 1e-9)
  }
})

# Runs on both engines, and expects the same predictions.
expect_rpart_agrees <- function(x, y, ..., method = "rpart", probabilities = FALSE) {
  grid <- list(rpart = data.frame(cp = c(0.002, 0.02)), rpart2 = data.frame(maxdepth = c(2, 5)))
  do.call(expect_engines_agree, list(
    x, y, method = method, ..., tuneGrid = grid[[method]],
    trControl = boots(classProbs = probabilities), metrics = 1e-9
  ))
}

test_that("`subset` and `na.action` reach rpart", {
  fit <- function(x, ...) fit_rpart(x, iris$Species, NULL, list(), TRUE, list(...))
  expect_length(fit(iris[1:4], subset = 1:120)$where, 120L)
  expect_length(fit(replace(iris[1:4], cbind(1L, 1L), NA), na.action = na.omit)$where, 149L)
})

test_that("missing values follow rpart's surrogates, in training and in prediction", {
  data <- tree_data()
  x <- transform(data$x, twin = round(a + b, 1), coarse = factor(round(a) > 0))
  for (share in c(0.03, 0.2)) {
    set.seed(1)
    x[-1][matrix(runif(prod(dim(x[-1]))) < share, nrow(x))] <- NA
    x$a[sample(which(!is.na(x$twin)), 10)] <- NA
    expect_rpart_agrees(x, data$y$number)
    expect_rpart_agrees(x, data$y$two, weights = sqrt(runif(nrow(x))), probabilities = TRUE)
    expect_rpart_agrees(x, data$y$three, method = "rpart2")
    expect_rpart_agrees(x, data$y$two, control = rpart::rpart.control(maxsurrogate = 1))
  }
})

test_that("what the native trees do not model goes to rpart", {
  x <- replace(iris[1:4], cbind(3L, 1:2), NA)
  declines <- function(x, ...) is.null(rpart_settings(x, iris$Species, list(...)))
  expect_false(declines(x))
  expect_true(declines(replace(x, cbind(3L, 3:4), NA)))
  expect_true(declines(replace(x, cbind(5L, 1L), Inf)))
  expect_true(declines(x, control = rpart::rpart.control(usesurrogate = 1)))
  expect_true(declines(x, control = rpart::rpart.control(maxsurrogate = 2)))
  expect_true(declines(x, control = rpart::rpart.control(surrogatestyle = 1)))
})

test_that("weights that balance the classes give rpart's trees, although many splits tie", {
  for (seed in 1:4) {
    set.seed(seed)
    x <- data.frame(a = rnorm(200), b = round(rnorm(200) * 2), c = factor(sample(4, 200, TRUE)))
    y <- factor(rank(x$a + x$b / 2 + rnorm(200)) > 50, labels = c("low", "high"))
    weights <- as.numeric(1 / table(y)[y])
    expect_rpart_agrees(x, y, weights = weights, probabilities = TRUE)
    expect_rpart_agrees(x, y, weights = weights, method = "rpart2")
  }
})

test_that("entropy passes over the splits that rpart does, with fractional weights", {
  entropy <- list(split = "information")
  for (seed in 1:4) {
    set.seed(seed)
    x <- data.frame(a = rnorm(300), b = round(rnorm(300) * 2), c = factor(sample(4, 300, TRUE)))
    y <- cut(x$a + x$b / 2 + (x$c == 1) * 3 + rnorm(300, sd = 0.3), 2 + seed %% 2)
    for (weights in list(as.numeric(1 / table(y)[y]), runif(300))) {
      expect_rpart_agrees(x[1:2], y, weights = weights, parms = entropy)
      expect_rpart_agrees(x, y, weights = weights, parms = entropy, method = "rpart2")
    }
  }
})

test_that("a split that empties a class is native, and lost only if its weight turns negative", {
  x <- data.frame(a = 1:40)
  y <- factor(rep(c("low", "high"), each = 20L))
  entropy <- list(parms = list(split = "information"))
  first_steps <- vapply(c(0.1, 0.3, 0.7, 0.9, 1.1), function(weight) {
    weights <- rep(weight, 40L)
    steps <- native_sequence(x, y, weights, entropy, 0)
    tree <- fit_rpart(x, y, weights, list(cp = 0), FALSE, entropy)
    expect_identical(steps$limit, 0)
    expect_equal(steps$cp[1L], tree$cptable[1L, "CP"])
    steps$cp[1L]
  }, numeric(1))
  expect_setequal(round(first_steps, 2), c(0.95, 1))
})

test_that("a class or a row of huge weight does not hide the splits among the others", {
  data <- tree_data()
  for (y in data$y[c("two", "three")]) {
    for (heavy in c(1e6, 9.7e6, 1e12)) {
      expect_rpart_agrees(data$x, y, weights = ifelse(y == y[1L], heavy, 1))
      for (split in c("gini", "information")) {
        weights <- replace(rep(1, length(y)), 1L, heavy)
        expect_rpart_agrees(data$x, y, weights = weights, parms = list(split = split))
      }
    }
  }
})

test_that("rows of weight zero count towards `minsplit` alone, as in rpart", {
  for (seed in 1:6) {
    set.seed(seed)
    x <- data.frame(
      a = rnorm(300), b = round(rnorm(300) * 2), c = factor(sample(4, 300, TRUE)),
      d = ordered(sample(12, 300, TRUE))
    )
    y <- x$a + x$b / 2 + as.integer(x$d) %% 3 + rnorm(300)
    weights <- rpois(300, 0.7)
    small <- rpart::rpart.control(minsplit = 10, minbucket = 1)
    expect_rpart_agrees(x, y, weights = weights, method = "rpart2")
    expect_rpart_agrees(x[-3], factor(y > 1), weights = weights, control = small)
    expect_rpart_agrees(x, cut(y, 3, 1:3), weights = weights * runif(300) * (y < max(y) - 2))
  }
})

test_that("a last bit between two columns does not decide unless it does in rpart", {
  grid <- data.frame(cp = 0.01)
  for (seed in c(335, 588, 4584)) {
    set.seed(seed)
    side <- rep(0:1, c(7, 9))
    x <- data.frame(a = c(side * 9 + runif(16), 0), b = c(side * 9 + runif(16), 10))
    y <- c(side * runif(1, 2, 7) + rnorm(16), 0)
    expect_engines_agree(
      x, y, method = "rpart", tuneGrid = grid, metrics = 1e-9,
      control = rpart::rpart.control(minsplit = 14, minbucket = 7),
      trControl = trainControl("cv", index = list(1:16), savePredictions = TRUE)
    )
  }
})

test_that("rpart decides where only one order of tied levels allows any split", {
  x <- data.frame(a = factor(rep(c(1, 4, 2, 3, 4, 4, 4), 2)))
  y <- rep(c(0, -1, 2, 2, 1, 0, -1), 2)
  rows <- rep(1:7, c(2, 1, 2, 3, 3, 1, 2))
  orders <- withr::with_seed(1, replicate(20, sample(rows), simplify = FALSE))
  expect_engines_agree(
    x, y, method = "rpart", tuneGrid = data.frame(cp = 0.01), metrics = 1e-9,
    control = rpart::rpart.control(minsplit = 14, minbucket = 7),
    trControl = trainControl(index = orders, savePredictions = TRUE)
  )
})

test_that("rounding picks among equal cuts of one column as in rpart", {
  for (many in 8:19) {
    x <- data.frame(a = rep(1:3, c(many + 1, 4, many + 1)))
    y <- factor(rep(rep(c("no", "yes"), 3), c(many, 1, 2, 2, 1, many)))
    control <- trainControl(index = list(seq_along(y)), indexOut = list(seq_along(y)))
    control[c("classProbs", "savePredictions")] <- list(TRUE, "all")
    expect_engines_agree(x, y, "rpart", tuneGrid = data.frame(cp = 0.01), trControl = control)
  }
})

test_that("rounding picks among equal divisions of factors as in rpart", {
  set.seed(1)
  x <- as.data.frame(lapply(setNames(rep(2:4, 4), letters[1:12]), sample, 90, TRUE))
  x[] <- lapply(x, factor)
  y <- factor(sample(letters[1:7], 90, TRUE))
  run <- function() {
    seeded_train(
      x, y,
      method = "rpart", tuneGrid = data.frame(cp = 0), trControl = boots(),
      control = rpart::rpart.control(minsplit = 6)
    )
  }
  expect_equal(run()$pred, on_r_engine(run())$pred)
})

test_that("leave-one-out and rounding ties agree with rpart", {
  run <- function(...) seeded_train(mpg ~ ., mtcars, method = "rpart", ...)
  for (control in list(trainControl("LOOCV"), boots())) {
    fit <- suppressWarnings(run(trControl = control))
    expect_equal(fit$pred, suppressWarnings(on_r_engine(run(trControl = control)))$pred)
  }
})

test_that("a large final tree is the one pruned from the full tree", {
  data <- tree_data(4000L)
  fit <- quietly(
    seeded_train(data$x, data$y$number, method = "rpart", tuneLength = 6, trControl = three_folds())
  )
  full <- rpart::rpart(y ~ ., cbind(data$x, y = data$y$number), cp = 0, xval = 0)
  expect_equal(fit$results$cp, rev(unname(full$cptable[1:6, "CP"])), tolerance = 1e-9)
  pruned <- rpart::prune(full, full$cptable[6, "CP"])
  expect_equal(fit$finalModel$frame[1:5], pruned$frame[1:5])
  expect_equal(fit$finalModel$cptable, pruned$cptable)
})

test_that("predictions equal rpart's at any complexity, also with missing values", {
  data <- tree_data()
  x <- data$x
  x$a[1:30] <- NA
  x$group[20:50] <- NA
  fit <- rpart::rpart(y ~ ., cbind(x, y = data$y$three), cp = 0, minsplit = 6, xval = 0)
  for (cp in c(0, 0.01, 0.1, 1)) {
    expected <- predict(rpart::prune(fit, cp), x)
    expect_equal(predict_pruned(fit, x, cp, "prob")[[1]], expected, ignore_attr = TRUE)
  }
  tuned <- train(x, data$y$three, method = "rpart", trControl = three_folds())
  expect_identical(tuned$engine, "native")
  expect_false(anyNA(predict(tuned, x)))
})

test_that("odd column names work, and rejected or idle arguments are named", {
  odd <- setNames(iris, c("sepal length", "a`b", "if", "a\\b", "Species"))
  grid <- data.frame(cp = 0.01)
  expected <- predict(rpart::rpart(Species ~ ., iris), iris, type = "class")
  fit <- train(odd[1:4], odd$Species, method = "rpart", tuneGrid = grid, trControl = three_folds())
  expect_identical(predict(fit, odd), unname(expected))
  expect_error(train(Species ~ ., iris, method = "rpart", prune_it = 1), "prune_it")
  expect_warning(
    train(Species ~ ., iris, method = "rpart", minsplit = 2, tuneGrid = grid, trControl = once()),
    "`minsplit` has no effect"
  )
})

test_that("data without any split gives a tree of one node", {
  for (method in c("rpart", "rpart2")) {
    fit <- quietly(train(mpg ~ ., mtcars[1:12, ], method = method, trControl = three_folds()))
    expect_equal(unname(predict(fit, mtcars[1, ])), mean(mtcars$mpg[1:12]))
  }
})

test_that("scaled whole numbers fall on caret's side of a cut", {
  skip_if_not(capabilities("long.double") && .Machine$sizeof.longdouble > 8)
  data <- round(3 * learner_data(150, 3))
  quietly(expect_like_caret(
    y ~ ., data, method = "rpart", preProcess = c("center", "scale"),
    tuneGrid = data.frame(cp = 0), control = list(minsplit = 4), trControl = few_boots()
  ))
})
