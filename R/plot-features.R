#' Plot predictors against the outcome
#'
#' @section Differences from caret:
#' Text and logical outcomes are classes, and so are up to ten distinct numbers when `plot` needs
#' classes. Where `plot` does not suit the outcome, the default is drawn with a warning; caret
#' returns `NULL`. `"ellipse"` needs no other package.
#'
#' @param x A data frame or matrix of predictors. Factors are drawn by their codes.
#' @param y The outcome: classes or numbers.
#' @param plot For classes, `"strip"`, `"box"`, `"density"`, `"pairs"`, or `"ellipse"`, which is
#'   `"pairs"` with each class's 95% normal ellipse. For numbers, `"scatter"` or `"pairs"`.
#' @param labels The titles of the x and y axes.
#' @param ... Passed to the lattice function.
#' @return A lattice plot.
#' @examples
#' featurePlot(iris[1:4], iris$Species, "box", scales = list(y = list(relation = "free")))
#' featurePlot(mtcars[c("wt", "hp")], mtcars$mpg, type = c("p", "smooth"))
#' @export
featurePlot <- function(x, y, plot = if (is.factor(y)) "strip" else "scatter",
                        labels = c("Feature", ""), ...) {
  if (is.atomic(x) && is.null(dim(x)) && length(x)) x <- data.frame(x)
  x <- as_predictors(x)
  if (is.data.frame(x)) x <- flat_columns(x)
  x <- if (all(numeric_columns(x))) column_matrix(x, seq_len(ncol(x))) else data.matrix(x)
  if (!length(x)) abort("`x` has no values to plot.")
  y <- as_plain_outcome(y, nrow(x))
  plot <- check_choice(plot, c("strip", "box", "density", "pairs", "ellipse", "scatter"))
  if (!plot %in% c("scatter", "pairs") && length(unique(y)) <= 10L) y <- as.factor(y)
  if (plot != "pairs" && is.factor(y) == (plot == "scatter")) {
    warn("`plot = \"%s\"` does not suit this kind of outcome; drawing the default.", plot)
    plot <- if (is.factor(y)) "strip" else "scatter"
  }
  if (plot %in% c("pairs", "ellipse")) {
    return(plot_feature_pairs(x, y, plot == "ellipse", ...))
  }
  plot_feature_panels(x, y, plot, labels, ...)
}

plot_feature_panels <- function(x, y, plot, labels, ...) {
  feature <- gl(ncol(x), nrow(x), labels = make.unique(colnames(x)))
  data <- new_frame(list(value = c(x), outcome = rep(y, ncol(x)), feature = feature))
  shared <- list(data = data, xlab = labels[1L], ylab = if (length(labels) > 1L) labels[2L])
  draw <- function(plotter, defaults) trellis_plot(plotter, c(defaults, shared), ...)
  switch(plot,
    strip = draw(stripplot, list(value ~ outcome | feature)),
    box = draw(bwplot, list(value ~ outcome | feature, panel = panel_boxes)),
    density = draw(densityplot, list(~ value | feature, groups = data$outcome)),
    scatter = draw(xyplot, list(outcome ~ value | feature, scales = own_x_axes()))
  )
}

# panel.bwplot() turns each row's class into text, which is most of its time on a large table.
# Here it sees one row for each class, whose value is the position of the class's own values.
panel_boxes <- function(x, y, horizontal, ..., varwidth = FALSE, stats = grDevices::boxplot.stats) {
  if (horizontal || varwidth) {
    return(panel.bwplot(x, y, horizontal = horizontal, ..., varwidth = varwidth, stats = stats))
  }
  values <- split(y, x)
  drawn <- which(lengths(values) > 0L)
  summarise <- function(position, ...) stats(values[[position]], ...)
  panel.bwplot(drawn, drawn, horizontal = FALSE, ..., stats = summarise)
}

plot_feature_pairs <- function(x, y, ellipses, ...) {
  defaults <- if (is.factor(y)) list(x, groups = y) else list(cbind(x, y))
  if (ellipses) defaults <- c(defaults, panel = panel.superpose, panel.groups = panel_ellipse)
  defaults[[1L]] <- as.data.frame(defaults[[1L]])
  trellis_plot(splom, defaults, ...)
}

panel_ellipse <- function(x, y, ..., type) {
  panel.xyplot(x, y, ...)
  points <- cbind(x, y)[is.finite(x + y), , drop = FALSE]
  if (nrow(points) > 2L) {
    axes <- eigen(cov(points), symmetric = TRUE)
    angle <- seq(0, 2 * pi, length.out = 100L)
    radii <- sqrt(qchisq(0.95, 2) * pmax(axes$values, 0))
    outline <- colMeans(points) + axes$vectors %*% (radii * rbind(cos(angle), sin(angle)))
    panel.xyplot(outline[1L, ], outline[2L, ], type = "l", ...)
  }
}
