#' The 5x2cv tests of two learning algorithms
#'
#' The data are halved five times, and each half is used once to train, once to test. Dietterich's
#' t-test divides the first of the ten differences by their pooled spread, so it depends on their
#' order. Alpaydin's combined F-test uses all ten and has more power. Both find too many
#' differences between very unstable learners, for which [compare_models()] is safer.
#'
#' Equal scores throughout give a statistic of 0 and a p-value of 1. If the two differences of
#' every halving are equal, a difference gives an infinite statistic and a p-value of 0.
#'
#' @param a,b Matrices of scores with a row for each halving and two columns, or two fits with
#'   `trainControl(method = "5x2cv")` on the same folds. Without `b`, `a` holds the differences.
#' @inheritParams correctedTTest
#' @return An `htest` with the mean of `a` less `b` as its `estimate`. The `conf.int` of the F-test
#'   holds the shifts that it would not reject, and is `NA` if it rejects them all.
#' @references Dietterich (1998). Approximate statistical tests for comparing supervised
#'   classification learning algorithms. *Neural Computation* 10, 1895-1923.
#'
#'   Alpaydin (1999). Combined 5x2 cv F test for comparing supervised classification learning
#'   algorithms. *Neural Computation* 11, 1885-1892.
#' @examples
#' logistic <- cbind(c(71, 74, 72, 72, 72), c(73, 69, 74, 72, 72)) / 75
#' stump <- cbind(c(47, 48, 47, 48, 48), c(47, 49, 41, 47, 46)) / 75
#' tTest5x2cv(logistic, stump)
#' fTest5x2cv(logistic, stump)
#' @export
tTest5x2cv <- function(a, b = NULL, metric = NULL) {
  scores <- halving_scores(a, b, metric, name_arguments(substitute(a), substitute(b)))
  found <- native(rs_five_by_two(scores$a, scores$b))
  five_by_two_htest(
    "5x2cv paired t-test", scores, found, c(t = found$t), 2 * pt(-abs(found$t), 5),
    parameter = c(df = 5)
  )
}

#' @rdname tTest5x2cv
#' @export
fTest5x2cv <- function(a, b = NULL, metric = NULL, conf.level = 0.95) {
  scores <- halving_scores(a, b, metric, name_arguments(substitute(a), substitute(b)))
  level <- check_number(conf.level, 0, 1)
  found <- native(rs_five_by_two(scores$a, scores$b))
  room <- if (found$within > 0) qf(level, 10, 5) - found$f + (found$mean / found$within)^2 else 0
  reach <- if (room >= 0) found$within * sqrt(room) else NA
  five_by_two_htest(
    "5x2cv combined F-test", scores, found, c(F = found$f), pf(found$f, 10, 5, lower.tail = FALSE),
    parameter = c(`num df` = 10, `denom df` = 5),
    conf.int = structure(found$mean + c(-reach, reach), conf.level = level)
  )
}

five_by_two_htest <- function(method, scores, found, ...) {
  new_htest(
    method, scores$name, ...,
    estimate = c(`mean difference` = found$mean), null.value = c(`mean difference` = 0),
    alternative = "two.sided"
  )
}

# As paired_scores(), with the two scores of each halving next to each other.
halving_scores <- function(a, b, metric, name) {
  scores <- paired_scores(a, b, metric, name)
  if (is.null(scores$design)) {
    if (!identical(dim(scores$a), c(5L, 2L)) || !identical(dim(scores$b), c(5L, 2L))) {
      abort("`a` and `b` must be 5 x 2 matrices, with a row for each halving.")
    }
    scores[c("a", "b")] <- lapply(scores[c("a", "b")], t)
  } else if (scores$design$scheme != "5x2cv") {
    abort("The fits must come from `trainControl(method = \"5x2cv\")`. Try compare_models().")
  }
  complete_pairs(scores, 10L)
}
