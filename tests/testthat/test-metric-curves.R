test_that("curves, areas and thresholds are scikit-learn's", {
  for (case in comparison_cases("roc")) {
    given <- case$input
    known <- case$expected
    numbers <- function(x) as.numeric(unlist(x))
    roc <- rocCurve(given$score, given$truth, positive = 1)
    pr <- prCurve(given$score, given$truth, positive = 1)
    expect_equal(roc$threshold, numbers(known$thresholds))
    expect_equal(roc$sensitivity, known$tpr)
    expect_equal(1 - roc$specificity, known$fpr)
    expect_equal(rocAuc(given$score, given$truth, 1), known$auc)
    expect_equal(attr(pr, "auc"), known$average_precision)
    expect_equal(sum(diff(pr$recall) * pr$precision[-1]), known$average_precision)
    expect_equal(bestThreshold(roc)$threshold, numbers(known$youden_thresholds)[1])
    for (i in seq_along(known$min_cost)) {
      best <- bestThreshold(pr, setNames(given$costs_fp_fn[i, ], c("fp", "fn")))
      expect_equal(best$cost, known$min_cost[[i]]$total)
      expect_equal(best$threshold, numbers(known$min_cost[[i]]$thresholds)[1])
    }
    f_beta <- function(beta) F_meas(given$score >= given$cutoff, given$truth, 1, beta)
    expect_equal(vapply(given$beta, f_beta, 0), known$f_beta)
  }
})

test_that("the area is the Mann-Whitney statistic, with ties, at any size, never flipped", {
  set.seed(1)
  for (n in c(5, 300, 2e5)) {
    for (digits in c(0, 2, 15)) {
      truth <- c(TRUE, FALSE, runif(n - 2) < 0.3)
      score <- c(Inf, -Inf, round(rnorm(n - 2) - truth[-(1:2)], digits))
      expected <- (mean(rank(score)[truth]) - (sum(truth) + 1) / 2) / sum(!truth)
      expect_equal(rocAuc(score, truth, TRUE), expected, tolerance = 1e-12)
      expect_equal(rocAuc(score, truth), 1 - expected, tolerance = 1e-12)
    }
  }
})

test_that("tables of probabilities are read by class name", {
  set.seed(2)
  two <- scored_rows(40, 2)
  expect_equal(rocAuc(two[c("b", "a")], two$obs), rocAuc(two$a, two$obs))
  expect_equal(rocCurve(as.matrix(two[3:4]), two$obs, "b"), rocCurve(two$b, two$obs, "b"))
  expect_equal(rocAuc(two$a, factor(two$obs, c("unused", "a", "b"))), rocAuc(two$a, two$obs))
  four <- scored_rows(80, 4)
  expect_equal(rocAuc(four[6:3], four$obs), multiClassSummary(four)[["AUC"]])
  expect_equal(rocAuc(four[3:6], four$obs, "c"), rocAuc(four$c, four$obs == "c", TRUE))
  expect_error(rocAuc(four[3:5], four$obs), "class `d`")
  skip_if_not_installed("pROC")
  hand_till <- as.numeric(pROC::multiclass.roc(four$obs, four[3:6])$auc)
  expect_equal(rocAuc(four[3:6], four$obs, average = "pairs"), hand_till)
})

test_that("several models share one curve object", {
  scores <- data.frame(weight = mtcars$wt, power = mtcars$hp)
  both <- rocCurve(scores, mtcars$am)
  each <- lapply(scores, rocCurve, mtcars$am)
  expect_equal(both, do.call(rbind, each))
  expect_equal(attr(both, "auc"), rocAuc(scores, mtcars$am))
  expect_equal(bestThreshold(both)$J, unname(sapply(each, function(x) bestThreshold(x)$J)))
  expect_output(print(both), "'Positive' Class: 0\nArea under the curve: weight 0.9.*, power 0.7")
  expect_identical(class(head(both)), "data.frame")
  expect_error(rbind(both, prCurve(mtcars$wt, mtcars$am)), "one kind")
  expect_error(rbind(both, rocCurve(mtcars$wt, mtcars$am, 1)), "different positive")
})

test_that("bad scores are named", {
  expect_warning(expect_equal(rocAuc(c(2, NA, 1), spelled("abb")), 1), "1 of 3 rows")
  expect_error(rocAuc(1:2, spelled("aa")), "only `a`")
  expect_error(rocCurve(numeric(), character()), "has none")
  expect_error(rocAuc(1:3, spelled("ab")), "same length")
  expect_error(rocAuc(spelled("ab"), 1:2), "`score` must be numeric")
  expect_error(rocAuc(0:1, c(0.3, 0.6)), "`reference`.*fractional")
  expect_error(rocAuc(1:3, 1:3), "Name one as `positive`")
  expect_error(rocAuc(1:2), "`reference` is missing")
  expect_error(bestThreshold(mtcars), "`curve`")
  expect_error(bestThreshold(rocCurve(1:2, 1:2), c(1, 5)), "`costs`")
})

test_that("curves come from the winner's saved predictions", {
  fit <- saved_fit()
  saved <- fit$pred[fit$pred$k == fit$bestTune$k, ]
  expect_equal(rocCurve(fit), rocCurve(saved$versicolor, saved$obs))
  second <- prCurve(saved$virginica, saved$obs, "virginica")
  expect_equal(prCurve(fit, positive = "virginica"), second)
  expect_named(rocAuc(list(fit, other = fit)), c("knn", "other"))
  expect_equal(lift(fit)$data[-1], lift(obs ~ versicolor, saved)$data[-1])
  expect_equal(calibration(list(a = fit))$data[-1], calibration(obs ~ versicolor, saved)$data[-1])
  expect_error(rocCurve(fit, saved$obs), "`reference` must be left out")
  fit$pred <- NULL
  expect_error(rocCurve(fit), "savePredictions")
})

test_that("a fit's own positive class is the default", {
  fit <- saved_fit(trainControl("cv", 3, positive = "virginica"))
  expect_equal(rocCurve(fit), rocCurve(fit, positive = "virginica"))
  expect_equal(thresholder(fit, 0.5)$Sensitivity, thresholder(saved_fit(), 0.5)$Specificity)
})

test_that("predicting at the best threshold gives that point of the curve", {
  fit <- saved_fit()
  prob <- predict(fit, two_irises, type = "prob")
  for (positive in names(prob)) {
    best <- bestThreshold(rocCurve(prob, two_irises$Species, positive), c(fp = 3, fn = 1))
    called <- predict(fit, two_irises, threshold = best)
    expect_equal(sensitivity(called, two_irises$Species, positive), best$sensitivity)
  }
  three <- data.frame(a = c(0.3, 0.2, NA), b = c(0.6, 0.3, NA), c = c(0.1, 0.5, NA))
  expect_identical(classify_at_threshold(three, 0.3), spelled("ac?", names(three)))
  expect_identical(classify_at_threshold(three, c(b = Inf)), spelled("ac?", names(three)))
  expect_error(classify_at_threshold(three, c(z = 0.5)), "`z`")
  expect_error(classify_at_threshold(three, 80), "`threshold`")
})

test_that("thresholder() is caret's", {
  fit <- saved_fit()
  cuts <- c(0.6, 0.3, 0.4)
  expect_equal(thresholder(fit, cuts), from_caret("thresholder", fit, cuts))
  expect_equal(thresholder(fit, 0.5, FALSE, "J"), from_caret("thresholder", fit, 0.5, FALSE, "J"))
  expect_warning(thresholder(fit, 1), "`Precision`")
  expect_error(thresholder(fit, 2), "`threshold`")
  expect_error(thresholder(fit, 0.5, statistics = "AUC"), "`statistics`")
})

test_that("lift() and calibration() are caret's", {
  set.seed(3)
  rows <- cbind(scored_rows(60, 2, 1L), group = gl(2, 30))
  calls <- expression(
    lift(obs ~ a, rows), lift(obs ~ b, rows, class = "b", cuts = 5, labels = c(b = "B")),
    lift(obs ~ a | group, rows, cuts = c(0.2, 0.6)), lift(obs ~ I(a^2), rows, subset = a > 0.2),
    calibration(obs ~ b + a, rows),
    calibration(obs ~ a | group, rows, class = "b", cuts = c(0.3, 0.5))
  )
  for (call in calls) {
    ours <- eval(call)
    theirs <- in_caret(eval(call))
    expect_false(inherits(theirs, class(ours)[1]))
    expect_equal(unclass(ours), unclass(theirs))
    expect_identical(printed(ours), printed(theirs))
  }
})

test_that("lift() counts each row once, and bad input is named", {
  rows <- data.frame(obs = spelled("aab"), p = c(0.9, 0.5, 0.2), q = c(3, 1, 2))
  expect_equal(max(lift(obs ~ p + q, rows)$data$n), 3)
  expect_error(calibration(obs ~ q, rows), "`q` must hold probabilities")
  expect_error(lift(obs ~ p, rows, class = "z"), "`z`")
  expect_error(lift(obs ~ p, rows, cuts = NA), "`cuts`")
  expect_error(lift(~p, rows), "on its left")
  expect_error(lift(obs ~ 1, rows), "on its right")
  expect_error(lift(1:3), "formula")
})

test_that("thresholder() stacks a list of fits, and draws a line for each", {
  fit <- saved_fit()
  cuts <- c(0.3, 0.5, 0.7)
  both <- thresholder(list(tuned = fit, saved_fit(k = 7)), cuts)
  expect_identical(levels(both$model), c("tuned", "knn"))
  expect_equal(as.data.frame(both)[1:3, -(1:2)], thresholder(fit, cuts)[-1])
  expect_equal(plot(both, statistics = "J")$panel.args[[1]]$y, both$J)
  expect_draws(plot(both))
  every <- thresholder(list(fit), cuts, final = FALSE)
  expect_identical(levels(every$model), c("knn: k = 3", "knn: k = 5"))
  expect_error(plot(both, statistics = "AUC"), "`statistics`")
  expect_error(thresholder(list(fit, 1), cuts), "list of fits")
  skip_if_not_installed("ggplot2")
  expect_draws(ggplot2::ggplot(both))
  expect_length(ggplot2::ggplot(both, ggplot2::aes())$layers, 0)
})

test_that("a class may be named like a tuning parameter", {
  results <- function(classes, save) {
    set.seed(4)
    control <- trainControl("cv", 3, classProbs = TRUE, savePredictions = save)
    y <- factor(two_irises$Species, labels = classes)
    fit <- train(two_irises[1:2], y, "knn", tuneGrid = data.frame(k = c(1, 9)), trControl = control)
    c(rocAuc(fit), thresholder(fit, 0.4)$J, mcnemarTable(fit, fit), delongTest(fit, fit)$estimate)
  }
  for (save in c("all", "final")) {
    for (classes in list(c("j", "k"), c("k", "l"))) {
      expect_equal(results(classes, save), results(c("a", "b"), save))
    }
  }
})

test_that("classes called `obs` and `pred` keep their saved probabilities", {
  skip_if_not_installed("MASS")
  control <- trainControl("cv", 3, classProbs = TRUE, savePredictions = TRUE)
  areas <- lapply(list(c("obs", "pred"), c("u", "v")), function(classes) {
    y <- gl(2, 50, labels = classes)
    rocAuc(seeded_train(iris[51:150, 1:2], y, "lda", trControl = control))
  })
  expect_equal(areas[[1]], areas[[2]])
})
