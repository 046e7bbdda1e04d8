#' Summarise multi-label predictions
#'
#' Scores predictions for rows that can each have several labels.
#'
#' The Hamming loss is the share of wrong cells at `threshold`. The other four metrics rank the
#' labels of each row from the highest score, and are means over rows:
#'
#' * `RankingLoss`: the share of pairs of a relevant and an irrelevant label in which the relevant
#'   one does not score higher.
#' * `OneError`: whether the top label is irrelevant.
#' * `Coverage`: the worst rank of a relevant label, minus one.
#' * `AveragePrecision`: for each relevant label, the share of relevant ones among the labels ranked
#'   as high or higher.
#'
#' Tied labels all take the worst of their ranks, so the order of the columns does not matter. A row
#' in which no label or every label is relevant has nothing to rank, and counts for the Hamming loss
#' only. Rows with missing values are left out with a warning.
#'
#' @param score A matrix or data frame of scores, with a column for each label.
#' @param reference The true labels in the same shape, as 0 and 1 or as logicals. If both have
#'   column names, the columns are matched by name.
#' @param threshold A label is predicted when its score is at least this.
#' @return A named vector: `HammingLoss`, `RankingLoss`, `OneError`, `Coverage` and
#'   `AveragePrecision`. Higher is better for the last, and lower for the rest.
#' @examples
#' truth <- rbind(c(1, 0, 1), c(0, 1, 0))
#' score <- rbind(c(0.9, 0.6, 0.4), c(0.2, 0.7, 0.1))
#' multiLabelSummary(score, truth)
#' @export
multiLabelSummary <- function(score, reference, threshold = 0.5) {
  threshold <- check_number(threshold)
  score <- as_label_matrix(score, "score")
  reference <- as_label_matrix(reference, "reference")
  if (!identical(dim(score), dim(reference))) {
    abort(
      "`score` and `reference` must have the same dimensions, not %s and %s.",
      paste(dim(score), collapse = " x "), paste(dim(reference), collapse = " x ")
    )
  }
  if (any(reference != 0 & reference != 1, na.rm = TRUE)) {
    abort("`reference` must hold only 0 and 1, or logicals.")
  }
  score <- order_label_columns(score, colnames(reference))
  if (anyNA(score) || anyNA(reference)) {
    warn_left_out(sum(!complete.cases(score, reference)), nrow(score))
  }
  score_multi_label(list(score), reference, nrow(score), threshold)[1L, ]
}

# The batch form, as in metric-batch.R. `obs` is a 0/1 matrix.
score_multi_label <- function(prob, obs, sizes, threshold = 0.5) {
  threads <- threads_for(length(obs), 20 * length(prob))
  obs <- as_label_matrix(obs, "y")
  measures <- native(rs_multilabel(prob, obs, as.integer(sizes), threshold, threads))
  colnames(measures) <- c("HammingLoss", "RankingLoss", "OneError", "Coverage", "AveragePrecision")
  measures
}

as_label_matrix <- function(x, arg) {
  if (is.data.frame(x) || inherits(x, "Matrix")) x <- as.matrix(as_predictors(x, arg))
  if (!is.matrix(x) || !(is.numeric(x) || is.logical(x))) {
    abort("`%s` must be a numeric matrix with a column for each label, not %s.", arg, describe(x))
  }
  if (!is.double(x)) storage.mode(x) <- "double"
  x
}

# Names that have nothing in common, such as "V1" beside "cats", say nothing about the order.
order_label_columns <- function(score, labels) {
  if (identical(colnames(score), labels) || !any(tolower(labels) %in% tolower(colnames(score)))) {
    return(score)
  }
  score[, locate_columns(score, labels, "score"), drop = FALSE]
}
