test_that("on the R engine, the forests and boosting give caret's numbers", {
  for (package in c("randomForest", "ranger", "gbm")) skip_if_not_installed(package)
  withr::local_options(caretrs.engine = "r")
  control <- list(method = "cv", number = 2, classProbs = TRUE)
  fits <- expect_like_caret(
    Species ~ ., iris,
    method = "rf", ntree = 10, importance = TRUE, trControl = do.call(trainControl, control)
  )
  expect_equal(varImp(fits$ours)$importance, in_caret(varImp(fits$caret))$importance)
  expect_like_caret(
    mpg ~ ., mtcars,
    method = "ranger", num.trees = 10, trControl = trainControl("cv", 2, search = "random")
  )
  expect_like_caret(
    Species ~ ., iris,
    method = "gbm", verbose = FALSE, tuneLength = 2, trControl = do.call(trainControl, control)
  )
})

test_that("the root is split whatever `nodesize` is, as in randomForest", {
  skip_if_not_installed("randomForest")
  for (y in list(iris$Species, iris$Sepal.Length)) {
    sizes <- function() unique(forest_fit(iris[2:4], y, nodesize = 200)$forest$ndbigtree)
    expect_identical(sizes(), 3L)
    expect_equal(on_r_engine(sizes()), 3L)
  }
})

test_that("a small sample is drawn again until it has the rare class, as in randomForest", {
  skip_if_not_installed("randomForest")
  x <- data.frame(a = 1:1000, b = sin(1:1000))
  y <- factor(x$a > 975, labels = c("common", "rare"))
  fits <- list(forest_fit(x, y, sampsize = 25), on_r_engine(forest_fit(x, y, sampsize = 25)))
  for (fit in fits) {
    expect_gt(min(fit$forest$ndbigtree), 1L)
    expect_gt(sum(predict(fit, x) == "rare"), 15L)
  }
})

test_that("randomForest's functions accept the forest and predict as we do", {
  skip_if_not_installed("randomForest")
  data <- tree_data()
  for (y in data$y) {
    fit <- forest_fit(data$x, y, importance = TRUE)
    theirs <- on_r_engine(forest_fit(data$x, y, importance = TRUE))
    type <- if (is.factor(y)) "prob" else "response"
    expect_equal(predict(fit, data$x, type), predict(as_reference(fit), data$x, type))
    expect_setequal(setdiff(names(theirs), "coefs"), names(fit))
    expect_setequal(names(fit$forest), names(theirs$forest))
    tables <- lapply(list(fit, theirs), randomForest::importance)
    expect_identical(dimnames(tables[[1]]), dimnames(tables[[2]]))
    expect_equal(colSums(fit$importance), colSums(theirs$importance), tolerance = 0.1)
    expect_named(randomForest::getTree(fit, 2, TRUE), names(randomForest::getTree(theirs, 2, TRUE)))
    expect_identical(printed(fit), printed(as_reference(fit)))
    sizes <- lapply(list(fit, theirs), randomForest::treesize)
    expect_equal(mean(sizes[[1]]), mean(sizes[[2]]), tolerance = 0.1)
  }
  withr::local_pdf(NULL)
  expect_identical(plot(fit), plot(as_reference(fit)))
  expect_no_error(randomForest::varImpPlot(fit))
})

test_that("out-of-bag results and proximities follow from the trees", {
  skip_if_not_installed("randomForest")
  data <- tree_data()
  fit <- forest_fit(data$x, data$y$number, keep.inbag = TRUE, prox = TRUE)
  each <- predict(fit, data$x, predict.all = TRUE, nodes = TRUE)
  out <- fit$inbag == 0
  expect_equal(fit$predicted, rowSums(each$individual * out) / rowSums(out), ignore_attr = TRUE)
  expect_equal(fit$mse[51], mean((fit$predicted - data$y$number)^2))
  leaves <- attr(each, "nodes")
  shared <- function(j) sum(out[1, ] & out[j, ] & leaves[1, ] == leaves[j, ])
  both <- drop(out %*% out[1, ])
  expected <- vapply(1:240, shared, 0) / pmax(both, 1)
  expect_equal(fit$proximity[-1, 1], expected[-1], ignore_attr = TRUE)
  fit <- forest_fit(data$x, data$y$three)
  expect_equal(fit$err.rate[51, ], c(OOB = mean(fit$predicted != fit$y), fit$confusion[, 4]))
})

test_that("sampling and size arguments are honoured", {
  data <- tree_data()
  y <- data$y$two
  drawn <- function(..., by = y) rowsum(forest_fit(data$x, y, keep.inbag = TRUE, ...)$inbag, by)
  expect_true(all(drawn(sampsize = c(yes = 30, no = 10)) == c(10, 30)))
  expect_true(all(drawn(sampsize = 1:5, strata = data$x$group, by = data$x$group) == 1:5))
  unique_rows <- forest_fit(data$x, y, replace = FALSE, keep.inbag = TRUE)$inbag
  expect_true(all(unique_rows <= 1) && all(colSums(unique_rows) == 152))
  expect_true(all(forest_fit(data$x, data$y$number, maxnodes = 4)$forest$ndbigtree == 7))
  size <- function(...) mean(forest_fit(data$x, y, ...)$forest$ndbigtree)
  expect_lt(size(nodesize = 30), size() / 2)
  share <- function(...) mean(forest_fit(data$x, y, nodesize = 40, ...)$predicted == "yes")
  expect_gt(share(classwt = c(1, 9)), share() + 0.1)
  expect_gt(share(cutoff = c(0.8, 0.2)), share() + 0.1)
  expect_error(forest_fit(data$x, y, sampsize = 500, replace = FALSE), "500 of 240 rows")
  expect_error(forest_fit(data$x, y, classwt = 1), "classwt")
  expect_error(forest_fit(data$x, y, ntree = 0), "ntree")
  expect_error(forest_fit(data$x, y, ntree = 1e9), "from 1 to 1000000")
})

test_that("strata follow their rows into resamples, and other arguments go to randomForest", {
  run <- function(...) train(Species ~ ., iris, ntree = 20, tuneLength = 1, ...)
  fit <- run(strata = iris$Species, sampsize = c(9, 9, 9), trControl = three_folds(sampling = "up"))
  expect_gt(fit$results$Accuracy, 0.85)
  fit <- run(imp = TRUE, verbose = FALSE, trControl = trainControl("oob"))
  expect_identical(fit$engine, "native")
  skip_if_not_installed("randomForest")
  expect_identical(run(localImp = TRUE, trControl = three_folds())$engine, "r")
})

test_that("the scale of the data does not matter, and what a forest cannot use is named", {
  data <- tree_data()
  plain <- forest_fit(data$x, data$y$number)
  stretched <- forest_fit(transform(data$x, a = a * 2^900), data$y$number * 2^-200)
  expect_equal(stretched$predicted * 2^200, plain$predicted)
  expect_true(all(forest_fit(data$x, rep(3, 240))$predicted == 3))
  expect_error(forest_fit(transform(data$x, b = replace(b, 1, NA)), data$y$two), "`b`")
  expect_error(forest_fit(transform(data$x, id = factor(1:240)), data$y$two), "`id` has more than")
  expect_error(predict(plain, data$x[-1]), "`a`")
  expect_identical(predict(plain, rev(data$x)), predict(plain, data$x))
  expect_length(predict(plain, data$x[0, ]), 0L)
})

test_that("computed counts are rounded down, and a misspelt argument keeps the native engine", {
  x <- iris[1:4]
  whole <- forest_fit(x, iris$Species, 20, nodesize = 2, maxnodes = 7)
  computed <- forest_fit(x, iris$Species, 20.5, nodesize = 2.5, maxnodes = 7.5, do.trace = FALSE)
  expect_identical(computed$forest, whole$forest)
  expect_warning(slip <- forest_fit(x, iris$Species, 20, node.size = 50), "`node.size`")
  expect_identical(slip$forest, forest_fit(x, iris$Species, 20)$forest)
})

test_that("a level that a node lacks counts as having the overall mean, as in randomForest", {
  skip_if_not_installed("randomForest")
  x <- data.frame(half = rep(0:1, each = 60), group = factor(c(rep(1:2, 30), rep(1:3, 20))))
  for (elsewhere in c(-100, 100)) {
    y <- ifelse(x$half == 0, c(1, 5)[x$group], elsewhere)
    run <- function() predict(forest_fit(x, y), transform(x[61:63, ], half = 0))
    expect_equal(run(), quietly(on_r_engine(run())), tolerance = 0.01)
  }
})
