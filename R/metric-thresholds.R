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
