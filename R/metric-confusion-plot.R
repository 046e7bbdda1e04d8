#' Draw a confusion matrix as a heat map
#'
#' The cells are laid out as they are printed, and labelled for up to 40 classes.
#'
#' @param x,data The result of [confusionMatrix()], for predictions or for a fit.
#' @param y,mapping,environment Unused.
#' @param type `"count"`, or `"share"` for percentages.
#' @param of What each share is of: its column (`"reference"`, so the diagonal shows each class's
#'   sensitivity), its row (`"prediction"`, for the precision), or `"all"` the cells.
#' @param ... For `plot()`, passed to [lattice::levelplot()].
#' @return A lattice or ggplot2 plot.
#' @examples
#' guess <- cut(iris$Petal.Length, c(0, 2.5, 4.8, Inf), levels(iris$Species))
#' cm <- confusionMatrix(guess, iris$Species)
#' plot(cm)
#' plot(cm, type = "share")
#' @export
plot.caretrs_confusionMatrix <- function(x, y = NULL, type = c("count", "share"),
                                         of = c("reference", "prediction", "all"), ...) {
  map <- heat_map(x, y %||% type, of)
  cells <- map$cells
  breaks <- map$top * (0:100 / 100)
  defaults <- list(
    value ~ column * row,
    data = cells, aspect = 1, at = breaks,
    lattice.options = list(axis.padding = list(factor = 0.5)),
    col.regions = heat_colours(1:100 / 100), colorkey = list(tick.number = 4L),
    xlab = map$xlab, ylab = map$ylab, main = list(label = map$title, font = 1L, cex = 1.1),
    scales = list(tck = 0, cex = min(0.9, map$text_size * 1.2), x = list(rot = map$rotation)),
    panel = function(...) {
      panel.levelplot(..., border = if (map$labelled) "white" else "transparent")
      if (map$labelled) {
        column <- as.integer(cells$column)
        panel.text(column, as.integer(cells$row), cells$label, col = cells$ink, cex = map$text_size)
      }
    }
  )
  trellis_plot(levelplot, defaults, ...)
}

#' @rdname plot.caretrs_confusionMatrix
#' @exportS3Method ggplot2::ggplot
ggplot.caretrs_confusionMatrix <- function(data, mapping = NULL, type = c("count", "share"),
                                           of = c("reference", "prediction", "all"), ...,
                                           environment = NULL) {
  warn_unused(...)
  map <- heat_map(data, type, of)
  text <- ggplot2::aes(label = .data$label, colour = I(.data$ink))
  slanted <- ggplot2::element_text(angle = map$rotation, hjust = 1)
  ggplot2::ggplot(map$cells, ggplot2::aes(.data$column, .data$row, fill = .data$value)) +
    ggplot2::geom_tile(colour = if (map$labelled) "white" else NA) +
    (if (map$labelled) ggplot2::geom_text(text, size = 4 * map$text_size)) +
    ggplot2::scale_fill_gradientn(colours = heat_colours(0:20 / 20), limits = c(0, map$top)) +
    ggplot2::coord_fixed(expand = FALSE) +
    ggplot2::labs(x = map$xlab, y = map$ylab, title = map$title, fill = NULL) +
    ggplot2::theme(axis.ticks = ggplot2::element_blank()) +
    (if (map$rotation > 0) ggplot2::theme(axis.text.x = slanted))
}

#' @export
plot.caretrs_resampled_confusion <- function(x, ...) plot.caretrs_confusionMatrix(x, ...)

#' @exportS3Method ggplot2::ggplot
ggplot.caretrs_resampled_confusion <- function(data, ...) ggplot.caretrs_confusionMatrix(data, ...)

# `level` runs from 0 to 1.
heat_colours <- function(level) {
  ramp <- grDevices::colorRamp(c("#F4F8FC", "#9ECAE1", "#3182BD", "#08306B"), space = "Lab")
  grDevices::rgb(ramp(level), maxColorValue = 255)
}

heat_map <- function(x, type, of) {
  counts <- named_counts(x)
  shown <- heat_values(x, counts, check_choice(type, c("count", "share")), of)
  classes <- paste(rownames(counts))
  values <- as.vector(shown$values)
  top <- if (any(values > 0)) max(values) else 1
  # The zeros of a large table would hide the mistakes.
  label <- ifelse(values == 0 & length(classes) > 10L, "", shown$labels)
  cells <- new_frame(list(
    row = factor(classes[row(counts)], rev(classes)),
    column = factor(classes[col(counts)], classes),
    value = values, label = label, ink = ifelse(values > 0.55 * top, "white", "grey10")
  ))
  crowding <- length(classes) * max(2L, nchar(label))
  list(
    cells = cells, top = top, title = shown$title,
    xlab = names(dimnames(counts))[2L], ylab = names(dimnames(counts))[1L],
    labelled = length(classes) <= 40L, text_size = max(0.35, min(1.2, 30 / crowding)),
    rotation = if (length(classes) * max(nchar(classes, "width")) > 45L) 45 else 0
  )
}

heat_values <- function(x, counts, type, of) {
  if (type == "count") {
    title <- switch(x$norm %||% "none",
      none = "Counts", average = "Mean counts per resample", overall = "Percent of all predictions"
    )
    return(list(values = counts, labels = count_text(counts), title = title))
  }
  of <- check_choice(of, c("reference", "prediction", "all"))
  shares <- 100 * proportions(counts, switch(of, reference = 2L, prediction = 1L))
  shares[is.na(shares)] <- 0
  whole <- c(reference = "each true class", prediction = "each predicted class", all = "all rows")
  labels <- sprintf(if (nrow(counts) > 10L) "%.0f" else "%.1f%%", shares)
  labels[labels == "0" & shares > 0] <- "<1"
  list(values = shares, labels = labels, title = paste("Percent of", whole[[of]]))
}

# Whole counts in full; others to one decimal place, or three if they are all small.
count_text <- function(counts) {
  digits <- if (all(counts == round(counts))) 0L else if (sum(counts) < 2) 3L else 1L
  formatC(as.double(counts), digits = digits, format = "f", big.mark = ",")
}
