# What the comparisons read from a fit of train(), rfe(), sbf() or nestedTrain(), ours or caret's.

is_resampled_fit <- function(x) inherits(x, c("train", "rfe", "sbf", "caretrs_nestedTrain"))

share_folds_advice <- paste(
  "To share folds, call set.seed() with one seed just before each fit,",
  "or give all of them the same `index` in trainControl()."
)

fit_metrics <- function(fit) fit[["perfNames"]] %||% fit[["metrics"]]

# The metric that `fit` was tuned for. sbf() tunes nothing.
main_metric <- function(fit) (fit[["metric"]] %||% fit_metrics(fit))[1L]

higher_is_better <- function(fit, metric) {
  if (identical(metric, fit[["metric"]])) fit$maximize else !is_loss(metric)
}

# The winner's scores, with a row for each element of `control$index`. A failed resample has NA.
resample_scores <- function(fit, name) {
  table <- fit[["resample"]]
  if (!NROW(table)) {
    abort("`%s` has no scores for single resamples: %s", name, switch(tolower(fit$control$method),
      loocv = "LOOCV pools its predictions. Compare those with mcnemarTest() or delongTest().",
      none = ,
      oob = "it was not resampled. Choose another `method` in trainControl().",
      "fit it with `returnResamp = \"final\"`."
    ))
  }
  table <- winning_rows(table, winner_of(fit))
  labels <- names(fit$control$index)
  if (anyDuplicated(labels)) {
    abort("The resamples of `%s` have duplicated names. Give `index` unique names.", name)
  }
  take_rows(table[intersect(fit_metrics(fit), names(table))], match(labels, table$Resample))
}

# How the resamples of a fit overlap, which decides the valid test. It is read from the rows
# themselves, because a user's own `index` can be of any kind whatever `method` says.
resampling_design <- function(fit) {
  train <- native(rs_survey_rows(fit$control$index))
  test <- native(rs_survey_rows(fit$control$indexOut))
  swapped <- rep(c(2L, 1L), 5L) + rep(2L * 0:4, each = 2L)
  halved <- identical(train$fingerprint, test$fingerprint[swapped])
  forward <- all(train$last < test$first)
  list(
    scheme = if (halved) "5x2cv" else if (forward) "time" else "random",
    labels = names(fit$control$index),
    folds = c(train$fingerprint, test$fingerprint),
    ratio = sum(test$distinct) / sum(train$distinct),
    # The order in which tests want the resamples.
    order = if (forward) order(test$first) else seq_along(test$first),
    tested_rows = test$covered,
    tests_per_row = sum(test$distinct) / test$covered
  )
}

# Where each resample of `design` is in `other`: found by name, or else by its rows.
match_resamples <- function(design, other) {
  if (identical(design$labels, other$labels) || setequal(design$labels, other$labels)) {
    return(match(design$labels, other$labels))
  }
  if (identical(design$folds, other$folds)) seq_along(design$labels)
}

same_folds <- function(design, other) {
  found <- match_resamples(design, other)
  identical(design$folds, other$folds[c(found, found + length(found))])
}
