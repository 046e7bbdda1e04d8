#' Plot resampled scores and their differences
#'
#' Plots of a [resamples()] object, and of its [diff()][compare_models].
#'
#' `dotplot()` and `ggplot()` of the scores show each model's mean with a plain t interval, as in
#' caret. Resamples overlap, so these intervals are too narrow to judge differences by. For that,
#' use `dotplot(diff(x))`, whose intervals come from the test that `diff()` ran.
#'
#' @section Differences from caret:
#' `levelplot()` shows the adjusted p-values that `summary()` prints. `densityplot()` and the time
#' plots have a key by default, and each metric has its own axis.
#'
#' @param x The result of [resamples()] or of its `diff()`.
#' @param data For `ggplot()`, the result of [resamples()]. Otherwise not used.
#' @param models The names of the models to show. `xyplot()` takes two unless it plots times.
#' @param metric The names of the metrics to show. `xyplot()`, `parallelplot()`, `levelplot()`,
#'   `dotplot()` of differences and `splom()` of models take one.
#' @param conf.level The level of the intervals.
#' @param what For `xyplot()`: `"scatter"` for one model against the other, `"BlandAltman"` for
#'   their difference against their mean, or `"tTime"`, `"mTime"` or `"pTime"` for the time to
#'   tune, to fit the final model or to predict. For `levelplot()`: `"pvalues"` or `"differences"`.
#' @param units The unit of times: `"sec"`, `"min"` or `"hour"`.
#' @param variables Whether `splom()` sets `"models"` or `"metrics"` against each other.
#' @param panelRange The limits of all axes of a `splom()` of models.
#' @param mapping,environment Not used.
#' @param ... Passed to the lattice function, in place of the defaults.
#' @return A lattice plot, or from `ggplot()` a ggplot.
#' @examples
#' fit <- function(formula) {
#'   set.seed(1)
#'   train(formula, mtcars, method = "lm", trControl = trainControl("repeatedcv", 5, 3))
#' }
#' scores <- resamples(list(weight = fit(mpg ~ wt), both = fit(mpg ~ wt + hp), all = fit(mpg ~ .)))
#' bwplot(scores)
#' xyplot(scores, what = "BlandAltman")
#' dotplot(diff(scores), metric = "RMSE")
#' @name resamples-plots
NULL

# A row for each cell of a list of matrices: its `value`, its column (`Model`), and its `Metric`.
# The models are in the order of their median.
stack_matrices <- function(matrices, models = colnames(matrices[[1L]])) {
  size <- dim(matrices[[1L]])
  value <- unlist(matrices, use.names = FALSE)
  typical <- apply(matrices[[1L]], 2L, median, na.rm = TRUE)
  data.frame(
    value,
    Model = factor(rep(models, each = size[1L]), models[order(typical)]),
    Metric = factor(rep(names(matrices), each = prod(size)), names(matrices))
  )
}

stack_scores <- function(x, models, metric) {
  metric <- check_metrics(metric, x$metrics)
  stack_matrices(lapply(setNames(nm = metric), score_matrix, x = x, models = models))
}

# The mean of each model and metric, with its t interval.
mean_intervals <- function(x, models, metric, level) {
  level <- check_number(level, 0, 1, "conf.level")
  scores <- stack_scores(x, models, metric)
  interval <- function(values) {
    values <- values[!is.na(values)]
    df <- if (length(values) > 1L) length(values) - 1L else NA
    c(t_interval(mean(values), sd(values) / sqrt(length(values)), df, level), mean(values))
  }
  limits <- t(vapply(split(scores$value, scores[c("Model", "Metric")]), interval, numeric(3L)))
  colnames(limits) <- c("LowerLimit", "UpperLimit", "Estimate")
  cells <- expand.grid(Model = levels(scores$Model), Metric = levels(scores$Metric))
  first_metric <- limits[seq_len(nlevels(cells$Model)), "Estimate"]
  cells$Model <- factor(cells$Model, levels(cells$Model)[order(first_metric)])
  data.frame(limits, cells, row.names = score_columns(cells$Model, cells$Metric))
}

# The lattice arguments that draw a bar from `lower` to `upper` through each point.
interval_arguments <- function(lower, upper, reference = NULL) {
  list(
    lower = lower, upper = upper, reference = reference, subscripts = TRUE,
    prepanel = prepanel_intervals, panel = panel_intervals
  )
}

prepanel_intervals <- function(x, lower, upper, reference, subscripts, ...) {
  ends <- c(x, lower[subscripts], upper[subscripts], reference)
  list(xlim = if (any(is.finite(ends))) range(ends, finite = TRUE) else 0:1)
}

panel_intervals <- function(x, y, lower, upper, reference, subscripts, groups = NULL, ...) {
  if (is.factor(y)) panel.abline(h = unique(as.integer(y)), col = "grey90")
  panel.abline(v = reference, lty = 2L, col = "grey40")
  colour <- trellis.par.get(if (is.null(groups)) "plot.symbol" else "superpose.symbol")$col
  # The open end of a one-sided interval runs off the panel.
  edge <- grDevices::extendrange(current.panel.limits()$xlim)
  height <- as.double(y)
  panel.arrows(
    pmax(lower[subscripts], edge[1L]), height, pmin(upper[subscripts], edge[2L]), height,
    angle = 90, code = 3L, length = 0.04, col = colour
  )
  panel.xyplot(x, y, subscripts = subscripts, groups = groups, ...)
}

panel_with_diagonal <- function(...) {
  panel.abline(0, 1, lty = 2L, col = "grey60")
  panel.xyplot(...)
}

stacked_bwplot <- function(stacked, ...) {
  defaults <- list(data = stacked, xlab = NULL, scales = own_x_axes())
  trellis_plot(bwplot, c(Model ~ value | Metric, defaults), ...)
}

stacked_densityplot <- function(stacked, ...) {
  defaults <- list(
    data = stacked, groups = stacked$Model, xlab = NULL, scales = list(relation = "free"),
    auto.key = list(columns = min(3L, nlevels(stacked$Model)), space = "top")
  )
  trellis_plot(densityplot, c(~ value | Metric, defaults), ...)
}

#' @rdname resamples-plots
#' @export
bwplot.caretrs_resamples <- function(x, data = NULL, models = x$models, metric = x$metrics, ...) {
  stacked_bwplot(stack_scores(x, models, metric), ...)
}

#' @rdname resamples-plots
#' @export
densityplot.caretrs_resamples <- function(x, data = NULL, models = x$models, metric = x$metrics,
                                          ...) {
  stacked_densityplot(stack_scores(x, models, metric), ...)
}

#' @rdname resamples-plots
#' @export
dotplot.caretrs_resamples <- function(x, data = NULL, models = x$models, metric = x$metrics,
                                      conf.level = 0.95, ...) {
  means <- mean_intervals(x, models, metric, conf.level)
  defaults <- c(interval_arguments(means$LowerLimit, means$UpperLimit), list(
    data = means, xlab = NULL, scales = own_x_axes(), sub = paste("Confidence Level:", conf.level)
  ))
  trellis_plot(dotplot, c(Model ~ Estimate | Metric, defaults), ...)
}

#' @rdname resamples-plots
#' @exportS3Method ggplot2::ggplot
ggplot.caretrs_resamples <- function(data = NULL, mapping = NULL, environment = NULL,
                                     models = data$models, metric = data$metrics[1L],
                                     conf.level = 0.95, ...) {
  means <- mean_intervals(data, models, metric, conf.level)
  limits <- ggplot2::aes(xmin = .data$LowerLimit, xmax = .data$UpperLimit)
  ggplot2::ggplot(means, ggplot2::aes(.data$Estimate, .data$Model)) +
    ggplot2::geom_errorbar(limits, width = 0.1) +
    ggplot2::geom_point() +
    ggplot2::facet_wrap("Metric", scales = "free_x") +
    ggplot2::labs(x = NULL, y = NULL)
}

#' @rdname resamples-plots
#' @export
xyplot.caretrs_resamples <- function(x, data = NULL, what = "scatter", models = NULL,
                                     metric = x$metrics[1L], units = "min", ...) {
  what <- check_choice(what, c("scatter", "BlandAltman", "tTime", "mTime", "pTime"))
  metric <- check_metrics(metric, x$metrics, most = 1L)
  if (endsWith(what, "Time")) {
    return(time_plot(x, what, models %||% x$models, metric, units, ...))
  }
  models <- check_members(models %||% x$models[1:2], x$models, "models", 2L, 2L)
  values <- score_matrix(x, metric, models)
  defaults <- if (what == "scatter") {
    limits <- grDevices::extendrange(values)
    list(
      data = list(up = values[, 1L], across = values[, 2L]), ylab = models[1L], xlab = models[2L],
      xlim = limits, ylim = limits, panel = panel_with_diagonal
    )
  } else {
    list(
      data = list(up = values[, 1L] - values[, 2L], across = rowMeans(values)),
      ylab = paste(models, collapse = " - "), xlab = "Average",
      abline = list(h = 0, lty = 2L, col = "grey60")
    )
  }
  trellis_plot(xyplot, c(up ~ across, defaults, main = metric), ...)
}

time_plot <- function(x, what, models, metric, units, ...) {
  seconds <- c(sec = 1, min = 60, hour = 3600)
  units <- check_choice(units, names(seconds))
  kind <- match(what, c("tTime", "mTime", "pTime"))
  means <- mean_intervals(x, models, metric, 0.95)
  means$Time <- x$timings[as.character(means$Model), kind] / seconds[[units]]
  if (all(is.na(means$Time))) {
    abort("The fits did not time their predictions. Set `timingSamps` in trainControl().")
  }
  defaults <- c(interval_arguments(means$LowerLimit, means$UpperLimit), list(
    data = means, groups = factor(means$Model, means$Model), xlab = metric,
    ylab = sprintf("%s Time (%s)", c("Total", "Final Model", "Prediction")[kind], units),
    auto.key = list(columns = min(3L, nrow(means)), space = "top")
  ))
  trellis_plot(xyplot, c(Time ~ Estimate, defaults), ...)
}

#' @rdname resamples-plots
#' @export
parallelplot.caretrs_resamples <- function(x, data = NULL, models = x$models,
                                           metric = x$metrics[1L], ...) {
  values <- score_matrix(x, metric, check_members(models, x$models, "models", least = 2L))
  values <- values[, order(apply(values, 2L, median, na.rm = TRUE)), drop = FALSE]
  limits <- range(values, finite = TRUE)
  ticks <- pretty(limits)
  axis <- list(at = (ticks - limits[1L]) / diff(limits), labels = format(ticks))
  defaults <- list(common.scale = TRUE, xlab = metric, scales = list(x = axis))
  trellis_plot(parallelplot, c(list(as.data.frame(values)), defaults), ...)
}

#' @rdname resamples-plots
#' @export
splom.caretrs_resamples <- function(x, data = NULL, variables = "models", models = x$models,
                                    metric = NULL, panelRange = NULL, ...) {
  if (check_choice(variables, c("models", "metrics")) == "metrics") {
    metric <- check_members(metric %||% x$metrics, x$metrics, "metric", least = 2L)
    means <- mean_intervals(x, models, metric, 0.95)
    models <- unique(as.character(means$Model))
    defaults <- list(groups = factor(models, models), auto.key = list(space = "right"))
    columns <- new_frame(split(means$Estimate, means$Metric))
    return(trellis_plot(splom, c(list(columns), defaults), ...))
  }
  metric <- metric %||% x$metrics[1L]
  values <- score_matrix(x, metric, check_members(models, x$models, "models", least = 2L))
  limits <- panelRange %||% grDevices::extendrange(values)
  defaults <- list(main = metric, panel = panel_with_diagonal, prepanel.limits = function(x) limits)
  trellis_plot(splom, c(list(as.data.frame(values)), defaults), ...)
}
