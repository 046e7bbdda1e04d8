#' Print and plot variable importance
#'
#' Predictors are ranked by their score, or with a score for each class by the largest. As in caret,
#' ties are broken at random.
#'
#' @param x,data The result of [varImp()] on a fit of [train()].
#' @param top How many predictors to show.
#' @param digits The significant digits to print.
#' @param mapping,environment Not used.
#' @param ... Passed to [print.data.frame()] or [lattice::dotplot()].
#' @return `print()` returns `x`, `plot()` a lattice plot and `ggplot()` a ggplot.
#' @examples
#' fit <- train(mpg ~ ., mtcars, method = "lm", trControl = trainControl("none"))
#' print(varImp(fit), top = 3)
#' plot(varImp(fit), top = 5)
#' @export
plot.caretrs_varImp <- function(x, top = nrow(x$importance), ...) {
  scores <- stacked_importance(x, top)
  formula <- if (is.null(scores$Class)) Feature ~ Importance else Feature ~ Importance | Class
  defaults <- list(formula, scores, panel = panel_needles, prepanel = prepanel_from_zero)
  trellis_plot(dotplot, defaults, ...)
}

#' @rdname plot.caretrs_varImp
#' @exportS3Method ggplot2::ggplot
ggplot.caretrs_varImp <- function(data, mapping = NULL, top = nrow(data$importance), ...,
                                  environment = NULL) {
  scores <- stacked_importance(data, top)
  ggplot2::ggplot(scores, ggplot2::aes(.data$Feature, .data$Importance)) +
    ggplot2::geom_col() +
    ggplot2::coord_flip() +
    if (!is.null(scores$Class)) ggplot2::facet_wrap("Class")
}

#' @rdname plot.caretrs_varImp
#' @export
print.caretrs_varImp <- function(x, top = min(20, nrow(x$importance)),
                                 digits = max(3, getOption("digits") - 3), ...) {
  shown <- top_importance(x, top)
  cat(x$model, "variable importance\n\n")
  if (ncol(shown) > 1L) cat("  variables are sorted by maximum importance across the classes\n")
  if (nrow(shown) < nrow(x$importance)) {
    note <- "  only %d most important variables shown (out of %d)\n\n"
    cat(sprintf(note, nrow(shown), nrow(x$importance)))
  }
  print(shown, digits = digits, ...)
  invisible(x)
}

top_importance <- function(x, top) {
  top <- check_number(top, min = 0)
  importance <- as.data.frame(x$importance)
  if (ncol(importance) == 2L && isTRUE(all.equal(importance[[1L]], importance[[2L]]))) {
    importance <- setNames(importance[1L], "Importance")
  }
  best <- do.call(pmax, c(unname(importance), na.rm = TRUE))
  importance[utils::head(order_shuffling_ties(-best), top), , drop = FALSE]
}

# Makes the same draws as caret, so that a script's later random numbers are the same too.
order_shuffling_ties <- function(x) {
  ranked <- order(x)
  x <- x[ranked]
  tied <- x %in% x[duplicated(x, incomparables = NA)]
  ranked[order(x, replace(numeric(length(x)), tied, runif(sum(tied))))]
}

stacked_importance <- function(x, top) {
  shown <- top_importance(x, top)
  if (!nrow(shown)) abort("There are no scores to plot: no predictors, or `top` is 0.")
  scores <- data.frame(
    Importance = unlist(shown, use.names = FALSE),
    Feature = factor(rownames(shown), rev(rownames(shown)))
  )
  if (ncol(shown) > 1L) scores$Class <- gl(ncol(shown), nrow(shown), labels = names(shown))
  scores
}

prepanel_from_zero <- function(x, ...) list(xlim = range(0, x, finite = TRUE))

panel_needles <- function(x, y, col = trellis.par.get("dot.symbol")$col,
                          pch = trellis.par.get("dot.symbol")$pch, ...) {
  panel.abline(v = 0)
  panel.segments(0, as.numeric(y), x, as.numeric(y))
  panel.xyplot(x, y, col = col, pch = pch, ...)
}
