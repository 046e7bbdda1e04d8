#' Friedman's test of several models over several data sets
#'
#' Ranks the models within each data set and tests whether their mean ranks differ. Nemenyi's test
#' then says which pairs do. `plot()` draws the critical-difference diagram, in which a bar joins
#' models that cannot be told apart.
#'
#' Scores that are equal but for rounding count as ties. Data sets with a missing score are left
#' out, with a warning. Ties throughout give a statistic of 0 and a p-value of 1; if all data sets
#' agree on the order, Iman and Davenport's F is infinite.
#'
#' @param scores A matrix or data frame with a row for each data set and a column for each model;
#'   one column of text may name the data sets. Or a list with, for each data set, a named list of
#'   fits on shared folds. One list of fits is ranked fold by fold, but folds are not independent
#'   and its p-values are too small: use `diff(resamples())` for one data set.
#' @param maximize Whether higher scores are better. For fits it follows from the metric.
#' @param correct Whether the statistics allow for ties, as [friedman.test()] does.
#' @param alpha The significance level of the critical difference.
#' @param metric For fits, the metric to compare. The default is the one they were tuned for.
#' @return An `htest` for the chi-square statistic, which also has:
#'   * `ranks`: the mean rank of each model, where 1 is the best.
#'   * `imanDavenport`: the less conservative F-test, itself an `htest`.
#'   * `nemenyi`: a matrix of p-values for the pairs of models, adjusted for their number.
#'   * `criticalDifference`: the least gap between mean ranks that is significant at `alpha`.
#'
#'   `plot()` returns it invisibly.
#' @references Demsar (2006). Statistical comparisons of classifiers over multiple data sets.
#'   *Journal of Machine Learning Research* 7, 1-30.
#' @examples
#' accuracy <- cbind(
#'   forest = c(0.91, 0.84, 0.77, 0.95, 0.88, 0.72, 0.81, 0.93),
#'   svm = c(0.90, 0.85, 0.74, 0.96, 0.85, 0.70, 0.80, 0.91),
#'   knn = c(0.86, 0.80, 0.75, 0.93, 0.81, 0.66, 0.74, 0.90),
#'   tree = c(0.84, 0.81, 0.70, 0.90, 0.80, 0.67, 0.72, 0.85)
#' )
#' result <- friedmanTest(accuracy)
#' result
#' plot(result)
#' @export
friedmanTest <- function(scores, maximize = TRUE, correct = TRUE, alpha = 0.05, metric = NULL) {
  name <- name_arguments(substitute(scores))
  found <- scores_by_data_set(scores, metric)
  maximize <- check_flag(if (missing(maximize)) found$maximize %||% TRUE else maximize, "maximize")
  alpha <- check_number(alpha, 1e-12, 0.999)
  values <- complete_data_sets(found$values)
  result <- native(rs_friedman(if (maximize) -values else values, check_flag(correct)))
  ranks <- setNames(result$ranks, name_models(colnames(values), ncol(values)))
  df <- (ncol(values) - 1) * c(1, nrow(values) - 1)
  # The standard deviation of one model's mean rank, as the studentised range counts it.
  unit <- sqrt(ncol(values) * (ncol(values) + 1) / (12 * nrow(values)))
  new_htest(
    "Friedman rank sum test", name, c(`Friedman chi-squared` = result$chi_square),
    pchisq(result$chi_square, df[1L], lower.tail = FALSE),
    parameter = c(df = df[1L]), ranks = ranks,
    imanDavenport = new_htest(
      "Iman-Davenport test", name, c(F = result$f),
      pf(result$f, df[1L], df[2L], lower.tail = FALSE),
      parameter = c(`num df` = df[1L], `denom df` = df[2L])
    ),
    nemenyi = nemenyi_p_values(ranks / unit),
    criticalDifference = unit * range_quantile(alpha, length(ranks)), alpha = alpha,
    class = "caretrs_friedmanTest"
  )
}

# `values`, a matrix with a column per model, and for fits also `maximize`.
scores_by_data_set <- function(scores, metric) {
  is_fit_list <- function(x) is.list(x) && length(x) && all(vapply(x, is_resampled_fit, NA))
  of_fits <- function(fits, metric) {
    scores_of_fits(setNames(fits, name_models(names(fits), length(fits))), metric)
  }
  if (is_fit_list(scores)) {
    return(of_fits(scores, metric))
  }
  if (is.list(scores) && length(scores) && all(vapply(scores, is_fit_list, NA))) {
    return(data_set_means(lapply(scores, of_fits, metric %||% main_metric(scores[[1L]][[1L]]))))
  }
  if (is.data.frame(scores)) {
    text <- vapply(scores, function(x) is.character(x) || is.factor(x), NA)
    if (sum(text) == 1L) scores <- as.data.frame(scores)[!text]
  }
  list(values = check_scores(scores, "scores"))
}

data_set_means <- function(data_sets) {
  means <- lapply(data_sets, function(found) colMeans(found$values, na.rm = TRUE))
  models <- names(means[[1L]])
  if (!all(vapply(means, function(x) identical(sort(names(x)), sort(models)), NA))) {
    abort("Every data set in `scores` must have fits with the same names.")
  }
  list(values = do.call(rbind, lapply(means, `[`, models)), maximize = data_sets[[1L]]$maximize)
}

complete_data_sets <- function(values) {
  kept <- if (is.matrix(values) && ncol(values) > 1L) complete.cases(values)
  if (sum(kept) < 2L) {
    abort("`scores` must have at least two columns (models) and two rows (data sets) without NA.")
  }
  check_size(64 * ncol(values)^2, "The pairs of the columns of `scores`")
  warn_left_out(sum(!kept), length(kept), "data sets")
  values[kept, , drop = FALSE]
}

nemenyi_p_values <- function(standardised) {
  gaps <- abs(outer(standardised, standardised, "-"))
  distinct <- unique(signif(c(gaps), 14L))
  p_values <- vapply(distinct, range_tail, 0, length(standardised))
  replace(gaps, TRUE, p_values[match(signif(gaps, 14L), distinct)])
}

# The chance that `count` standard normal values span more than `width`. ptukey() subtracts from
# one, so it loses small tails. This sums over the position of the largest value.
range_tail <- function(width, count, step = 0.05) {
  if (width == 0) {
    return(1)
  }
  top <- width / 2 + seq(-12, 12, step)
  below_top <- pnorm(top, log.p = TRUE)
  out_of_reach <- pmin(exp(pnorm(top - width, log.p = TRUE) - below_top), 1)
  any_out <- -expm1((count - 1) * log1p(-out_of_reach))
  min(1, step * count * sum(dnorm(top) * exp((count - 1) * below_top) * any_out))
}

range_quantile <- function(alpha, count) {
  uniroot(function(width) log(range_tail(width, count) / alpha), c(0, 20), tol = 1e-12)$root
}

#' @export
print.caretrs_friedmanTest <- function(x, digits = getOption("digits"), ...) {
  NextMethod()
  digits <- max(3L, digits - 3L)
  f <- x$imanDavenport
  cat(sprintf(
    "Iman-Davenport F = %s, df = %.0f and %.0f, p-value: %s\n\nmean ranks (1 is best):\n",
    format(f$statistic, digits = digits), f$parameter[1L], f$parameter[2L],
    format.pval(f$p.value, digits)
  ))
  best_first <- order(x$ranks)
  print(x$ranks[best_first], digits = digits)
  cat(sprintf(
    "\nNemenyi p-values (critical difference %s at level %s):\n",
    format(x$criticalDifference, digits = digits), format(x$alpha)
  ))
  pairs <- x$nemenyi[best_first, best_first]
  shown <- ifelse(lower.tri(pairs), vapply(pairs, format.pval, "", digits), "")
  dimnames(shown) <- dimnames(pairs)
  print(shown[-1L, -ncol(shown), drop = FALSE], quote = FALSE)
  cat("\n")
  invisible(x)
}
