#' Plot lift and calibration curves
#'
#' Overlays the curves of all models. The gain chart shades the region between guessing and a
#' perfect ranking. The calibration plot gives each bin's exact 95% interval.
#'
#' @param x,data The result of [lift()] or [calibration()]. For `xyplot()`, `data` is unused.
#' @param y,mapping,environment Unused.
#' @param plot `"gain"` for the share of events found against the share of rows tested, or `"lift"`
#'   for their ratio against the cut-off.
#' @param values Percentages of events found, to mark on the gain chart.
#' @param dwidth How far apart to draw the models' points within a bin, in percentage points.
#' @param bwidth Unused: the error bars have no caps.
#' @param ... For `plot()` and `xyplot()`, passed to [lattice::xyplot()].
#' @return A lattice or ggplot2 plot.
#' @examples
#' scored <- data.frame(
#'   gearbox = factor(mtcars$am, 1:0, c("manual", "automatic")),
#'   weight = fitted(glm(am ~ wt, binomial, mtcars)),
#'   power = fitted(glm(am ~ hp, binomial, mtcars))
#' )
#' plot(lift(gearbox ~ weight + power, scored), values = 80)
#' plot(calibration(gearbox ~ weight + power, scored, cuts = 3))
#' @export
plot.caretrs_lift <- function(x, y = NULL, ...) xyplot(x, ...)

#' @rdname plot.caretrs_lift
#' @export
xyplot.caretrs_lift <- function(x, data = NULL, plot = "gain", values = NULL, ...) {
  lattice_chart(lift_chart(x, plot, values), ...)
}

#' @rdname plot.caretrs_lift
#' @exportS3Method ggplot2::ggplot
ggplot.caretrs_lift <- function(data = NULL, mapping = NULL, plot = "gain", values = NULL, ...,
                                environment = NULL) {
  ggplot_chart(lift_chart(data, plot, values))
}

#' @rdname plot.caretrs_lift
#' @export
plot.caretrs_calibration <- function(x, y = NULL, ...) xyplot(x, ...)

#' @rdname plot.caretrs_lift
#' @export
xyplot.caretrs_calibration <- function(x, data = NULL, dwidth = 3, ...) {
  lattice_chart(calibration_chart(x, dwidth), ...)
}

#' @rdname plot.caretrs_lift
#' @exportS3Method ggplot2::ggplot
ggplot.caretrs_calibration <- function(data, ..., bwidth = 2, dwidth = 3) {
  ggplot_chart(calibration_chart(data, dwidth))
}

# The lines and panels of `data`, whose grouping columns stand between the model and `first_value`.
chart_points <- function(data, first_value, ...) {
  points <- data.frame(..., line = as.factor(data[[1L]]))
  groups <- data[seq_len(match(first_value, names(data)) - 1L)[-1L]]
  if (length(groups)) points$panel <- interaction(groups, drop = TRUE, sep = ", ")
  points
}

lift_chart <- function(x, plot, values) {
  data <- x$data
  title <- paste("Event:", x$class)
  if (check_choice(plot, c("gain", "lift")) == "lift") {
    points <- chart_points(data, "cuts", x = data$cuts, y = data$lift)
    chance <- list(x = range(data$cuts), y = c(1, 1))
    return(new_chart(points, "Cut-Off", "Lift", title, chance = chance))
  }
  points <- chart_points(data, "cuts", x = data$CumTestedPct, y = data$CumEventPct)
  curves <- split(points, points[-(1:2)], drop = TRUE)
  # Scores of exactly 1 are all tested at the first cut-off, so the data may lack the origin.
  curves <- lapply(curves, function(curve) rbind(replace(curve[1L, ], 1:2, 0), curve))
  new_chart(
    do.call(rbind, curves), "% Samples Tested", "% Samples Found", title, c(0, 100), c(0, 100),
    square = TRUE, best = best_gain(x$pct),
    marks = do.call(rbind, lapply(curves, gain_marks, values))
  )
}

best_gain <- function(pct) list(x = c(0, pct, 100), y = c(0, 100, 100))

# Where `curve`, which starts at the origin, first reaches each of `values`.
gain_marks <- function(curve, values) {
  if (is.null(values)) {
    return(NULL)
  }
  values <- vapply(values, check_number, 0, 0, 100, "values")
  before <- pmax(1L, vapply(values, function(value) sum(curve$y < value), 0L))
  marks <- curve[before, ]
  after <- curve[before + 1L, ]
  marks$x <- marks$x + (after$x - marks$x) * (values - marks$y) / pmax(after$y - marks$y, 1e-300)
  marks$y <- values
  marks
}

calibration_chart <- function(x, dwidth) {
  data <- x$data[!is.na(x$data$Lower), ]
  model <- as.factor(data[[1L]])
  place <- (as.integer(model) - 0.5) / nlevels(model) - 0.5
  points <- chart_points(
    data, "bin",
    x = data$midpoint + place * check_number(dwidth, 0, 100), y = data$Percent,
    lower = data$Lower, upper = data$Upper
  )
  limits <- c(0, 100)
  new_chart(
    points, "Bin Midpoint", "Observed Event Percentage", paste("Event:", x$class), limits, limits,
    square = TRUE, chance = list(x = limits, y = limits)
  )
}

#' Lattice panels for lift and calibration curves
#'
#' For plots of your own: each draws the curves over a reference. `panel.lift()` adds the diagonal,
#' `panel.lift2()` the region between guessing and a perfect ranking, and `panel.calibration()` the
#' line of perfect calibration.
#'
#' @param x,y The percentages of rows tested and of events found.
#' @param pct The percentage of events in the data.
#' @param values Percentages of events found, to mark on each curve.
#' @param ... Passed to [lattice::panel.xyplot()].
#' @return Nothing of use: they draw.
#' @examples
#' gains <- lift(factor(am) ~ wt, mtcars)
#' xyplot(CumEventPct ~ CumTestedPct, gains$data, type = "l", panel = panel.lift2, pct = gains$pct)
#' xyplot(CumEventPct ~ CumTestedPct, gains$data, type = "l", panel = panel.lift)
#' xyplot(am ~ fitted(glm(am ~ wt, binomial, mtcars)), mtcars, panel = panel.calibration)
#' @export
panel.lift <- function(x, y, ...) panel.calibration(x, y, ...)

#' @rdname panel.lift
#' @export
panel.lift2 <- function(x, y, pct = 0, values = NULL, ...) {
  panel_shade(best_gain(pct))
  extra <- list(...)
  line <- factor(extra$groups[extra$subscripts] %||% integer(length(x)))
  for (curve in split(data.frame(x, y), line)) {
    marks <- gain_marks(rbind(0, curve), values)
    if (!is.null(marks)) panel_marks(marks$x, marks$y, "grey40")
  }
  panel.xyplot(x, y, ...)
}

#' @rdname panel.lift
#' @export
panel.calibration <- function(...) {
  panel.abline(0, 1, col = "grey50", lty = 2L)
  panel.xyplot(...)
}
