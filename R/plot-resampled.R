#' Plot the resampled scores of a fit
#'
#' The spread of a metric over the resamples. A fit keeps the scores of the chosen candidate; with
#' `trainControl(returnResamp = "all")` it keeps everyone's, and the plots split them by the tuning
#' parameters. `xyplot()` needs that.
#'
#' @param x A fit of [train()].
#' @param data Not used.
#' @param metric The metric to draw.
#' @param horizontal Whether the metric goes on the x axis.
#' @param ... Passed to the lattice function of the same name.
#' @return A lattice plot.
#' @examples
#' control <- trainControl(returnResamp = "all")
#' fit <- train(mpg ~ wt + hp, mtcars, method = "knn", trControl = control)
#' densityplot(fit)
#' stripplot(fit, metric = "MAE")
#' @export
histogram.caretrs_train <- function(x, data = NULL, metric = x$metric, ...) {
  plot_spread(histogram, resampled_view(x, metric), ...)
}

#' @rdname histogram.caretrs_train
#' @export
densityplot.caretrs_train <- function(x, data = NULL, metric = x$metric, ...) {
  plot_spread(densityplot, resampled_view(x, metric), ...)
}

#' @rdname histogram.caretrs_train
#' @export
xyplot.caretrs_train <- function(x, data = NULL, metric = x$metric, ...) {
  view <- resampled_view(x, metric)
  if (!length(view$varying)) {
    abort("`xyplot()` needs several candidates and `trainControl(returnResamp = \"all\")`.")
  }
  axis <- view$varying[1L]
  if (!is.numeric(view$data[[axis]])) view$data[[axis]] <- value_factor(view$data[[axis]])
  formula <- panel_formula(view$metric, axis, view$varying[-1L])
  trellis_plot(xyplot, list(formula, with_strips(view$data, view$varying[-1L])), ...)
}

#' @rdname histogram.caretrs_train
#' @export
stripplot.caretrs_train <- function(x, data = NULL, metric = x$metric, horizontal = TRUE, ...) {
  view <- resampled_view(x, metric)
  axis <- if (length(view$varying)) view$varying[1L] else ".model"
  view$data[[axis]] <- value_factor(view$data[[axis]] %||% x$method)
  sides <- c(axis, view$metric)
  titles <- list(if (length(view$varying)) axis, view$metric)
  order <- if (check_flag(horizontal)) 1:2 else 2:1
  defaults <- list(
    panel_formula(sides[order[1L]], sides[order[2L]], view$varying[-1L]),
    with_strips(view$data, view$varying[-1L]),
    ylab = titles[[order[1L]]], xlab = titles[[order[2L]]]
  )
  trellis_plot(stripplot, defaults, ...)
}

resampled_view <- function(fit, metric) {
  scores <- fit[["resample"]]
  if (!NROW(scores)) {
    abort(
      "This fit has no score for each resample: see `method` and `returnResamp` in trainControl()."
    )
  }
  parameters <- names(parameter_labels(fit))
  list(
    data = scores, varying = varying_columns(scores, parameters),
    metric = check_choice(metric, setdiff(names(scores), c(parameters, "Resample")))
  )
}

with_strips <- function(data, panels) {
  data[panels] <- lapply(panels, function(name) value_factor(data[[name]], name = name))
  data
}

plot_spread <- function(plotter, view, ...) {
  formula <- panel_formula(NULL, view$metric, view$varying)
  trellis_plot(plotter, list(formula, with_strips(view$data, view$varying)), ...)
}
