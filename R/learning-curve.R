#' Performance against the size of the training set
#'
#' Runs [train()] on growing random shares of the data. A training score that stays well ahead of
#' the resampled one means overfitting, which more rows will help. Two poor scores that have met
#' mean underfitting, which they will not.
#'
#' With `group` in `trControl`, the test set takes whole groups. With time slices it is the last
#' rows, and each share is the latest of the others, in order.
#'
#' @section Differences from caret:
#' The `"Testing"` rows score the test set alone; caret mixes the training rows into them.
#' With a test set, a model that breaks ties at random therefore draws other samples than caret's.
#' Leave-one-out and out-of-bag resampling work, and give one `"Resampling"` row for each size.
#'
#' @param dat A data frame with the predictors and the outcome.
#' @param outcome The name of the outcome's column.
#' @param proportion The shares of the training rows to use.
#' @param test_prop The share of `dat` to set aside as a test set.
#' @param verbose Whether to print a line for each size.
#' @param ... Arguments of [train()], other than the data.
#' @param weights A case weight for each row of `dat`.
#' @return A data frame with a column for each metric, `Training_Size`, and `Data`, which is
#'   `"Resampling"` (a row for each resample), `"Training"` or `"Testing"`.
#' @examples
#' set.seed(1)
#' curve <- learning_curve_dat(
#'   quakes, "mag",
#'   proportion = c(0.03, 0.1, 0.3, 1), verbose = FALSE,
#'   method = "lm", trControl = trainControl("cv", 5)
#' )
#' xyplot(RMSE ~ Training_Size, curve, groups = Data, type = c("p", "a"), auto.key = TRUE)
#' @export
learning_curve_dat <- function(dat, outcome = NULL, proportion = (1:10) / 10, test_prop = 0,
                               verbose = TRUE, ..., weights = NULL) {
  dat <- as.data.frame(as_predictors(dat))
  outcome <- check_members(outcome, names(dat), "outcome", most = 1L)
  proportion <- check_proportions(proportion)
  verbose <- check_flag(verbose)
  settings <- train_settings(...)
  if (settings$control$method == "none") {
    abort("A learning curve needs resampling, so `method` in `trControl` cannot be \"none\".")
  }
  data <- table_data(dat[names(dat) != outcome], dat[[outcome]], weights, settings)
  settings$control <- resolve_control_rows(settings$control, data)
  settings$control$returnResamp <- "final"
  pool <- curve_training_rows(data$y, check_number(test_prop, 0, 1), settings$control)
  test <- seq_along(data$y)[-pool]
  sizes <- floor(length(pool) * proportion)
  if (sizes[1L] < 2L) abort("The smallest `proportion` leaves %.0f rows to train on.", sizes[1L])
  points <- Map(function(share, size) {
    if (verbose) cat(sprintf("Training for %s%% (n = %.0f)\n", round(100 * share, 1L), size))
    curve_point(data, settings, curve_sample(pool, size, settings$control), test)
  }, proportion, sizes)
  curve <- do.call(rbind, points)
  take_rows(curve, order(match(curve$Data, c("Resampling", "Training", "Testing"))))
}

check_proportions <- function(x) {
  if (!is.numeric(x) || !length(x) || anyNA(x) || any(x <= 0 | x > 1)) {
    abort("`proportion` must be numbers above 0 and up to 1, not %s.", describe(x))
  }
  sort(unique(x))
}

curve_training_rows <- function(y, test_share, control) {
  if (test_share == 1) abort("`test_prop` must be below 1, to leave rows to train on.")
  if (test_share == 0) {
    return(seq_along(y))
  }
  if (control$method == "timeslice") {
    step <- control$group %||% seq_along(y)
    return(which(step <= ceiling(max(step) * (1 - test_share))))
  }
  if (is.null(control$group)) {
    return(createDataPartition(y, p = 1 - test_share)[[1L]])
  }
  createHoldout(y, c(train = 1 - test_share, test = test_share), control$group)$train
}

curve_sample <- function(pool, size, control) {
  if (size == length(pool) || control$method == "timeslice") {
    return(utils::tail(pool, size))
  }
  pool[sample.int(length(pool), size)]
}

curve_point <- function(data, settings, rows, test) {
  fit <- train_on_rows(data, settings, rows)
  job <- list(data = data, control = fit$control, method = fit$method, metrics = fit$perfNames)
  # An out-of-bag estimate has the usual metrics, whatever the summary function.
  if (fit$control$method == "oob") job$control$summaryFunction <- defaultSummary
  score <- function(rows) as.data.frame(score_table(job, predict_rows(fit, job, rows), rows))
  scores <- list(
    Resampling = fit$resample %||% winner_results(fit), Training = score(rows),
    Testing = if (length(test)) score(test)
  )
  scores <- scores[lengths(scores) > 0L]
  label <- function(table, name) {
    data.frame(table[fit$perfNames], Training_Size = length(rows), Data = name, check.names = FALSE)
  }
  do.call(rbind, Map(label, scores, names(scores)))
}
