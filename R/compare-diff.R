#' Test the differences between resampled models
#'
#' `diff()` tests every pair of the models in a [resamples()] object, on every metric.
#' `compare_models()` does so for two fits and one metric.
#'
#' @section Differences from caret:
#' caret's default is a plain t-test, which takes overlapping resamples for independent ones and so
#' often finds a difference between equally good models. The estimates here are the same, but the
#' default test suits the resamples, and is named in the printed result:
#'
#' | Resamples | Test |
#' |---|---|
#' | each row is held out once: k-fold, leave one group out | [correctedTTest()] |
#' | rows are reused: repeated folds, 5x2cv, hold-outs, bootstraps | the same, stricter |
#' | test rows all follow their training rows: time slices | the same, for time series |
#'
#' Where rows are reused, Nadeau and Bengio's correction and the 5x2cv F-test still find too many
#' differences between unstable learners, such as nearest neighbours. The default therefore counts
#' each row once: if `J` resamples test a row `m` times on average, the variance of the mean
#' difference is that of the differences times `m / J + ratio`, not `1 / J + ratio`. This costs some
#' power with stable learners.
#'
#' `test = t.test` gives caret's numbers. Fits on different folds give a warning.
#'
#' @param x The result of [resamples()].
#' @param models The names of the models to compare.
#' @param metric The names of the metrics to compare; one for `compare_models()`.
#' @param test `NULL` for a test that suits the resamples, or a function that takes a vector of
#'   differences and returns a list with `p.value` and `estimate`.
#' @param confLevel The level of the intervals. Bonferroni's adjustment raises it for each pair.
#' @param adjustment A method of [p.adjust()], which `summary()` applies within each metric.
#' @param ... Passed to `test`. The default takes `alternative`, `mu` and `conf.level`, as
#'   [t.test()] does.
#' @param object The result of `diff()`.
#' @param digits The significant digits of the tables.
#' @param a,b Two fits on the same folds.
#' @return `diff()` gives a list with `difs`, a matrix of differences for each metric, and
#'   `statistics`, the tests by metric and pair. `test` names the default test, if that was used.
#'   A pair with fewer than two differences has a p-value of `NA`.
#'
#'   `summary()` gives a list whose `table` holds a matrix of text for each metric, with the
#'   estimates above the diagonal and the adjusted p-values below. `compare_models()` gives an
#'   `htest`.
#' @seealso [resamples-plots] for plots of the differences.
#' @examples
#' fit <- function(formula) {
#'   set.seed(1)
#'   train(formula, mtcars, method = "lm", trControl = trainControl("repeatedcv", 5, 3))
#' }
#' fits <- list(weight = fit(mpg ~ wt), both = fit(mpg ~ wt + hp), all = fit(mpg ~ .))
#' summary(diff(resamples(fits), metric = "RMSE"))
#' compare_models(fits$weight, fits$both)
#' @export
compare_models <- function(a, b, metric = a[["metric"]][1L], test = NULL, ...) {
  check_fits(list(a = a, b = b))
  scores <- resamples(list(a = a, b = b))
  metric <- check_metrics(metric %||% main_metric(a), scores$metrics, most = 1L)
  result <- diff(scores, metric = metric, test = test, ...)$statistics[[1L]][[1L]]
  if (is.null(test)) {
    result$data.name <- paste(metric, "of", name_arguments(substitute(a), substitute(b)))
  }
  result
}

#' @rdname compare_models
#' @export
diff.caretrs_resamples <- function(x, models = x$models, metric = x$metrics, test = NULL,
                                   confLevel = 0.95, adjustment = "bonferroni", ...) {
  models <- check_members(models, x$models, "models", least = 2L)
  metric <- check_metrics(metric, x$metrics)
  adjustment <- check_choice(adjustment, p.adjust.methods)
  level <- check_number(confLevel, 0, 1)
  pairs <- model_pairs(models)
  if (adjustment == "bonferroni") level <- 1 - (1 - level) / nrow(pairs)
  designs <- x$designs[models]
  if (!all(vapply(designs, same_folds, NA, design = designs[[1L]]))) {
    warn("The fits' folds differ, so their scores are not truly paired. %s", share_folds_advice)
  }
  run <- if (is.null(test)) suited_test(x, level, ...) else given_test(match.fun(test), level, ...)
  scores <- lapply(setNames(nm = metric), known_scores, x = x, models = models)
  statistics <- lapply(scores, function(values) {
    tests <- Map(function(a, b) run(values[, c(a, b), drop = FALSE]), pairs$a, pairs$b)
    setNames(tests, pairs$name)
  })
  result <- list(
    call = call_as("diff.resamples", match.call()), difs = lapply(scores, pair_differences, pairs),
    confLevel = level, adjustment = adjustment, statistics = statistics, models = models,
    metric = metric
  )
  if (is.null(test)) result$test <- unique(unlist(lapply(statistics, lapply, `[[`, "method")))
  structure(result, class = c("caretrs_diff.resamples", "diff.resamples"))
}

# The positions of the two models of each pair, in the order of a lower triangle's cells.
model_pairs <- function(models) {
  later <- rev(seq_along(models)) - 1L
  a <- rep(seq_along(models), later)
  b <- a + sequence(later)
  new_frame(list(
    a = a, b = b, name = paste(models[a], models[b], sep = ".diff."),
    label = paste(models[a], "-", models[b])
  ))
}

pair_differences <- function(values, pairs) {
  differences <- values[, pairs$a, drop = FALSE] - values[, pairs$b, drop = FALSE]
  dimnames(differences) <- list(NULL, pairs$name)
  differences
}

# This and suited_test() return a function of two models' columns of score_matrix().
given_test <- function(test, level, ...) {
  arguments <- list(...)
  takes_level <- any(c("conf.level", "...") %in% names(formals(args(test))))
  if (takes_level) arguments$conf.level <- arguments$conf.level %||% level
  function(values) {
    differences <- list(x = unname(values[, 1L] - values[, 2L]))
    do.call(test, c(quote(x), arguments), envir = list2env(differences))
  }
}

suited_test <- function(x, level, alternative = "two.sided", mu = 0, conf.level = level, ...) {
  warn_unused(...)
  alternative <- check_choice(alternative, alternatives)
  mu <- check_number(mu, -.Machine$double.xmax, .Machine$double.xmax)
  level <- check_number(conf.level, 0, 1)
  # For each model, the rows of the scores in the order that its tests want.
  rows <- lapply(x$designs, function(design) {
    labels <- x$designs[[1L]]$labels[match_resamples(design, x$designs[[1L]])]
    match(labels[design$order], x$values$Resample)
  })
  function(values) {
    models <- colnames(values)
    design <- x$designs[[models[1L]]]
    values <- values[rows[[models[1L]]], , drop = FALSE]
    values <- values[is.finite(values[, 1L] - values[, 2L]), , drop = FALSE]
    scores <- list(
      a = as.double(values[, 1L]) - mu, b = as.double(values[, 2L]), design = design,
      name = paste(models[1L], "and", models[2L])
    )
    test <- test_for_design(scores, alternative, level)
    if (mu == 0) test else shift_null(test, mu)
  }
}

test_for_design <- function(scores, alternative, level) {
  count <- length(scores$a)
  if (count < 2L) {
    estimate <- c(`mean difference` = (scores$a - scores$b)[1L])
    return(new_htest("No test (too few scores)", scores$name, NULL, NA_real_, estimate = estimate))
  }
  design <- scores$design
  if (design$scheme == "time" || design$tests_per_row == 1) {
    return(corrected_t(scores, NULL, alternative, level))
  }
  # Testing the same rows again earns no credit: `tests_per_row / count` replaces `1 / count`.
  test <- corrected_t(scores, design$ratio + (design$tests_per_row - 1) / count, alternative, level)
  test$method <- paste(test$method, "for", if (design$scheme == "5x2cv") "5x2cv" else "reused rows")
  test$ratio <- design$ratio
  test
}

# A test of differences less `mu` against zero, restated as a test of the differences against `mu`.
shift_null <- function(test, mu) {
  fields <- intersect(c("estimate", "conf.int", "null.value"), names(test))
  replace(test, fields, lapply(test[fields], `+`, mu))
}

#' @export
print.caretrs_diff.resamples <- function(x, ...) {
  print_call(x$call)
  cat("Models:", toString(x$models), "\n")
  cat("Metrics:", toString(x$metric), "\n")
  cat("Number of differences:", ncol(x$difs[[1L]]), "\n")
  cat("p-value adjustment:", x$adjustment, "\n")
  print_test_name(x)
  invisible(x)
}

print_test_name <- function(x) if (!is.null(x[["test"]])) cat("Test:", toString(x$test), "\n")

# A row for each pair: its estimate, confidence limits and adjusted p-value.
pair_results <- function(x, metric, pairs = model_pairs(x$models)) {
  tests <- x$statistics[[metric]]
  field <- function(name, at = 1L) {
    vapply(tests, function(test) as.double(test[[name]][at] %||% NA), 0, USE.NAMES = FALSE)
  }
  estimate <- field("estimate")
  # Some tests, such as wilcox.test(), estimate nothing.
  if (anyNA(estimate)) {
    estimate <- ifelse(is.na(estimate), colMeans(x$difs[[metric]], na.rm = TRUE), estimate)
  }
  new_frame(c(pairs, list(
    estimate = estimate, lower = field("conf.int"), upper = field("conf.int", 2L),
    p.value = p.adjust(field("p.value"), x$adjustment)
  )))
}

#' @rdname compare_models
#' @export
summary.caretrs_diff.resamples <- function(object, digits = max(3, getOption("digits") - 3), ...) {
  digits <- check_count(digits, max = 22L)
  named_pairs <- model_pairs(object$models)
  tabulate_pairs <- function(metric) {
    pairs <- pair_results(object, metric, named_pairs)
    count <- length(object$models)
    table <- matrix("", count, count, dimnames = list(object$models, object$models))
    table[cbind(pairs$a, pairs$b)] <- format(pairs$estimate, digits = digits)
    table[cbind(pairs$b, pairs$a)] <- format.pval(pairs$p.value, digits = digits)
    table
  }
  result <- list(
    call = call_as("summary.diff.resamples", match.call()), adjustment = object$adjustment,
    table = lapply(setNames(nm = object$metric), tabulate_pairs)
  )
  result$test <- object[["test"]]
  structure(result, class = c("caretrs_summary.diff.resamples", "summary.diff.resamples"))
}

#' @export
print.caretrs_summary.diff.resamples <- function(x, ...) {
  print_call(x$call)
  print_test_name(x)
  if (x$adjustment != "none") cat("p-value adjustment:", x$adjustment, "\n")
  cat("Upper diagonal: estimates of the difference\n")
  cat("Lower diagonal: p-value for H0: difference = 0\n\n")
  print_each(x$table, quote = FALSE)
  invisible(x)
}
