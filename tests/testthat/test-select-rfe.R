test_that("every scheme gives caret's profile", {
  for (scheme in c("cv", "repeatedcv", "boot", "boot632", "LGOCV", "LOOCV")) {
    fits <- expect_selection_parity(
      "rfe", car_parts, mtcars$mpg, c(3, 1, 9),
      rfeControl = rfeControl(lmFuncs, method = scheme, number = 3, repeats = 2),
      newdata = car_parts
    )
    expect_equal(varImp(fits$ours), with_both("varImp", fits$caret)$caret$value)
  }
})

test_that("reranking, seeds, details and formulas follow caret", {
  fits <- expect_selection_parity(
    "rfe", Sepal.Length ~ ., iris,
    sizes = 1:3, metric = "Rsquared", newdata = head(iris),
    rfeControl = rfeControl(lmFuncs, TRUE, "cv", TRUE, 3, returnResamp = "all", seeds = NULL)
  )
  expect_equal(fits$ours$pred, fits$caret$pred, ignore_attr = "row.names")
})

test_that("the classifiers follow caret", {
  skip_if_not_installed("MASS")
  skip_if_not_installed("ipred")
  skip_if_not_installed("pROC")
  x <- two_irises[1:4]
  y <- two_irises$Species
  for (set in c("lrFuncs", "ldaFuncs", "treebagFuncs")) {
    expect_selection_parity(
      "rfe", x[-4], y, 2,
      metric = "ROC", newdata = x[c(1, 100), ],
      rfeControl = rfeControl(
        modifyList(get(set), list(summary = twoClassSummary)),
        method = "cv", number = 2
      )
    )
  }
  fits <- expect_selection_parity(
    "rfe", iris[1:4], iris$Species, 2,
    rfeControl = rfeControl(ldaFuncs, number = 2), stream = FALSE
  )
  cells <- fits$caret$resample[paste0(".cell", 1:9)]
  expect_equal(c(confusionMatrix(fits$ours, norm = "none")$table), unname(colSums(cells)))
})

test_that("classes can be left out one row at a time", {
  skip_if_not_installed("MASS")
  few <- iris[seq(1, 150, by = 6), ]
  fits <- expect_selection_parity(
    "rfe", few[1:4], few$Species, 2,
    rfeControl = rfeControl(ldaFuncs, method = "LOOCV"), stream = FALSE
  )
  expect_equal(sum(confusionMatrix(fits$ours, norm = "none")$table), 25)
  screened <- sbf(few[1:4], few$Species, sbfControl = sbfControl(ldaSBF, "LOOCV"))
  expect_gt(screened$results$Accuracy, 0.8)
})

test_that("a class may have the name of a column of the rankings", {
  run <- function(labels) {
    set.seed(1)
    control <- rfeControl(rfFuncs, index = list(odd = seq(1, 150, 2), even = seq(2, 150, 2)))
    y <- factor(iris$Species, labels = labels)
    profile <- rfe(iris[1:4], y, 2, ntree = 9, rfeControl = control)
    profile$variables[c("Overall", "var", "Variables", "Resample")]
  }
  expect_identical(run(c("var", "Variables", "c")), run(c("a", "b", "c")))
})

test_that("train() inside rfe() follows caret", {
  expect_selection_parity(
    "rfe", car_parts, mtcars$mpg, 2,
    method = "lm", trControl = trainControl("cv", 2), newdata = car_parts,
    rfeControl = rfeControl(method = "cv", number = 2)
  )
})

test_that("the native engine and the sets' own fits agree", {
  skip_if_not_installed("MASS")
  set.seed(1)
  data <- twoClassSim(120, linearVars = 2)
  cases <- list(list(lrFuncs, data$Class), list(ldaFuncs, data$Class), list(lmFuncs, data[[1]]))
  for (case in cases) {
    run <- function() {
      set.seed(2)
      control <- rfeControl(case[[1]], rerank = TRUE, number = 3, saveDetails = TRUE)
      unclass(rfe(data[2:7], case[[2]], 1:3, rfeControl = control))[c("pred", "variables")]
    }
    expect_equal(run(), on_r_engine(run()), tolerance = 1e-6)
  }
})

test_that("a forest finds the signal, and repeats under a seed on any number of threads", {
  set.seed(1)
  x <- data.frame(matrix(rnorm(600), 100), kind = sample(c("u", "v"), 100, TRUE))
  y <- 3 * x$X4 + 6 * (x$kind == "u")
  run <- function(threads) {
    withr::local_options(caretrs.threads = threads)
    set.seed(2)
    rfe(x, y, 2, ntree = 50, rfeControl = rfeControl(rfFuncs, method = "cv", number = 3))
  }
  profile <- run(1)
  expect_setequal(predictors(profile), c("X4", "kind"))
  expect_identical(profile$fit$ntree, 50)
  expect_identical(profile$results, run(2)$results)
})

test_that("forests rank in the engine as the set's own fit does", {
  own_fit <- replace(rfFuncs, "rank", list(function(...) rfFuncs$rank(...)))
  set.seed(1)
  x <- data.frame(matrix(rnorm(1000), 200))
  signal <- x$X1 + x$X2 + rnorm(200)
  # The engine ranks the values of all rows, which can settle a tie. Here each fit has them all.
  index <- list(once = 1:200, repeated = sort(c(1:200, 1:80)))
  run <- function(y, functions, ..., seeds = NA) {
    set.seed(2)
    control <- rfeControl(
      functions,
      saveDetails = TRUE, index = index, indexOut = list(1:50, 51:90), seeds = seeds
    )
    profile <- rfe(x, y, 2:3, rfeControl = control, ntree = 20, ...)
    c(unclass(profile)[c("pred", "variables", "results")], next_draw = runif(1))
  }
  for (y in list(signal, cut(signal, 2, c("a", "b")), cut(signal, 3, c("a", "b", "c")))) {
    expect_equal(run(y, rfFuncs), run(y, own_fit))
    expect_equal(run(y, rfFuncs, seeds = NULL), run(y, own_fit, seeds = NULL))
    expect_equal(run(y, rfFuncs, importance = FALSE), run(y, own_fit, importance = FALSE))
  }
})

test_that("a log, which runs the resamples in small batches, changes no forest", {
  run <- function(verbose) {
    set.seed(1)
    control <- rfeControl(rfFuncs, number = 7, verbose = verbose)
    rfe(iris[1:4], iris$Species, 2, rfeControl = control, ntree = 10)$variables
  }
  expect_output(logged <- run(TRUE), "imp Resample7")
  expect_identical(logged, run(FALSE))
})

test_that("factors, odd names and a predictor called y are ranked as columns", {
  x <- with(mtcars, data.frame(y = qsec, `weight (t)` = wt, cyl = paste(cyl), check.names = FALSE))
  for (set in list(lmFuncs, caretFuncs)) {
    set.seed(1)
    arguments <- if (identical(set, caretFuncs)) list(method = "lm", trControl = once())
    control <- rfeControl(set, method = "cv", number = 3)
    profile <- do.call(rfe, c(list(x, mtcars$mpg, 1:2, rfeControl = control), arguments))
    expect_setequal(profile$variables$var, names(x))
    expect_equal(predict(profile, rev(x)), predict(profile, x[predictors(profile)]))
  }
})

test_that("selection happens inside the resamples", {
  set.seed(1)
  noise <- matrix(rnorm(60 * 40), 60)
  profile <- rfe(noise, rnorm(60), 5, rfeControl = rfeControl(lmFuncs, method = "cv"))
  expect_gt(min(profile$results$RMSE), 0.85)
  expect_length(predict(profile, noise), 60)
})

test_that("workers give the results of one process", {
  skip_if_not_installed("doParallel")
  skip_if_not_installed("ipred")
  run <- function() {
    set.seed(1)
    control <- rfeControl(treebagFuncs, number = 2, seeds = NULL)
    profile <- rfe(car_parts, mtcars$mpg, 2, nbagg = 3, rfeControl = control)
    list(profile$results, predict(profile, car_parts))
  }
  alone <- run()
  doParallel::registerDoParallel(2)
  withr::defer({
    doParallel::stopImplicitCluster()
    foreach::registerDoSEQ()
  })
  expect_identical(run(), alone)
})

test_that("the log is caret's, and a subset is taken among the columns", {
  skip_without_caret()
  call <- quote(rfe(
    mpg ~ wt + hp + qsec, mtcars,
    subset = cyl > 4, sizes = 1, rfeControl = rfeControl(lmFuncs, number = 2, verbose = TRUE)
  ))
  log <- function(run) withr::with_seed(1, capture.output(print(run)))
  expect_identical(log(eval(call)), log(do.call(in_caret, list(call))))
})

test_that("given seeds do not reset the caller's stream", {
  control <- rfeControl(lmFuncs, number = 2, seeds = list(1:2, 3:4, 5))
  draws <- replicate(2, {
    rfe(car_parts, mtcars$mpg, 2, rfeControl = control)
    runif(1)
  })
  expect_false(draws[1] == draws[2])
})

test_that("rfeIter() gives caret's ranks and predictions", {
  runs <- with_both(
    "rfeIter", car_parts[1:25, ], mtcars$mpg[1:25], car_parts[26:32, ], mtcars$mpg[26:32], 2:3,
    rfeControl(lmFuncs)
  )
  expect_equal(runs$ours$value, runs$caret$value, ignore_attr = "row.names")
})

test_that("a profile can be plotted, and refitted at another size", {
  set.seed(1)
  control <- rfeControl(lmFuncs, number = 3, returnResamp = "all")
  profile <- rfe(car_parts, mtcars$mpg, 1:3, rfeControl = control)
  smaller <- update(profile, car_parts, mtcars$mpg, 2)
  expect_equal(coef(smaller$fit), coef(lm(mtcars$mpg ~ ., car_parts[predictors(smaller)])))
  expect_identical(smaller$optsize, 2L)
  expect_equal(plot(profile, metric = "MAE")$panel.args[[1]]$y, profile$results$MAE)
  withr::local_pdf(NULL)
  for (draw in list(plot, histogram, densityplot, xyplot, stripplot)) {
    expect_silent(print(draw(profile)))
  }
  skip_if_not_installed("ggplot2")
  expect_equal(ggplot2::layer_data(ggplot2::ggplot(profile))$y, profile$results$RMSE)
})

test_that("sizes and predictors are picked by their rules", {
  profile <- data.frame(Variables = c(8, 2, 4), ROC = c(0.9, 0.8, 0.9))
  expect_identical(pickSizeBest(profile, "ROC", TRUE), 4)
  expect_identical(pickSizeTolerance(profile, "ROC", 12, TRUE), 2)
  ranks <- data.frame(Overall = c(1, 1, 3, NA, 2), var = c("b", "a", "c", "c", "d"))
  expect_identical(pickVars(ranks, 3), c("c", "d", "a"))
})

test_that("faulty settings are refused by name", {
  run <- function(functions = lmFuncs, ...) {
    rfe(car_parts, mtcars$mpg, ..., rfeControl = rfeControl(functions, number = 2))
  }
  expect_error(run(sizes = 0), "`sizes`")
  expect_error(run(lmFuncs[-4]), "`rank`")
  expect_error(run(replace(lmFuncs, "rank", c(function(...) data.frame(var = "wt")))), "`disp`")
  expect_error(run(lrFuncs), "two classes")
  spiked <- cbind(car_parts, spike = Inf)
  expect_error(rfe(spiked, mtcars$mpg, rfeControl = rfeControl(lmFuncs)), "`spike`")
  expect_error(rfeControl(method = "oob"), "`method`")
})
