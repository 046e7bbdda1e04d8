# What the lattice plots share.

# Calls a lattice function. The user's arguments replace `defaults`, or are merged into its lists.
trellis_plot <- function(plotter, defaults, ...) {
  arguments <- if (...length()) utils::modifyList(defaults, list(...), TRUE) else defaults
  blaming("Laying out the plot", do.call(plotter, arguments, quote = TRUE))
}

own_x_axes <- function() list(x = list(relation = "free"))

# `y ~ x | a * b` from names of columns, however odd. `y` may be NULL and `panels` empty.
panel_formula <- function(y, x, panels = character()) {
  right <- as.name(x)
  if (length(panels)) {
    right <- call("|", right, Reduce(function(a, b) call("*", a, b), lapply(panels, as.name)))
  }
  eval(as.call(c(as.name("~"), lapply(y, as.name), right)), baseenv())
}

# A factor with a level for each value, in order. Numbers get the digits needed to tell them apart.
value_factor <- function(values, digits = getOption("digits") - 3L, name = NULL) {
  distinct <- unique(values)
  distinct <- distinct[order(distinct)]
  if (is.numeric(values)) {
    while (digits < 17L && anyDuplicated(signif(distinct, digits))) digits <- digits + 1L
  }
  text <- if (is.numeric(values)) vapply(distinct, format, "", digits = digits) else paste(distinct)
  factor(match(values, distinct), labels = if (is.null(name)) text else paste0(name, ": ", text))
}

# The columns among `names` that vary, those with the most distinct values first.
varying_columns <- function(data, names) {
  names <- as.character(names)[names %in% names(data)]
  counts <- lengths(lapply(.subset(data, names), unique))
  varying <- names[counts > 1L]
  if (length(varying) > 1L) varying[order(-counts[counts > 1L])] else varying
}

#' A lattice theme
#'
#' Black lines and boxes, pale fills, and colours, symbols and line types that tell 36 groups apart.
#'
#' @section Differences from caret:
#' The settings are the same in kind, but the colours are those of [palette.colors()].
#'
#' @return A list for [lattice::trellis.par.set()], or for the `par.settings` argument of a plot.
#' @examples
#' featurePlot(iris[1:2], iris$Species, "density", par.settings = caretTheme())
#' @export
caretTheme <- function() {
  colours <- unname(grDevices::palette.colors(8L, "Okabe-Ito")[c(7L, 6L, 2L, 4L, 8L, 1L)])
  round <- rep(0:5, each = 6L)
  symbols <- c(1, 2, 0, 5, 6, 4)[(0:5 + round) %% 6L + 1L]
  black <- c("box.rectangle", "box.umbrella", "dot.symbol", "plot.line", "plot.symbol")
  c(
    lapply(setNames(nm = black), function(setting) list(col = "black")),
    list(
      background = list(col = "transparent"),
      plot.polygon = list(col = "aliceblue", border = "black"),
      dot.line = list(col = "grey90"),
      reference.line = list(col = "grey90"),
      regions = list(col = grDevices::hcl.colors(100L, "PuBu", rev = TRUE)),
      strip.background = list(col = grDevices::hcl.colors(7L, "Pastel 1")),
      strip.shingle = list(col = grDevices::hcl.colors(7L, "Dark 3")),
      superpose.line = list(col = rep(colours, 6L), lty = round + 1L),
      superpose.symbol = list(col = rep(colours, 6L), pch = symbols, cex = rep(0.7, 36L))
    )
  )
}
