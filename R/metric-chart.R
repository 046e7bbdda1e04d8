# One description of a line chart, drawn by lattice or by ggplot2.
#
# `data` has the columns `x`, `y` and `line` (a factor). It may have `panel`, a factor, and `lower`
# and `upper` for error bars. `chance` holds the `x` and `y` of a dashed reference line, `best`
# those of a shaded region, and `marks` the `x`, `y`, `line` and `panel` of points to project onto
# both axes. `xlim` and `ylim` are ranges to show at least.
new_chart <- function(data, xlab, ylab, title, xlim = NULL, ylim = NULL, square = FALSE,
                      chance = NULL, best = NULL, marks = NULL) {
  data <- data[is.finite(data$x) & is.finite(data$y), , drop = FALSE]
  xlim <- range(xlim, data$x)
  ylim <- range(ylim, data$y)
  list(
    data = data[visible_rows(data, xlim, ylim), , drop = FALSE], xlab = xlab, ylab = ylab,
    title = title, xlim = xlim, ylim = ylim, square = square, chance = chance, best = best,
    marks = marks
  )
}

# Of millions of points, only those that move a line by some 1/2000 of an axis can be seen.
visible_rows <- function(data, xlim, ylim) {
  moves <- function(values, limits) diff(round(2000 * values / max(diff(limits), 1e-300))) != 0
  moved <- moves(data$x, xlim) | moves(data$y, ylim) | diff(unclass(data$line)) != 0
  which(c(TRUE, moved) | c(moved, TRUE))
}

lattice_chart <- function(chart, ...) {
  data <- chart$data
  defaults <- list(
    panel_formula("y", "x", intersect("panel", names(data))),
    data = data, groups = data$line, panel = panel_chart, chart = chart, as.table = TRUE,
    between = list(x = 1, y = 0.5),
    type = if (is.null(data$lower)) "l" else "o",
    xlab = chart$xlab, ylab = chart$ylab, main = list(label = chart$title, font = 1L, cex = 1.1),
    xlim = grDevices::extendrange(chart$xlim, f = 0.03),
    ylim = grDevices::extendrange(chart$ylim, f = 0.03),
    aspect = if (chart$square) 1 else "fill", scales = list(tck = c(1, 0), alternating = FALSE),
    par.settings = list(superpose.line = list(lwd = 2), superpose.symbol = list(pch = 16L)),
    auto.key = list(space = "bottom", lines = TRUE, points = FALSE, padding.text = 2.5, size = 3)
  )
  trellis_plot(xyplot, defaults, ...)
}

panel_chart <- function(x, y, subscripts, chart, ...) {
  panel.grid(h = -1L, v = -1L, col = "grey92")
  if (!is.null(chart$best)) panel_shade(chart$best)
  if (!is.null(chart$chance)) panel.lines(chart$chance, col = "grey50", lty = 2L)
  data <- chart$data[subscripts, , drop = FALSE]
  if (!is.null(data$lower)) {
    panel.segments(x, data$lower, x, data$upper, col = line_colours(data$line))
  }
  marks <- chart$marks
  if (!is.null(marks$panel)) marks <- marks[marks$panel %in% data$panel, ]
  if (!is.null(marks)) panel_marks(marks$x, marks$y, line_colours(marks$line))
  panel.xyplot(x, y, subscripts = subscripts, ...)
}

line_colours <- function(line) rep_len(trellis.par.get("superpose.line")$col, nlevels(line))[line]

panel_shade <- function(region) {
  panel.polygon(region$x, region$y, col = "#80808020", border = "grey70")
}

panel_marks <- function(x, y, col) {
  panel.segments(c(0 * x, x), c(y, y), c(x, x), c(y, 0 * y), col = col, lty = 3L)
}

ggplot_chart <- function(chart) {
  data <- chart$data
  mapping <- ggplot2::aes(.data$x, .data$y, colour = .data$line)
  ggplot2::ggplot(data, mapping) +
    ggplot_guides(chart) +
    ggplot2::geom_path(linewidth = 0.8) +
    (if (!is.null(data$lower)) ggplot_intervals()) +
    (if (!is.null(data$panel)) ggplot2::facet_wrap("panel")) +
    ggplot2::expand_limits(x = chart$xlim, y = chart$ylim) +
    ggplot2::labs(x = chart$xlab, y = chart$ylab, title = chart$title, colour = NULL) +
    ggplot2::theme(
      aspect.ratio = if (chart$square) 1, legend.position = "bottom",
      # A long key in one row would run off the page.
      legend.direction = if (sum(nchar(levels(data$line)) + 6L) > 60L) "vertical" else "horizontal"
    )
}

ggplot_intervals <- function() {
  ggplot2::geom_pointrange(ggplot2::aes(ymin = .data$lower, ymax = .data$upper), size = 0.3)
}

ggplot_guides <- function(chart) {
  mark <- function(mapping) ggplot2::geom_segment(mapping, chart$marks, linetype = 3L)
  best <- chart$best
  list(
    if (!is.null(best)) {
      ggplot2::annotate("polygon", best$x, best$y, fill = "#80808030", colour = "grey70")
    },
    if (!is.null(chart$chance)) {
      ggplot2::annotate("path", chart$chance$x, chart$chance$y, colour = "grey50", linetype = 2L)
    },
    if (!is.null(chart$marks)) mark(ggplot2::aes(xend = 0, yend = .data$y)),
    if (!is.null(chart$marks)) mark(ggplot2::aes(xend = .data$x, yend = 0))
  )
}
