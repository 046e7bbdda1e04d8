#' @rdname friedmanTest
#' @param x The result of `friedmanTest()`.
#' @param ... Passed to [title()].
#' @export
plot.caretrs_friedmanTest <- function(x, ...) {
  ranks <- sort(x$ranks)
  labels <- sprintf("%s (%.2f)", names(ranks), ranks)
  groups <- indistinct_groups(ranks, x$criticalDifference)
  bars <- -0.5 * seq_len(nrow(groups))
  # The better half is labelled on the left, and the lines of the outermost are the shortest.
  left <- seq_along(ranks) <= ceiling(length(ranks) / 2)
  depth <- min(bars, 0) - ifelse(left, seq_along(ranks), rev(seq_along(ranks)))
  span <- c(1, max(length(ranks), 1 + x$criticalDifference))
  old <- graphics::par(mar = c(1, 1, 3, 1), xpd = NA)
  on.exit(graphics::par(old))
  graphics::plot.new()
  share <- min(0.4, (max(graphics::strwidth(labels, "inches")) + 0.2) / graphics::par("pin")[1L])
  margin <- diff(span) * share / (1 - 2 * share)
  graphics::plot.window(span + c(-margin, margin), c(min(depth, -5) - 0.5, 3), xaxs = "i")
  graphics::axis(3L, seq_along(ranks), pos = 0)
  edge <- ifelse(left, 1, length(ranks))
  graphics::segments(c(ranks, ranks), c(0 * depth, depth), c(ranks, edge), c(depth, depth))
  graphics::text(edge, depth, labels, pos = ifelse(left, 2L, 4L))
  graphics::segments(ranks[groups$first], bars, ranks[groups$last], bars, lwd = 5, col = "#0072B2")
  graphics::arrows(1, 2, 1 + x$criticalDifference, 2, length = 0.04, angle = 90, code = 3L)
  caption <- sprintf("Critical difference: %.2f", x$criticalDifference)
  graphics::text(1, 2, caption, adj = c(0, -1))
  graphics::title(...)
  invisible(x)
}

# The longest runs of sorted `ranks` that span less than `critical`.
indistinct_groups <- function(ranks, critical) {
  first <- seq_along(ranks)
  last <- findInterval(ranks + critical, ranks, left.open = TRUE)
  kept <- last > first & !duplicated(last)
  data.frame(first = first[kept], last = last[kept])
}
