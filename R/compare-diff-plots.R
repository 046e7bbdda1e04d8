stack_differences <- function(x, metric) {
  stack_matrices(x$difs[check_metrics(metric, x$metric)], model_pairs(x$models)$label)
}

#' @name resamples-plots
#' @export
bwplot.caretrs_diff.resamples <- function(x, data = NULL, metric = x$metric, ...) {
  stacked_bwplot(stack_differences(x, metric), ...)
}

#' @rdname resamples-plots
#' @export
densityplot.caretrs_diff.resamples <- function(x, data = NULL, metric = x$metric, ...) {
  stacked_densityplot(stack_differences(x, metric), ...)
}

#' @rdname resamples-plots
#' @export
dotplot.caretrs_diff.resamples <- function(x, data = NULL, metric = x$metric[1L], ...) {
  metric <- check_metrics(metric, x$metric, most = 1L)
  pairs <- pair_results(x, metric)
  pairs$label <- factor(pairs$label, rev(pairs$label))
  adjusted <- x$adjustment == "bonferroni" && nrow(pairs) > 1L
  defaults <- c(interval_arguments(pairs$lower, pairs$upper, reference = 0), list(
    data = pairs, xlab = sprintf(
      "Difference in %s\nConfidence Level %s%s", metric, format(x$confLevel, digits = 3L),
      if (adjusted) " (multiplicity adjusted)" else ""
    )
  ))
  trellis_plot(dotplot, c(label ~ estimate, defaults), ...)
}

#' @rdname resamples-plots
#' @export
levelplot.caretrs_diff.resamples <- function(x, data = NULL, metric = x$metric[1L],
                                             what = "pvalues", ...) {
  metric <- check_metrics(metric, x$metric, most = 1L)
  p_values <- check_choice(what, c("pvalues", "differences")) == "pvalues"
  pairs <- pair_results(x, metric)
  model <- function(position) factor(position, seq_along(x$models), x$models)
  cells <- data.frame(
    across = model(c(pairs$a, pairs$b)), up = model(c(pairs$b, pairs$a)),
    value = if (p_values) rep(pairs$p.value, 2L) else c(pairs$estimate, -pairs$estimate)
  )
  defaults <- list(data = cells, main = metric, xlab = NULL, ylab = NULL)
  defaults$sub <- if (p_values) "p-values" else "difference = (x axis - y axis)"
  if (p_values) defaults$at <- c(-1e-9, 1:19 / 20, 1 + 1e-9)
  trellis_plot(levelplot, c(value ~ across * up, defaults), ...)
}
