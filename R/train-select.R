#' Pick a candidate from tuning results
#'
#' Rules for `trainControl(selectionFunction =)`. `x` is ordered from the simplest model to the most
#' complex. `best()` takes the best score. `oneSE()` takes the simplest model within one standard
#' error of it, and `tolerance()` the simplest within `tol` percent of it.
#'
#' @section Differences from caret:
#' Candidates without a score are skipped, and `tolerance()` measures against the absolute value of
#' the best score, so it works for scores of zero or below.
#'
#' @param x A data frame with a row for each candidate, such as the `results` of a fit.
#' @param metric The name of the column to judge by. `oneSE()` also reads `<metric>SD`.
#' @param maximize Whether larger is better.
#' @param num The number of resamples.
#' @param tol The loss of performance to accept, in percent.
#' @return A row number.
#' @examples
#' results <- data.frame(size = 1:3, RMSE = c(3.2, 3.03, 3), RMSESD = 0.9)
#' best(results, "RMSE", maximize = FALSE)
#' oneSE(results, "RMSE", num = 10, maximize = FALSE)
#' tolerance(results, "RMSE", tol = 2, maximize = FALSE)
#' @export
best <- function(x, metric, maximize) which.min(as_losses(x, metric, maximize))

#' @rdname best
#' @export
oneSE <- function(x, metric, num, maximize) {
  losses <- as_losses(x, metric, maximize)
  winner <- which.min(losses)
  error <- result_column(x, paste0(metric, "SD"))[winner] / sqrt(check_count(num))
  if (is.na(error)) winner else which(losses <= losses[winner] + error)[1L]
}

#' @rdname best
#' @export
tolerance <- function(x, metric, tol = 1.5, maximize) {
  losses <- as_losses(x, metric, maximize)
  least <- min(losses, na.rm = TRUE)
  which(losses == least | (losses - least) / abs(least) * 100 < check_number(tol, 0))[1L]
}

as_losses <- function(x, metric, maximize) {
  scores <- result_column(x, metric)
  if (all(is.na(scores))) abort("No candidate has a value of `%s`.", metric)
  if (check_flag(maximize)) -scores else scores
}

result_column <- function(x, name) {
  if (!is.character(name) || length(name) != 1L || !name %in% column_names(x)) {
    abort("The results `x` have no column for the `metric` %s.", describe(name))
  }
  column <- if (is.list(x)) .subset2(x, name) else unname(x[, name])
  if (!is.numeric(column) && !all(is.na(column))) abort("Column `%s` must be numeric.", name)
  column
}

# A `function(x, metric, maximize)`, given the number of resamples.
selection_rule <- function(rule, resamples = 1L) {
  rule <- check_function(rule, "selectionFunction")
  if (!"num" %in% names(formals(rule))) {
    return(rule)
  }
  function(x, metric, maximize) rule(x, metric, num = resamples, maximize = maximize)
}

is_loss <- function(metric) {
  abbreviations <- "^(n?rmsl?e|rmspe|msl?e|sse|rss|mae|mad|medae|s?mape|mase|rae|rse|aic|bic|mce)$"
  words <- "loss|error|deviance|brier|misclass|entropy|^coverage$"
  grepl(paste(abbreviations, words, sep = "|"), metric, ignore.case = TRUE, perl = TRUE)
}

# The `metric` to select by, and whether to `maximize` it.
choose_metric <- function(job, settings) {
  usual <- c(Classification = "Accuracy", Regression = "RMSE", MultiLabel = "HammingLoss")
  wanted <- settings$metric %||% usual[[job$data$type]]
  metric <- job$metrics[match_ignoring_case(wanted, job$metrics)]
  if (is.na(metric)) {
    refuse_foreign_metric(wanted, job)
    metric <- job$metrics[1L]
    warn("The metric \"%s\" is not in the results, so %s is used instead.", wanted, metric)
  }
  list(metric = metric, maximize = settings$maximize %||% !is_loss(metric))
}

refuse_foreign_metric <- function(metric, job) {
  regression <- job$data$type == "Regression"
  if (metric %in% if (regression) c("Accuracy", "Kappa", "ROC") else c("RMSE", "Rsquared")) {
    abort("The `metric` %s does not apply to %s.", metric, tolower(job$data$type))
  }
  if (metric == "ROC" && !job$control$classProbs) {
    abort("The `metric` ROC needs `classProbs = TRUE` and `summaryFunction = twoClassSummary`.")
  }
}

# The `results` in the order of the parameters, and the winner's row of parameters. The rule sees
# them from simplest to most complex.
select_winner <- function(job, run, goal, plan) {
  results <- (job$model$sort %||% identity)(run$results)
  # Candidates that dropped out of a race cannot win it.
  eligible <- if (".B" %in% names(results)) results[results$.B == max(results$.B), ] else results
  rule <- selection_rule(job$control$selectionFunction, max(length(plan$index), 1L))
  row <- if (nrow(eligible) > 1L) rule(eligible, goal$metric, maximize = goal$maximize) else 1L
  row <- check_count(row, max = nrow(eligible), arg = "selectionFunction()")
  parameters <- as.character(job$model$parameters$parameter)
  results <- results[do.call(order, unname(as.list(results[parameters]))), ]
  list(results = results, bestTune = eligible[row, parameters, drop = FALSE])
}
