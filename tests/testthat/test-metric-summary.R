test_that("summaries of classes are caret's", {
  skip_if_not_installed("MLmetrics")
  set.seed(1)
  for (classes in c(2, 2, 3, 5)) {
    rows <- scored_rows(60, classes, digits = 1L)
    binary <- if (classes == 2) c("twoClassSummary", "prSummary")
    for (name in c("defaultSummary", "mnLogLoss", "multiClassSummary", binary)) {
      ours <- get(name)(rows, levels(rows$obs))
      theirs <- from_caret(name, rows, levels(rows$obs))
      expect_named(ours, names(theirs))
      same <- names(ours) != if (name == "prSummary") "AUC" else "prAUC"
      expect_equal(ours[same], theirs[same], tolerance = 1e-12)
    }
    without_prob <- from_caret("multiClassSummary", rows[1:2], levels(rows$obs))
    expect_equal(multiClassSummary(rows[1:2]), without_prob)
  }
})

test_that("errors of numbers are caret's", {
  set.seed(2)
  obs <- rnorm(50, 1e6)
  cases <- list(obs + rnorm(50), rep(0.1, 50), rev(obs), replace(obs, 3, Inf), 1:50)
  for (pred in cases) {
    for (name in c("postResample", "RMSE", "MAE", "R2")) {
      expect_equal(get(name)(pred, obs), from_caret(name, pred, obs))
    }
    expect_equal(R2(pred, obs, "traditional"), from_caret("R2", pred, obs, "traditional"))
  }
  models <- cbind(a = cases[[1]], b = cases[[3]])
  expect_equal(R2(models, obs), from_caret("R2", models, obs))
  expect_equal(RMSE(models, obs), from_caret("RMSE", models, obs))
  expect_equal(R2(obs * 1e200, cases[[1]]), cor(obs, cases[[1]])^2)
})

test_that("a batch equals its pieces, on any number of threads", {
  set.seed(3)
  withr::local_options(caretrs.threads = 2)
  sizes <- c(20000L, 1L, 9999L)
  pieces <- rep(seq_along(sizes), sizes)
  candidates <- list(scored_rows(30000, 2, 2L), scored_rows(30000, 2))
  candidates[[2]]$obs <- obs <- candidates[[1]]$obs
  candidates[[2]][pieces == 3, -1] <- NA
  pred <- sapply(candidates, function(rows) as.double(rows$pred))
  prob <- lapply(candidates, function(rows) as.matrix(rows[3:4]))
  by_piece <- unlist(lapply(candidates, split, pieces), recursive = FALSE, use.names = FALSE)
  for (summary in list(defaultSummary, twoClassSummary, prSummary, mnLogLoss, multiClassSummary)) {
    expect_silent(batch <- batch_summarizer(summary)(pred, prob, obs, sizes))
    expect_identical(batch, quietly(do.call(rbind, lapply(by_piece, summary))))
    expect_true(all(is.na(batch[6, ])))
  }
  expect_equal(unname(confusion_cells(pred, obs, sizes)[4, ]), c(table(by_piece[[4]][2:1])))
  expect_null(batch_summarizer(function(data, ...) 1))
})

test_that("the log loss of plain columns is that of any other layout", {
  rows <- scored_rows(40, 3)
  classes <- levels(rows$obs)
  loss <- c(logLoss = -mean(log(as.matrix(rows[classes])[cbind(1:40, rows$obs)])))
  layouts <- list(rows, rev(rows), as.list(rows), transform(rows, obs = as.character(obs)))
  for (layout in layouts) expect_equal(mnLogLoss(layout, classes), loss)
  expect_equal(mnLogLoss(rows, rev(classes)), loss)
  called_obs <- setNames(rows, replace(names(rows), names(rows) == classes[1], "obs"))
  levels(called_obs$obs)[1] <- "obs"
  expect_equal(mnLogLoss(called_obs), loss)
  rows[[classes[2]]][1] <- NA
  expect_warning(mnLogLoss(rows), "1 of 40 rows")
})

test_that("missing values never pass unremarked", {
  expect_warning(scores <- postResample(c(1, NA, 3), c(1, 100, 3)), "1 of 3 rows")
  expect_equal(scores[["RMSE"]], 0)
  expect_warning(scores <- postResample(1:3, c(1, NA, 4)), "`obs` has missing")
  expect_equal(scores, c(RMSE = NA, Rsquared = 1, MAE = NA))
  expect_warning(postResample(spelled("a?"), spelled("ab")), "1 of 2 rows")
  expect_identical(RMSE(c(1, NA), 1:2), NA_real_)
  expect_equal(R2(c(1, 2, NA, 5), c(1, 3, 4, 4), "traditional", na.rm = TRUE), 4 / 7)
  expect_true(all(is.na(postResample(numeric(), numeric()))))
})

test_that("only a single value is recycled", {
  for (metric in list(RMSE, MAE, R2, postResample)) expect_error(metric(1:2, 1:6), "same length")
  expect_equal(MAE(2, 1:3), 2 / 3)
  expect_equal(postResample("a", spelled("aab"))[["Accuracy"]], 2 / 3)
  expect_error(RMSE(spelled("ab"), 1:2), "`pred` must be numeric")
})

test_that("a label that the outcome lacks counts as wrong", {
  expect_equal(postResample(c("a", "z", "z", "b"), spelled("aabb"))[["Accuracy"]], 0.5)
})

test_that("summaries find what they need in any data frame", {
  perfect <- data.frame(obs = spelled("aabb"), pred = spelled("aabb"), a = c(1, 1, 0, 0))
  expect_equal(twoClassSummary(perfect), c(ROC = 1, Sens = 1, Spec = 1))
  expect_equal(prSummary(perfect)[["AUC"]], 1)
  set.seed(4)
  rows <- scored_rows(30, 2)
  clean <- multiClassSummary(rows)
  expect_equal(multiClassSummary(cbind(note = c(NA, 1), rows[4:1])), clean)
  expect_equal(multiClassSummary(transform(rows, obs = paste(obs), pred = paste(pred))), clean)
  for (classes in list(c("0", "1"), c("obs", "pred"))) {
    levels(rows$obs) <- levels(rows$pred) <- names(rows)[3:4] <- classes
    expect_equal(multiClassSummary(rows), clean)
  }
  expect_equal(twoClassSummary(rows, rev(classes))[["Sens"]], clean[["Specificity"]])
})

test_that("summaries name what is wrong", {
  set.seed(5)
  rows <- scored_rows(9, 3)
  expect_error(twoClassSummary(rows), "two levels.*has 3")
  expect_error(mnLogLoss(rows[1:3]), "probabilities")
  expect_error(multiClassSummary(rows, c("a", "b")), "`lev` lacks the class `c`")
  expect_error(defaultSummary(rows[-1]), "`obs`")
  expect_error(defaultSummary(1:3), "data frame")
  expect_warning(twoClassSummary(scored_rows(9, 2)[1:2]), "no column of probabilities")
})

test_that("a class that is never got right lowers the mean F1", {
  classes <- c("a", "b", "c")
  rows <- data.frame(obs = spelled("abc", classes), pred = spelled("abb", classes))
  expect_equal(multiClassSummary(rows)[["Mean_F1"]], (1 + 2 / 3 + 0) / 3)
})

test_that("regressionSummary() treats weights as repeated rows", {
  set.seed(6)
  for (n in c(2, 7, 20)) {
    rows <- data.frame(obs = rnorm(n), pred = rnorm(n), weights = c(1, 1, sample(0:3, n - 2, TRUE)))
    long <- rows[rep(seq_len(n), rows$weights), 1:2]
    error <- long$pred - long$obs
    expected <- c(
      RMSE = sqrt(mean(error^2)), MSE = mean(error^2), MAE = mean(abs(error)),
      MedAE = median(abs(error)), Rsquared = cor(long$pred, long$obs)^2,
      RsquaredTraditional = 1 - sum(error^2) / sum((long$obs - mean(long$obs))^2)
    )
    expect_equal(regressionSummary(long), expected)
    expect_equal(regressionSummary(transform(rows, weights = weights / 10)), expected)
  }
  expect_error(regressionSummary(transform(rows, weights = -1)), "`weights`")
})

test_that("multi-label metrics are scikit-learn's", {
  fields <- c(
    "hamming_loss", "ranking_loss", "one_error_pessimistic", "coverage_error", "average_precision"
  )
  for (case in comparison_cases("multilabel", "metrics")) {
    known <- c(case$expected, case$expected$sklearn_proper_rows)
    expect_digits(
      multiLabelSummary(case$input$score, case$input$truth),
      unlist(known[fields]) - (fields == "coverage_error")
    )
  }
})

test_that("multi-label columns are matched by name, and bad input is named", {
  truth <- cbind(cat = c(1, 0), dog = c(0, 1), eel = c(1, 0))
  score <- cbind(cat = c(0.9, 0.2), dog = c(0.6, 0.7), eel = c(0.4, 0.1))
  clean <- multiLabelSummary(score, truth)
  expect_equal(multiLabelSummary(as.data.frame(score[, 3:1]), truth == 1), clean)
  expect_warning(gapped <- multiLabelSummary(rbind(score, NA), rbind(truth, 1)), "1 of 3")
  expect_equal(gapped, clean)
  batch <- score_multi_label(list(rbind(NA, score), rbind(1, score)), rbind(1, truth), 1:2)
  expect_equal(batch[c(2, 4), ], rbind(clean, clean), ignore_attr = TRUE)
  expect_true(all(is.na(multiLabelSummary(score[0, ], truth[0, ]))))
  expect_error(multiLabelSummary(score, truth[, 1:2]), "dimensions")
  expect_error(multiLabelSummary(truth, score), "only 0 and 1")
})

test_that("single rates are caret's", {
  set.seed(7)
  rows <- scored_rows(40, 2)
  counts <- table(rows$pred, rows$obs)
  three <- table(scored_rows(40, 3)[2:1])
  inputs <- list(
    list(rows$pred, rows$obs), list(rows$pred, rows$obs, "b"), list(counts), list(counts, "a"),
    list(three, "b")
  )
  values <- c("posPredValue", "negPredValue")
  for (name in c("sensitivity", "specificity", "precision", "recall", "F_meas", values)) {
    for (arguments in inputs) {
      expect_equal(do.call(name, arguments), do.call(from_caret, c(name, arguments)))
    }
    expect_equal(get(name)(unclass(counts)), get(name)(paste(rows$pred), paste(rows$obs)))
  }
  for (name in values) {
    expected <- from_caret(name, counts, prevalence = 1:3 / 10)
    expect_equal(get(name)(counts, prevalence = 1:3 / 10), expected)
  }
  expect_equal(recall(three, c("a", "c")), from_caret("recall", three, c("a", "c")))
})

test_that("single rates honour the class, however it is named", {
  pred <- spelled("aaab")
  obs <- spelled("aabb")
  expect_equal(specificity(pred, obs, positive = "b"), 1)
  expect_equal(sensitivity(pred, obs, negative = "a"), 0.5)
  expect_equal(precision(table(pred, obs), positive = "b"), 1)
  expect_equal(F_meas(spelled("ab"), spelled("ba")), 0)
  expect_equal(F_meas(pred, obs, beta = Inf), recall(pred, obs))
  expect_identical(sensitivity(spelled("a?"), spelled("aa"), na.rm = FALSE), NA_real_)
  expect_error(sensitivity(pred, obs, positive = "Yes"), "`positive`.*`Yes`")
  expect_error(specificity(pred, obs, "b", positive = "b"), "contradict")
  expect_error(recall(1:3, 1:3), "Name one as `positive`")
  expect_error(F_meas(pred, obs, beta = -1), "`beta`")
})

test_that("the short ways through the metrics still check their arguments", {
  y <- gl(2, 3)
  expect_error(sensitivity(y, y, positive = character()), "`positive` must name a class")
  expect_error(RMSE(1:3, 3:1, na.rm = "yes"), "`na.rm` must be TRUE or FALSE")
  expect_error(MAE(1:3, 3:1, na.rm = "yes"), "`na.rm` must be TRUE or FALSE")
})
