#' Choose a threshold from a curve
#'
#' Finds the threshold with the greatest sum of sensitivity and specificity (Youden's point) or,
#' given the costs of the two kinds of error, the least total cost. Of tied thresholds it takes the
#' highest. `Inf` means that it is best to call nothing positive.
#'
#' Choose the threshold on held-out predictions, such as the curve of a fit, and measure the result
#' on other data still.
#'
#' @param curve The result of [rocCurve()] or [prCurve()].
#' @param costs The cost of one false positive and of one false negative, as `c(fp = 1, fn = 5)`.
#' @return The best row of the curve, for each model, with Youden's `J` or the total `cost`, and the
#'   `positive` class. `predict()` of a fit takes it as its `threshold`.
#' @examples
#' curve <- rocCurve(fitted(glm(am ~ wt, binomial, mtcars)), mtcars$am, positive = 1)
#' bestThreshold(curve)
#' bestThreshold(curve, costs = c(fp = 5, fn = 1))
#' @export
bestThreshold <- function(curve, costs = NULL) {
  if (!is_curve(curve)) {
    abort("`curve` must come from `rocCurve()` or `prCurve()`, not be %s.", describe(curve))
  }
  points <- as.data.frame(curve)
  if (is.null(costs)) {
    loss <- points$fp / (points$fp + points$tn) + points$fn / (points$fn + points$tp)
    points$J <- 1 - loss
  } else {
    costs <- check_costs(costs)
    loss <- points$cost <- costs[["fp"]] * points$fp + costs[["fn"]] * points$fn
  }
  # Rounding must not decide between tied thresholds.
  first_least <- function(rows) rows[which.max(loss[rows] <= min(loss[rows]) * (1 + 1e-14))]
  best <- take_rows(points, vapply(model_rows(curve), first_least, 0L, USE.NAMES = FALSE))
  best$positive <- attr(curve, "positive")
  best
}

check_costs <- function(costs) {
  if (is.list(costs)) costs <- unlist(costs)
  names(costs) <- tolower(names(costs))
  named <- is.numeric(costs) && identical(sort(names(costs)), c("fn", "fp"))
  if (!named || !all(is.finite(costs) & costs >= 0) || all(costs == 0)) {
    abort("`costs` must be two finite costs, not negative or both 0, as in `c(fp = 1, fn = 5)`.")
  }
  costs
}

# The class that `threshold` names, by default the first, where its probability is at least that;
# elsewhere the likeliest of the other classes.
classify_at_threshold <- function(prob, threshold) {
  if (is.data.frame(threshold)) threshold <- setNames(threshold$threshold, threshold$positive)
  # Inf, from bestThreshold(), calls nothing positive.
  if (!identical(unname(threshold), Inf)) check_number(threshold, 0, 1)
  classes <- colnames(prob)
  positive <- locate_positive(names(threshold), classes, "names(threshold)")
  prob <- as.matrix(prob)
  others <- seq_along(classes)[-positive]
  codes <- others[max.col(prob[, others, drop = FALSE], "first")]
  codes[which(prob[, positive] >= threshold)] <- positive
  new_factor(codes, classes)
}

#' Resampled performance at several probability thresholds
#'
#' Scores the held-out predictions of a two-class fit at each threshold, and averages over
#' resamples.
#'
#' As in caret, a row gets the first class when its probability is *above* the threshold, whereas
#' [rocCurve()] and `predict()` also include a probability equal to it. To draw the rates against
#' the threshold, for one model or several, use `plot(rocCurve(fit), plot = "threshold")`.
#'
#' @param x A [train()] fit that saved its class probabilities.
#' @param threshold Probabilities of the first class, or of the fit's `positive` class.
#' @param final Score only the winning tuning parameters? `FALSE` needs `savePredictions = "all"`.
#' @param statistics `"all"`, or some of the names in `byClass` of [confusionMatrix()],
#'   `"Accuracy"`, `"Kappa"`, `"J"` (Youden's index) and `"Dist"` (the distance to perfect
#'   sensitivity and specificity).
#' @return A data frame with the tuning parameters, `prob_threshold` and the statistics. A resample
#'   in which a statistic is undefined is left out of its mean, with a warning.
#' @examples
#' flowers <- droplevels(iris[51:150, ])
#' control <- trainControl("cv", 5, classProbs = TRUE, savePredictions = "final")
#' fit <- train(Species ~ Sepal.Length, flowers, method = "glm", trControl = control)
#' thresholder(fit, c(0.3, 0.5, 0.7), statistics = c("Sensitivity", "Specificity", "J"))
#' @export
thresholder <- function(x, threshold, final = TRUE, statistics = "all") {
  if (!inherits(x, "train")) abort("`x` must be a fit from `train()`, not %s.", describe(x))
  threshold <- sort(unique(check_probabilities(threshold)))
  known <- c(class_statistic_names(), "Accuracy", "Kappa", "J", "Dist")
  if (identical(statistics, "all")) statistics <- known
  statistics <- vapply(statistics, check_choice, "", known, "statistics", USE.NAMES = FALSE)
  saved <- saved_predictions(x, if (check_flag(final)) x$bestTune)
  check_summary_classes(saved$obs, "thresholder", exactly_two = TRUE)
  saved$obs <- relabel(saved$obs, union(x$control$positive, levels(saved$obs)))

  candidates <- unique(saved[names(x$bestTune)])
  candidates <- take_rows(candidates, do.call(order, unname(candidates)))
  scores <- lapply(seq_len(nrow(candidates)), function(row) {
    held_out <- winning_rows(saved, take_rows(candidates, row))
    score_thresholds(held_out, threshold)[, , statistics, drop = FALSE]
  })
  undefined <- Reduce(`|`, lapply(scores, apply, 3L, anyNA))
  if (any(undefined)) {
    warn("Means leave out the resamples with no value for %s.", quote_names(statistics[undefined]))
  }
  means <- do.call(rbind, lapply(scores, colMeans, na.rm = TRUE))
  rows <- rep(seq_len(nrow(candidates)), each = length(threshold))
  cbind(take_rows(candidates, rows), prob_threshold = threshold, means)
}

# An array of resamples by thresholds by statistics.
score_thresholds <- function(held_out, threshold) {
  check_size(16 * nrow(held_out) * length(threshold), "So many values of `threshold`")
  resample <- factor(held_out$Resample %||% integer(nrow(held_out)))
  held_out <- take_rows(held_out, order(resample))
  first <- probability_columns(held_out, levels(held_out$obs)[1L])[[1L]]
  rates <- score_rates(2L - outer(first, threshold, ">"), held_out$obs, tabulate(resample))
  misses <- 1 - rates[, c("Sensitivity", "Specificity"), drop = FALSE]
  rates <- cbind(rates, J = 1 - rowSums(misses), Dist = sqrt(rowSums(misses^2)))
  shape <- c(nlevels(resample), length(threshold), ncol(rates))
  array(rates, shape, list(NULL, NULL, colnames(rates)))
}
