# Scoring every candidate on every resample in one call.
#
# `obs` holds the held-out rows of all resamples, one after another, and `sizes` their numbers.
# `pred` has a column for each candidate, of numbers or class codes. `prob` is NULL, or a list with
# a matrix of probabilities for each candidate. Results have a row for each candidate and resample,
# resamples varying fastest. The exported summary functions are the case of one row.

# The batch form of a summary function, or NULL if it has none.
batch_summarizer <- function(summary_function) {
  known <- list(
    list(defaultSummary, score_default),
    list(twoClassSummary, score_two_class),
    list(prSummary, score_precision_recall),
    list(mnLogLoss, score_log_loss),
    list(multiClassSummary, score_multi_class)
  )
  Find(function(pair) identical(pair[[1L]], summary_function), known)[[2L]]
}

score_default <- function(pred, prob, obs, sizes) {
  if (is.factor(obs)) {
    return(score_classes("agreement", c("Accuracy", "Kappa"), pred, NULL, obs, sizes))
  }
  score_numbers(pred, obs, sizes)[, c("RMSE", "Rsquared", "MAE"), drop = FALSE]
}

score_two_class <- function(pred, prob, obs, sizes) {
  check_summary_classes(obs, "twoClassSummary", exactly_two = TRUE)
  score_classes("two_class", c("ROC", "Sens", "Spec"), pred, prob, obs, sizes)
}

score_precision_recall <- function(pred, prob, obs, sizes) {
  check_summary_classes(obs, "prSummary", exactly_two = TRUE)
  metrics <- c("AUC", "Precision", "Recall", "F")
  score_classes("precision_recall", metrics, pred, prob, obs, sizes)
}

score_log_loss <- function(pred, prob, obs, sizes) {
  check_summary_classes(obs, "mnLogLoss")
  if (is.null(prob)) {
    abort(
      "`mnLogLoss()` needs a column of probabilities for each of the classes %s. %s",
      quote_names(levels(obs)), "In `trainControl()`, set `classProbs = TRUE`."
    )
  }
  score_classes("log_loss", "logLoss", pred, prob, obs, sizes)
}

score_multi_class <- function(pred, prob, obs, sizes) {
  check_summary_classes(obs, "multiClassSummary")
  shown <- c(
    Accuracy = "Accuracy", Kappa = "Kappa", F1 = "F1", Sensitivity = "Sensitivity",
    Specificity = "Specificity", Pos_Pred_Value = "Pos Pred Value",
    Neg_Pred_Value = "Neg Pred Value", Precision = "Precision", Recall = "Recall",
    Detection_Rate = "Detection Rate", Balanced_Accuracy = "Balanced Accuracy"
  )
  rates <- score_rates(pred, obs, sizes)[, shown, drop = FALSE]
  prefix <- rep(c("", if (nlevels(obs) > 2L) "Mean_" else ""), c(2L, length(shown) - 2L))
  dimnames(rates) <- list(NULL, paste0(prefix, names(shown)))
  if (is.null(prob)) {
    return(rates)
  }
  areas <- score_classes("areas", c("AUC", "prAUC"), pred, prob, obs, sizes)
  cbind(score_log_loss(pred, prob, obs, sizes), areas, rates)
}

score_rates <- function(pred, obs, sizes) {
  metrics <- c("Accuracy", "Kappa", class_statistic_names)
  score_classes("rates", metrics, pred, NULL, obs, sizes)
}

class_statistic_names <- c(
  "Sensitivity", "Specificity", "Pos Pred Value", "Neg Pred Value", "Precision", "Recall", "F1",
  "Prevalence", "Detection Rate", "Detection Prevalence", "Balanced Accuracy"
)

check_summary_classes <- function(obs, caller, exactly_two = FALSE) {
  count <- length(attr(obs, "levels"))
  if (count < 2L || (exactly_two && count > 2L)) {
    found <- if (is.factor(obs)) sprintf("has %d: %s", count, quote_names(levels(obs)))
    abort(
      "`%s()` needs an outcome with %s levels, but this one %s.",
      caller, if (exactly_two) "two" else "two or more", found %||% "is numeric"
    )
  }
}

score_classes <- function(kernel, metrics, pred, prob, obs, sizes) {
  threads <- threads_for(length(pred), 20)
  threads <- threads_with_room(16 * max(sizes, 0), "Scoring `data`", threads = threads)
  scores <- native(rs_class_summary(kernel, as_codes(pred), prob, obs, as.integer(sizes), threads))
  dimnames(scores) <- list(NULL, metrics)
  scores
}

score_numbers <- function(pred, obs, sizes, weights = NULL) {
  threads <- threads_for(length(pred), 20)
  if (!is.double(obs)) obs <- as.double(obs)
  errors <- native(rs_regression_errors(pred, obs, as.integer(sizes), weights, threads))
  dimnames(errors) <- list(NULL, c("RMSE", "MSE", "MAE", "Rsquared", "RsquaredTraditional"))
  errors
}

as_codes <- function(pred) {
  if (is.double(pred)) storage.mode(pred) <- "integer"
  pred
}

# The confusion tables, one to a row, with the columns cell1, cell2, ... of `resampledCM`.
confusion_cells <- function(pred, obs, sizes) {
  cells <- count_confusions(as_codes(pred), obs, as.integer(sizes))
  width <- nlevels(obs)^2
  matrix(cells, ncol = width, byrow = TRUE, dimnames = list(NULL, paste0("cell", seq_len(width))))
}

count_confusions <- function(pred, obs, sizes) {
  classes <- length(attr(obs, "levels"))
  if (classes > 100L) {
    what <- sprintf("The confusion matrix of %d classes", classes)
    check_size(24 * classes^2 * NCOL(pred) * length(sizes), what)
  }
  native(rs_confusion_counts(pred, obs, sizes, classes))
}
