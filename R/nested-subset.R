# Running train() on some rows of its data, as nestedTrain() and learning curves do.

# `control`, with everything that refers to rows counted in the rows of `data`.
resolve_control_rows <- function(control, data) {
  groups <- plan_groups(control, data$source)
  if (has_own_splits(control)) {
    control[c("index", "indexOut")] <- user_splits(control, data$source, groups)[c("train", "test")]
  }
  if (!is.null(control$indexFinal)) {
    control$indexFinal <- map_user_rows(list(control$indexFinal), data$source, "indexFinal")[[1L]]
  }
  control$group <- groups$codes
  control
}

has_own_splits <- function(control) !is.null(control$index) || !is.null(control$indexOut)

# The fit that train() gives on `rows`, which may repeat. The control comes from
# resolve_control_rows(); with `relative`, its splits count within `rows`.
train_on_rows <- function(data, settings, rows, relative = FALSE) {
  control <- settings$control
  locate <- function(set) rep(seq_along(rows), tabulate(set, NROW(data$y))[rows])
  if (has_own_splits(control) && !relative) {
    train <- lapply(control$index, locate)
    test <- lapply(control$indexOut, locate)
    usable <- lengths(train) > 0L & lengths(test) > 0L
    if (!any(usable)) abort("No resample of `index` has rows on both sides within these rows.")
    control[c("index", "indexOut")] <- list(train[usable], test[usable])
  }
  if (!is.null(control$indexFinal)) control$indexFinal <- locate(control$indexFinal)
  control$group <- control$group[rows]
  # The copies of a row in a bootstrap sample must not be tuned against each other.
  repeats <- anyDuplicated(rows) && splits_rows(control) && !has_own_splits(control)
  if (is.null(control$group) && repeats) control$group <- rows
  settings$control <- cap_folds(control)
  part <- take_data(data, rows)
  part$source <- c(data$source[c("design", "predictors")], list(
    given = length(rows), rows = seq_along(rows)
  ))
  run_training(part, settings, call = NULL)
}

# Some rows of the data may have fewer groups than there are folds. Each group is then a fold.
cap_folds <- function(control) {
  if (!is.null(control$group) && isTRUE(schemes()[[control$method]]$folds)) {
    control$number <- min(control$number, max(2L, length(unique(control$group))))
  }
  control
}

splits_rows <- function(control) !control$method %in% c("none", "oob", "apparent")

# What `fit` predicts for `rows` of the job's data, as the table that an engine returns.
predict_rows <- function(fit, job, rows) {
  inputs <- take_data(job$data, rows)
  table <- blank_table(job, length(rows), 1L)
  if (job$data$type != "MultiLabel") table$pred[] <- as.double(predict_inputs(fit, inputs, "raw"))
  if (wants_probabilities(job)) table$prob[[1L]][] <- as.matrix(predict_inputs(fit, inputs, "prob"))
  table
}

winner_results <- function(fit) {
  fit$results[candidate_keys(fit$results[names(fit$bestTune)]) == candidate_keys(fit$bestTune), ]
}
