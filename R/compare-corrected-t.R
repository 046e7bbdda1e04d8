#' The corrected resampled t-test, and its Bayesian form
#'
#' Resamples share training rows, so their scores vary less than independent ones would, and a plain
#' t-test finds differences that are not there. Nadeau and Bengio replace the factor `1 / J` in the
#' variance of the mean of `J` differences with `1 / J + ratio`. `bayesianTTest()` reads the same
#' t distribution as a posterior, which can also show that two models are practically equivalent.
#'
#' When resamples reuse test rows, the correction is too mild for unstable learners.
#' [compare_models()] has a stricter default.
#'
#' For fits on time slices, the part `1 / J` uses a long-run variance, because the errors of
#' neighbouring slices are correlated. It is estimated from the slowest cosine waves in the series
#' of differences, and their number is the degrees of freedom.
#'
#' Pairs with a missing score are left out, with a warning. Scores that differ only by rounding
#' count as equal. Equal scores throughout give a statistic of 0 and a two-sided p-value of 1. A
#' constant difference gives an infinite statistic, a p-value of 0, and a posterior at one point.
#'
#' @param a,b The scores of two models on the same resamples, or two fits from [train()],
#'   [nestedTrain()], `rfe()` or `sbf()` on the same folds. Without `b`, `a` holds the differences.
#' @param ratio Test rows over distinct training rows: `1 / (k - 1)` for `k`-fold cross-validation,
#'   repeated or not. It is read from fits.
#' @param metric For fits, the metric to compare. The default is the one that `a` was tuned for.
#' @param alternative The alternative hypothesis about `a` less `b`.
#' @param conf.level The level of the interval.
#' @param rope The region of practical equivalence: differences up to this size, in the units of
#'   the scores, do not matter.
#' @param maximize Whether higher scores are better. For fits it follows from the metric.
#' @return An `htest` for the mean of `a` less `b`. That of `bayesianTTest()` also has
#'   `probabilities`: that `a` is better, that the difference is within the `rope`, and that `b` is
#'   better. `plot()` draws its posterior and returns it invisibly.
#' @references Nadeau and Bengio (2003). Inference for the generalization error. *Machine Learning*
#'   52, 239-281.
#'
#'   Corani and Benavoli (2015). A Bayesian approach for comparing cross-validated algorithms on
#'   multiple data sets. *Machine Learning* 100, 285-304.
#'
#'   Lazarus, Lewis, Stock and Watson (2018). HAR inference: recommendations for practice. *Journal
#'   of Business and Economic Statistics* 36, 541-559.
#' @examples
#' a <- c(0.76, 0.70, 0.74, 0.73, 0.66, 0.73, 0.70, 0.75, 0.68, 0.79)
#' b <- c(0.73, 0.67, 0.72, 0.71, 0.69, 0.72, 0.68, 0.74, 0.65, 0.75)
#' correctedTTest(a, b, ratio = 1 / 9)
#'
#' posterior <- bayesianTTest(a, b, ratio = 1 / 9, rope = 0.01)
#' posterior$probabilities
#' plot(posterior)
#' @export
correctedTTest <- function(a, b = NULL, ratio = NULL, metric = NULL,
                           alternative = c("two.sided", "less", "greater"), conf.level = 0.95) {
  scores <- paired_scores(a, b, metric, name_arguments(substitute(a), substitute(b)))
  alternative <- check_choice(alternative, alternatives)
  corrected_t(complete_pairs(scores, 2L), ratio, alternative, check_number(conf.level, 0, 1))
}

corrected_t <- function(scores, ratio, alternative, level) {
  ratio <- ratio %||% scores$design$ratio %||%
    abort("`ratio` must be given: test rows / training rows, or 1 / (k - 1) for k folds.")
  ratio <- check_number(ratio, 0, 1e9)
  cosines <- if (identical(scores$design$scheme, "time")) cosine_count(scores)
  check_room(32 * length(scores$a), "Comparing `a` and `b`")
  found <- native(rs_corrected_t(scores$a, scores$b, ratio, cosines))
  t_htest(
    paste0("Corrected resampled t-test", if (!is.null(cosines)) " for time series"), scores$name,
    found$t, cosines %||% (length(scores$a) - 1), found$mean, found$error, alternative, level,
    ratio = ratio
  )
}

# The rule of Lazarus and others for the rows tested, within what the slices can resolve: slices
# that overlap smooth away the faster waves.
cosine_count <- function(scores) {
  design <- scores$design
  resolved <- (length(scores$a) - 1) / (2 * design$tests_per_row - 1)
  max(1L, as.integer(min(0.4 * design$tested_rows^(2 / 3), resolved)))
}

#' @rdname correctedTTest
#' @export
bayesianTTest <- function(a, b = NULL, ratio = NULL, rope = 0.01, metric = NULL, maximize = NULL,
                          conf.level = 0.95) {
  scores <- paired_scores(a, b, metric, name_arguments(substitute(a), substitute(b)))
  rope <- check_number(rope, 0, .Machine$double.xmax)
  maximize <- check_flag(maximize %||% scores$maximize %||% TRUE, "maximize")
  level <- check_number(conf.level, 0, 1)
  test <- corrected_t(complete_pairs(scores, 2L), ratio, "two.sided", level)
  advantage <- unname(if (maximize) test$estimate else -test$estimate)
  test$method <- "Bayesian correlated t-test"
  test$probabilities <- rope_probabilities(advantage, test$stderr, test$parameter[[1L]], rope)
  test[c("rope", "maximize")] <- list(rope, maximize)
  structure(test, class = c("caretrs_bayesianTTest", class(test)))
}

rope_probabilities <- function(advantage, error, df, rope) {
  if (error == 0) {
    # A point mass on the edge of the region is inside it, however the subtraction rounded.
    outside <- abs(advantage) > rope * (1 + 1e-10)
    return(c(a = outside && advantage > 0, rope = !outside, b = outside && advantage < 0) + 0)
  }
  # Lower tails throughout keep small probabilities accurate.
  c(
    a = pt((advantage - rope) / error, df),
    rope = diff(pt((c(-rope, rope) - abs(advantage)) / error, df)),
    b = pt((-advantage - rope) / error, df)
  )
}

rope_labels <- c(a = "a is better", rope = "practically equivalent", b = "b is better")

#' @export
print.caretrs_bayesianTTest <- function(x, digits = getOption("digits"), ...) {
  NextMethod()
  cat(sprintf("posterior probabilities, where differences up to %s do not matter:\n", x$rope))
  print(setNames(x$probabilities, rope_labels), digits = max(3L, digits - 3L))
  cat("\n")
  invisible(x)
}

#' @rdname correctedTTest
#' @param x The result of `bayesianTTest()`.
#' @param xlab,ylab,... Passed to [plot()].
#' @export
plot.caretrs_bayesianTTest <- function(x, xlab = "Mean difference (a - b)",
                                       ylab = "Posterior density", ...) {
  centre <- x$estimate[[1L]]
  df <- x$parameter[[1L]]
  reach <- x$stderr * min(qt(0.999, df), 8)
  at <- sort(c(seq(centre - reach, centre + reach, length.out = 400L), -x$rope, x$rope))
  height <- if (reach > 0) dt((at - centre) / x$stderr, df) / x$stderr else 0 * at
  peak <- if (reach > 0) max(height) else 1
  plot(range(at), c(0, 1.3 * peak), type = "n", xlab = xlab, ylab = ylab, ...)
  regions <- list(a = at >= x$rope, rope = abs(at) <= x$rope, b = at <= -x$rope)
  if (!x$maximize) regions <- rev(regions)
  fill <- c("#56B4E9", "grey80", "#E69F00")
  for (i in seq_along(regions)) {
    edge <- at[regions[[i]]]
    outline <- c(0, height[regions[[i]]], 0)
    graphics::polygon(c(min(edge), edge, max(edge)), outline, col = fill[i], border = NA)
  }
  graphics::lines(at, height)
  if (reach == 0) graphics::arrows(centre, 0, centre, 1, length = 0.1, lwd = 2)
  graphics::abline(v = c(-x$rope, x$rope), lty = 2L, col = "grey40")
  key <- sprintf("%s: %.3f", rope_labels, x$probabilities)
  graphics::legend("topright", key, fill = fill, bg = "white", cex = 0.85)
  invisible(x)
}
