#' Plot performance against the tuning parameters
#'
#' The parameter with the most values goes on the x axis, the next into the legend, and the others
#' into panels. After a random search, each numeric parameter has a panel of its own. A fit made
#' with `trainControl(trainError = TRUE)` gets two curves, for the training rows and the held-out
#' rows: they part where the model starts to overfit.
#'
#' @section Differences from caret:
#' Any number of parameters can be drawn, and both functions draw a random search the same way.
#'
#' @param x,data A fit of [train()].
#' @param plotType `"scatter"`; `"line"`, which spaces the values on the x axis evenly; or
#'   `"level"`, a heat map of two parameters.
#' @param metric The column of the results to draw.
#' @param digits The significant digits of parameter values in legends and strips.
#' @param xTrans A function to transform the x axis, such as `log`.
#' @param nameInStrip Whether strips give the parameter's full label.
#' @param output `"layered"` for the plot, `"ggplot"` for it without layers, `"data"` for its data.
#' @param highlight Whether to mark the chosen candidate.
#' @param mapping,environment Not used.
#' @param ... Passed to [lattice::xyplot()] or [lattice::levelplot()].
#' @return A lattice plot or a ggplot.
#' @examples
#' fit <- train(Species ~ ., iris, method = "knn", tuneLength = 6)
#' plot(fit, metric = "Kappa")
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' ggplot2::ggplot(fit, highlight = TRUE)
#' @export
plot.caretrs_train <- function(x, plotType = "scatter", metric = x$metric[1L],
                               digits = getOption("digits") - 3, xTrans = NULL,
                               nameInStrip = FALSE, ...) {
  view <- tuning_view(x, plotType, metric, xTrans)
  names <- if (check_flag(nameInStrip)) view$labels else setNames(nm = names(view$labels))
  view <- with_factors(view, check_count(digits), names)
  data <- view$data
  defaults <- list(data = data, xlab = view$xlab, ylab = view$ylab, as.table = view$random)
  if (view$type == "level") {
    formula <- panel_formula(view$metric, view$x, view$panels)
    formula[[3L]] <- do.call(substitute, list(formula[[3L]], tile_axes(view)))
    defaults[c("ylab", "sub")] <- list(view$legend, view$ylab)
    return(trellis_plot(levelplot, c(formula, defaults), ...))
  }
  defaults$type <- c("g", if (view$random) "p" else "o")
  if (view$random) defaults$scales <- own_x_axes()
  if (length(view$group)) {
    defaults$groups <- data[[view$group]]
    defaults$auto.key <- list(
      space = "top", columns = min(4L, nlevels(defaults$groups)), lines = !view$random,
      title = view$legend, cex.title = 1
    )
  }
  trellis_plot(xyplot, c(panel_formula(view$metric, view$x, view$panels), defaults), ...)
}

# What turns the x axis of a formula into the two axes of a heat map.
tile_axes <- function(view) setNames(list(call("*", as.name(view$x), as.name(view$group))), view$x)

#' @rdname plot.caretrs_train
#' @exportS3Method ggplot2::ggplot
ggplot.caretrs_train <- function(data = NULL, mapping = NULL, metric = data$metric[1L],
                                 plotType = "scatter", output = "layered", nameInStrip = FALSE,
                                 highlight = FALSE, ..., environment = NULL) {
  output <- check_choice(output, c("layered", "ggplot", "data"))
  view <- tuning_view(data, plotType, metric)
  if (output == "data") {
    return(view$data)
  }
  view <- with_factors(view, getOption("digits") - 3L, if (check_flag(nameInStrip)) view$labels)
  level <- view$type == "level"
  y <- if (level) view$group else view$metric
  plot <- ggplot2::ggplot(view$data, ggplot2::aes(.data[[view$x]], .data[[y]])) +
    ggplot2::labs(x = view$xlab, y = if (level) view$legend else view$ylab)
  if (output == "ggplot") {
    return(plot)
  }
  chosen <- if (check_flag(highlight)) {
    ggplot2::geom_point(data = view$data[view$chosen, ], colour = "black", shape = 5, size = 4)
  }
  plot + (if (level) tile_layers(view) else curve_layers(view)) + chosen + facet_layer(view)
}

tile_layers <- function(view) ggplot2::geom_tile(ggplot2::aes(fill = .data[[view$metric]]))

curve_layers <- function(view) {
  if (!length(view$group)) {
    line <- if (!view$random) ggplot2::geom_line(ggplot2::aes(group = 1))
    return(list(ggplot2::geom_point(), line))
  }
  lines <- ggplot2::aes(colour = .data[[view$group]], group = .data[[view$group]])
  points <- lines
  titles <- list(colour = view$legend)
  # ggplot2 has six shapes, and drops the points of further groups.
  if (nlevels(view$data[[view$group]]) <= 6L) {
    points$shape <- points$colour
    titles["shape"] <- titles
  }
  list(
    ggplot2::geom_point(points), if (!view$random) ggplot2::geom_line(lines),
    do.call(ggplot2::labs, titles)
  )
}

facet_layer <- function(view) {
  panels <- lapply(view$panels, as.name)
  if (length(panels) == 1L) {
    ggplot2::facet_wrap(panels, scales = if (view$random) "free_x" else "fixed")
  } else if (length(panels)) {
    ggplot2::facet_grid(do.call(ggplot2::vars, panels[1L]), do.call(ggplot2::vars, panels[-1L]))
  }
}
