three_fits <- function(control = trainControl("repeatedcv", 4, 3), ...) {
  lapply(c(wt = mpg ~ wt, `wt & hp` = mpg ~ wt + hp, all = mpg ~ .), cars_fit, control, ...)
}

test_that("resamples() and its methods give caret's results and text, on either package's fits", {
  by_caret <- function(...) in_caret(train(...))
  theirs <- three_fits(in_caret(trainControl("repeatedcv", 4, 3)), fitter = by_caret)
  expect_identical(class(theirs$wt)[1], "train")
  mixed <- replace(three_fits(), 1, theirs[1])
  expected <- in_caret(resamples(theirs))
  for (fits in list(theirs, mixed)) {
    ours <- resamples(fits)
    fields <- c("values", "models", "metrics", "methods")
    expect_equal(ours[fields], expected[fields])
    expect_identical(dimnames(ours$timings), dimnames(expected$timings))
  }
  expected$call <- ours$call
  views <- c(
    identity, summary, as.matrix, prcomp, \(x) as.data.frame(x, metric = "RMSE"),
    \(x) sort(x, TRUE, "Rsquared", median), \(x) diff(x, test = t.test),
    \(x) summary(diff(x, test = t.test)), \(x) summary(diff(x, test = t.test, adjustment = "none")),
    \(x) diff(x, c("all", "wt"), "MAE", t.test, adjustment = "holm", mu = 1)$statistics
  )
  ours$values <- expected$values
  for (view in views) {
    texts <- lapply(list(ours, expected), \(x) printed(view(x)))
    expect_identical(texts[[1]], texts[[2]])
  }
  differences <- lapply(list(ours, expected), \(x) unclass(diff(x, test = t.test)))
  expect_equal(differences[[1]], differences[[2]])
  expect_equal(modelCor(ours), in_caret(modelCor(expected)))
  expect_equal(cluster(ours)$height, in_caret(cluster(expected))$height)
  expect_equal(
    compare_models(mixed$wt, mixed$all, test = t.test),
    in_caret(compare_models(theirs$wt, theirs$all))
  )
})

test_that("the default test suits the scheme, keeps the estimates, and is printed", {
  groups <- rep(1:8, 4)
  schemes <- list(
    list(trainControl("cv", 4), "Corrected resampled t-test", 1 / 3),
    list(trainControl("LOGO", group = groups), "Corrected resampled t-test", 1 / 7),
    list(trainControl("5x2cv"), "for 5x2cv", 1),
    list(trainControl("repeatedcv", 4, 2), "for reused rows", 1 / 3),
    list(trainControl("timeslice", initialWindow = 20, horizon = 4), "for time series", 1 / 5)
  )
  for (scheme in schemes) {
    scores <- resamples(three_fits(scheme[[1]]))
    differences <- diff(scores, metric = "RMSE")
    expect_match(printed(differences), scheme[[2]], all = FALSE)
    expect_match(printed(summary(differences)), scheme[[2]], all = FALSE)
    test <- differences$statistics$RMSE$wt.diff.all
    expect_equal(test$ratio, scheme[[3]])
    expect_equal(unname(test$estimate), mean(differences$difs$RMSE[, "wt.diff.all"]))
    expect_equal(attr(test$conf.int, "conf.level"), 1 - 0.05 / 3)
  }
})

test_that("the default is the corrected t for one set of folds, and repeats earn no credit", {
  once <- three_fits(trainControl("cv", 4))
  expect_equal(compare_models(once$wt, once$all)$p.value, correctedTTest(once$wt, once$all)$p.value)
  thrice <- three_fits()
  differences <- diff(resamples(thrice))$difs$RMSE[, "wt.diff.all"]
  expect_equal(compare_models(thrice$wt, thrice$all)$stderr, sd(differences) * sqrt(1 / 4 + 1 / 3))
})

test_that("bootstraps count distinct training rows, and arguments reach the default test", {
  fits <- three_fits(trainControl("boot", 10))
  distinct <- sum(lengths(lapply(fits$wt$control$index, unique)))
  expect_equal(compare_models(fits$wt, fits$all)$ratio, (320 - distinct) / distinct)
  plain <- compare_models(fits$wt, fits$all)
  at_limit <- compare_models(fits$wt, fits$all, mu = plain$conf.int[1], alternative = "greater")
  expect_equal(at_limit$p.value, 0.025)
  expect_equal(at_limit$estimate, plain$estimate)
  ranks <- diff(resamples(fits), metric = "MAE", test = wilcox.test)
  expect_identical(summary(ranks)$table$MAE[1, 3], summary(diff(resamples(fits)))$table$MAE[1, 3])
})

test_that("equally good models are seldom called different, though a plain t-test often does", {
  set.seed(1)
  p_values <- vapply(sample.int(1e6, 60), function(seed) {
    set.seed(seed)
    data <- data.frame(a = rnorm(60), b = rnorm(60))
    data$y <- data$a + data$b + rnorm(60)
    fits <- lapply(c(y ~ a, y ~ b), function(formula) {
      set.seed(seed + 1)
      train(formula, data, method = "lm")
    })
    scores <- resamples(fits)
    p_value <- function(...) diff(scores, metric = "RMSE", ...)$statistics[[1]][[1]]$p.value
    c(p_value(), p_value(test = t.test))
  }, numeric(2))
  expect_lt(mean(p_values[1, ] < 0.05), 0.15)
  expect_gt(mean(p_values[2, ] < 0.05), 0.4)
})

test_that("fits on different folds are summarised, but diff() warns", {
  scores <- resamples(lapply(c(a = 1, b = 2, c = 1), \(seed) cars_fit(mpg ~ wt, seed = seed)))
  expect_silent(summary(scores))
  expect_warning(diff(scores), "folds differ")
  expect_silent(diff(scores, models = c("a", "c")))
})

test_that("resamples are paired by name or by rows, or refused", {
  folds <- cars_fit(mpg ~ wt)
  boots <- cars_fit(mpg ~ wt, trainControl("boot", 5))
  expect_error(resamples(list(folds, boots)), "different resamples")
  for (index in list(unname(folds$control$index), rev(folds$control$index))) {
    again <- cars_fit(mpg ~ wt, trainControl(index = index))
    expect_equal(compare_models(again, folds)$p.value, 1)
  }
  twice <- cars_fit(mpg ~ wt, trainControl("cv", index = rep(folds$control$index[1:3], 2)))
  scores <- resamples(list(a = twice, a = twice))
  expect_identical(dim(as.matrix(scores)), c(6L, 2L))
  expect_identical(scores$models, c("a", "a.1"))
})

test_that("only the winner's scores are used, and missing ones are skipped", {
  tuned <- function(kept) {
    set.seed(1)
    train(mpg ~ wt, mtcars, method = "knn", trControl = trainControl("cv", 4, returnResamp = kept))
  }
  scores <- resamples(list(final = tuned("final"), all = tuned("all")))
  expect_identical(as.matrix(scores)[, "all"], as.matrix(scores)[, "final"])
  expect_error(resamples(list(tuned("none"), tuned("all"))), "returnResamp")

  fits <- three_fits()
  fits$wt$resample <- transform(fits$wt$resample[-1, ], Rsquared = NA_real_)
  scores <- resamples(fits)
  expect_equal(summary(scores)$statistics$RMSE[, "NA's"], c(wt = 1, `wt & hp` = 0, all = 0))
  expect_setequal(sort(scores), names(fits))
  tests <- diff(scores)$statistics
  expect_equal(tests$RMSE$wt.diff.all$parameter, c(df = 10))
  expect_identical(tests$Rsquared$wt.diff.all$p.value, NA_real_)
  expect_draws(dotplot(scores))
})

test_that("bad arguments are named", {
  fits <- three_fits()
  expect_error(resamples(fits$wt), "list of at least two")
  expect_error(resamples(list(a = fits$wt, b = lm(mpg ~ wt, mtcars))), "`b` must be a fit")
  expect_error(resamples(fits, "one"), "`modelNames`")
  expect_error(resamples(list(fits$wt, flower_fit(Species ~ Petal.Width))), "in common")
  expect_error(summary(resamples(fits), metric = "ROC"), "ROC")
  expect_error(diff(resamples(fits), models = "wt"), "at least 2")
  expect_error(modelCor(fits), "resamples()", fixed = TRUE)
})

test_that("every plot draws, and shows the numbers that it should", {
  scores <- resamples(three_fits(trainControl("cv", 5, timingSamps = 5)))
  differences <- diff(scores)
  for (draw in c(bwplot, densityplot, dotplot)) {
    expect_draws(draw(scores, scales = list(x = list(relation = "same")), xlab = "mine"))
    expect_draws(draw(differences, metric = "RMSE"))
  }
  for (what in c("scatter", "BlandAltman", "tTime", "mTime", "pTime")) {
    expect_draws(xyplot(scores, what = what))
  }
  for (what in c("models", "metrics")) expect_draws(splom(scores, variables = what))
  for (what in c("pvalues", "differences")) expect_draws(levelplot(differences, what = what))
  for (what in c("scree", "cumulative", "loadings", "components")) {
    expect_draws(plot(prcomp(scores), what))
  }
  expect_draws(parallelplot(scores))

  expect_equal(xyplot(scores)$panel.args[[1]]$y, as.matrix(scores)[, "wt"])
  limits <- vapply(differences$statistics$MAE, function(test) test$conf.int[1], 0)
  expect_equal(dotplot(differences)$panel.args.common$lower, unname(limits))
  skip_if_not_installed("ggplot2")
  plot <- ggplot2::ggplot(scores, metric = "RMSE", conf.level = 0.9)
  expect_draws(plot)
  expected <- t.test(scores$values$`all~RMSE`, conf.level = 0.9)$conf.int
  expect_equal(unlist(plot$data["all~RMSE", 1:2]), expected, ignore_attr = TRUE)
})

test_that("rfe() and sbf() results line up with fits, as they do in caret", {
  select <- function() {
    set.seed(1)
    index <- createFolds(mtcars$mpg, 4, returnTrain = TRUE)
    x <- mtcars[c("wt", "hp", "qsec", "drat")]
    resamples(list(
      rfe = rfe(x, mtcars$mpg, 1:3, rfeControl = rfeControl(lmFuncs, method = "cv", index = index)),
      sbf = sbf(x, mtcars$mpg, sbfControl = sbfControl(lmSBF, method = "cv", index = index)),
      lm = train(x["wt"], mtcars$mpg, method = "lm", trControl = trainControl("cv", index = index))
    ))
  }
  ours <- select()
  expect_equal(expect_silent(diff(ours))$statistics$RMSE$rfe.diff.lm$ratio, 1 / 3)
  expect_equal(ours$values, quietly(in_caret(eval(body(select))))$values)
})
