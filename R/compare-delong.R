#' DeLong's test of two areas under the ROC curve
#'
#' Tests whether two models rank the rows of one test set equally well. A higher score must mean
#' the `positive` class: the direction is never flipped.
#'
#' Fits are compared on `newdata`, or else on their saved held-out probabilities, as in
#' [mcnemarTest()]. Rows with a missing value are left out, with a warning. Scores that rank all
#' rows alike give a statistic of 0 and a p-value of 1; a difference without any variance gives an
#' infinite statistic and a p-value of 0.
#'
#' @param a,b Each model's scores for the `positive` class, its table of class probabilities, or
#'   its fit from [train()].
#' @param reference The true classes, of which there must be two. A list of two such vectors
#'   compares `a` and `b` on separate test sets, with Welch's degrees of freedom.
#' @param positive The class that high scores stand for. The default is that of a fit's
#'   [trainControl()], or else the first level.
#' @inheritParams mcnemarTest
#' @inheritParams correctedTTest
#' @return An `htest` with the two areas as its `estimate`, and `conf.int` for the area of `a` less
#'   that of `b`. It also has `positive`, the areas' `covariance` matrix, and `intervals`, a matrix
#'   with the confidence limits of each area in a row.
#' @references DeLong, DeLong and Clarke-Pearson (1988). Comparing the areas under two or more
#'   correlated receiver operating characteristic curves. *Biometrics* 44, 837-845.
#' @examples
#' flowers <- droplevels(iris[51:150, ])
#' delongTest(flowers$Petal.Width, flowers$Sepal.Length, flowers$Species, positive = "virginica")
#' @export
delongTest <- function(a, b, reference = NULL, positive = NULL, newdata = NULL,
                       alternative = c("two.sided", "less", "greater"), conf.level = 0.95) {
  name <- name_arguments(substitute(a), substitute(b))
  alternative <- check_choice(alternative, alternatives)
  level <- check_number(conf.level, 0, 1)
  scores <- list(a = a, b = b)
  if (is_resampled_fit(a) || is_resampled_fit(b)) {
    found <- predictions_of_fits(scores, reference, newdata, "prob")
    scores <- found$predictions
    reference <- found$reference
    positive <- positive %||% a$control$positive
  }
  separate <- is.list(reference) && !is.data.frame(reference) && length(reference) == 2L
  areas <- (if (separate) separate_areas else paired_areas)(scores, reference, positive)
  gap <- areas$area[1L] - areas$area[2L]
  statistic <- if (gap == 0) 0 else gap / sqrt(areas$spread)
  new_htest(
    sprintf("DeLong's test for two %s ROC curves", if (separate) "independent" else "correlated"),
    sprintf("%s, with positive class '%s'", name, areas$positive),
    setNames(statistic, if (separate) "D" else "Z"),
    sided_p_value(pt(c(statistic, -statistic), areas$df), alternative),
    parameter = if (separate) c(df = areas$df),
    conf.int = t_interval(gap, sqrt(areas$spread), areas$df, level, alternative),
    estimate = setNames(areas$area, c("AUC of a", "AUC of b")),
    null.value = c(`difference in AUC` = 0), stderr = sqrt(areas$spread), alternative = alternative,
    positive = areas$positive, covariance = areas$covariance,
    intervals = area_intervals(areas, level)
  )
}

paired_areas <- function(scores, reference, positive) {
  reference <- as_labels(reference, "reference")
  if (nlevels(reference) > 2L) reference <- droplevels(reference)
  if (nlevels(reference) != 2L) {
    abort("`reference` must have two classes, not %d.", nlevels(reference))
  }
  code <- locate_positive(positive, levels(reference))
  positive <- levels(reference)[code]
  scores <- Map(scores_for_class, scores, positive, names(scores))
  Map(check_same_length, scores, list(reference), lapply(names(scores), c, "reference"))
  is_positive <- unclass(reference) == code
  if (anyNA(is_positive) || anyNA(scores, recursive = TRUE)) {
    kept <- complete.cases(is_positive, new_frame(scores))
    warn_left_out(sum(!kept), length(kept))
    scores <- lapply(scores, `[`, kept)
    is_positive <- is_positive[kept]
  }
  rows <- length(is_positive)
  threads <- threads_with_room(0, "Ranking the scores", 48 * rows, threads_for(rows, 50))
  areas <- native(rs_delong(scores, is_positive, threads))
  models <- names(scores)
  areas$covariance <- matrix(areas$covariance, length(models), dimnames = list(models, models))
  c(areas, positive = positive, rows = length(is_positive), df = Inf)
}

separate_areas <- function(scores, references, positive) {
  a <- paired_areas(scores["a"], references[[1L]], positive)
  b <- paired_areas(scores["b"], references[[2L]], a$positive)
  variance <- c(a = a$covariance, b = b$covariance)
  df <- sum(variance)^2 / sum(variance^2 / (c(a$rows, b$rows) - 1))
  list(
    area = c(a$area, b$area), covariance = diag(2L) * outer(variance, c(a = 1, b = 1)),
    spread = sum(variance), positive = a$positive, df = if (is.nan(df)) Inf else df
  )
}

scores_for_class <- function(x, class, arg) {
  if (length(dim(x)) == 2L) {
    x <- as.data.frame(x)
    x <- x[[if (ncol(x) == 1L) 1L else locate_columns(x, class, arg)]]
  }
  as_numbers(if (is.ordered(x)) as.integer(x) else x, arg)
}

area_intervals <- function(areas, level) {
  reach <- sqrt(diag(areas$covariance)) * qnorm((1 + level) / 2)
  cbind(lower = pmax(areas$area - reach, 0), upper = pmin(areas$area + reach, 1))
}
