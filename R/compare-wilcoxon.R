#' Wilcoxon's signed-rank test of two models
#'
#' Tests whether the differences between paired scores are symmetric about zero. It suits two models
#' scored on several data sets. The folds of one data set are not independent, so p-values over
#' folds, and hence for fits, are too small: use [correctedTTest()] for those.
#'
#' Unlike [wilcox.test()], the exact distribution is also available with ties and zeros, and
#' differences that are equal but for rounding count as ties. Pairs with a missing score are left
#' out, with a warning. Equal scores throughout give a p-value of 1, for any `alternative` if the
#' test is exact.
#'
#' @param a,b The paired scores of two models, or two fits on the same folds. Without `b`, `a`
#'   holds the differences.
#' @param zeroMethod Zero differences are dropped before ranking (`"wilcox"`), dropped after it
#'   (`"pratt"`), or give half their ranks to each side (`"zsplit"`).
#' @param exact Whether to use the exact distribution given the ties, or else the normal
#'   approximation. The default is exact below 50 non-zero differences. `TRUE` is refused beyond
#'   some 2,700 of them.
#' @param correct Whether the normal approximation has a continuity correction.
#' @inheritParams correctedTTest
#' @return An `htest` whose statistic is the sum of the ranks of the positive differences, `a` less
#'   `b`, and whose `estimate` is their median. `rankSums` has the sums of both sides.
#' @seealso [friedmanTest()] for more than two models.
#' @examples
#' pruned <- c(0.768, 0.591, 0.971, 0.661, 0.888, 0.931, 0.668, 0.583, 0.838, 1.000)
#' unpruned <- c(0.763, 0.599, 0.954, 0.628, 0.882, 0.936, 0.661, 0.583, 0.775, 1.000)
#' wilcoxonTest(pruned, unpruned, zeroMethod = "pratt")
#' @export
wilcoxonTest <- function(a, b = NULL, zeroMethod = c("wilcox", "pratt", "zsplit"), exact = NULL,
                         correct = TRUE, alternative = c("two.sided", "less", "greater"),
                         metric = NULL) {
  scores <- paired_scores(a, b, metric, name_arguments(substitute(a), substitute(b)))
  zeros <- check_choice(zeroMethod, c("wilcox", "pratt", "zsplit"))
  alternative <- check_choice(alternative, alternatives)
  correct <- check_flag(correct)
  if (!is.null(exact)) exact <- check_flag(exact)
  scores <- complete_pairs(scores, 1L)
  check_room(96 * length(scores$a), "Ranking `a` and `b`")
  ranks <- native(rs_signed_ranks(scores$a, scores$b, zeros, exact))
  exact <- length(ranks$tails) > 0L
  kind <- if (exact) "exact test" else paste0("test", if (correct) " with continuity correction")
  new_htest(
    paste("Wilcoxon signed rank", kind), scores$name, c(V = ranks$sums[1L]),
    sided_p_value(if (exact) ranks$tails else normal_rank_tails(ranks, correct), alternative),
    estimate = c(`median difference` = median(scores$a - scores$b)),
    null.value = c(`location shift` = 0), alternative = alternative,
    rankSums = setNames(ranks$sums, c("positive", "negative"))
  )
}

normal_rank_tails <- function(ranks, correct) {
  if (ranks$variance == 0) {
    return(c(1, 1))
  }
  excess <- ranks$sums - mean(ranks$sums)
  pnorm((excess + if (correct) 0.5 else 0) / sqrt(ranks$variance))
}
