#' Plot ROC and precision-recall curves
#'
#' Draws one curve or overlays several, with each model's area and the positive class. The dashed
#' line is what guessing would give.
#'
#' @param x,data The result of [rocCurve()] or [prCurve()].
#' @param y Optionally, another curve to overlay.
#' @param mapping Optionally, another curve to overlay. If it is an aesthetic mapping, `data` is
#'   treated as the plain data frame that it also is, and no layers are added.
#' @param ... More curves to overlay, named as the key should show them. For `plot()`, other
#'   arguments go to [lattice::xyplot()].
#' @param plot `"curve"`, or `"threshold"` to draw each of the two rates against the threshold.
#' @param environment Unused.
#' @return A lattice or ggplot2 plot.
#' @examples
#' weight <- rocCurve(-mtcars$wt, mtcars$am, positive = 1)
#' economy <- rocCurve(mtcars$mpg, mtcars$am, positive = 1)
#' plot(weight, economy)
#' plot(economy, plot = "threshold")
#' @export
plot.caretrs_curve <- function(x, y = NULL, ..., plot = c("curve", "threshold")) {
  arguments <- list(x, y, ...)
  curve <- overlay_curves(arguments, substitute(list(x, y, ...)))
  settings <- Filter(Negate(is_curve), arguments[-(1:2)])
  do.call(lattice_chart, c(list(curve_chart(curve, plot)), settings), quote = TRUE)
}

#' @rdname plot.caretrs_curve
#' @exportS3Method ggplot2::ggplot
ggplot.caretrs_curve <- function(data, mapping = NULL, ..., plot = c("curve", "threshold"),
                                 environment = NULL) {
  if (!is.null(mapping) && !is_curve(mapping)) {
    return(ggplot2::ggplot(as.data.frame(data), mapping, ...))
  }
  curve <- overlay_curves(list(data, mapping, ...), substitute(list(data, mapping, ...)))
  ggplot_chart(curve_chart(curve, plot))
}

is_curve <- function(x) inherits(x, "caretrs_curve")

# The curves among `arguments` as one. `call` lists the expressions that they came from.
overlay_curves <- function(arguments, call) {
  curves <- vapply(arguments, is_curve, NA)
  if (sum(curves) == 1L) {
    return(arguments[[1L]])
  }
  variables <- vapply(as.list(call)[-1L], function(x) if (is.name(x)) as.character(x) else "", "")
  given <- names(arguments) %||% character(length(arguments))
  labelled <- setNames(arguments, ifelse(nzchar(given), given, variables))[curves]
  bind_curves(setNames(labelled, model_labels(labelled)))
}

curve_chart <- function(curve, plot) {
  plot <- check_choice(plot, c("curve", "threshold"))
  points <- as.data.frame(curve)
  roc <- attr(curve, "kind") == "roc"
  title <- sprintf("%s (positive class: %s)", curve_title(curve), attr(curve, "positive"))
  points$line <- points$model %||% gl(1L, nrow(points), labels = "Model")
  if (plot == "threshold") {
    rates <- if (roc) c("Sensitivity", "Specificity") else c("Recall", "Precision")
    return(threshold_chart(points, rates, paste("Positive class:", attr(curve, "positive"))))
  }
  areas <- sprintf("%s %.3f", if (roc) "AUC" else "average precision", attr(curve, "auc"))
  levels(points$line) <- paste0(sprintf("%s: ", levels(points$model)), areas)
  if (roc) roc_chart(points, title) else precision_recall_chart(points, title)
}

roc_chart <- function(points, title) {
  data <- new_frame(list(x = 1 - points$specificity, y = points$sensitivity, line = points$line))
  chance <- list(x = 0:1, y = 0:1)
  new_chart(data, "1 - Specificity", "Sensitivity", title, 0:1, 0:1, square = TRUE, chance = chance)
}

# Drawn as the steps whose area is the average precision: straight lines would flatter the model.
precision_recall_chart <- function(points, title) {
  reached <- which(points$tp + points$fp > 0)
  twice <- rep(reached, each = 2L)
  data <- new_frame(list(
    x = points$recall[twice - 1:0], y = points$precision[twice], line = points$line[twice]
  ))
  chance <- list(x = 0:1, y = rep(points$precision[nrow(points)], 2L))
  new_chart(data, "Recall", "Precision", title, 0:1, 0:1, square = TRUE, chance = chance)
}

threshold_chart <- function(points, rates, title) {
  # A rate holds from its own threshold up to the next higher one.
  inner <- which(points$tp + points$fp > 0)
  twice <- rep(inner, each = 2L)
  data <- new_frame(list(
    x = rep(points$threshold[twice - 1:0], 2L),
    y = unlist(lapply(points[tolower(rates)], `[`, twice), use.names = FALSE),
    line = rep(points$line[twice], 2L), panel = gl(2L, length(twice), labels = rates)
  ))
  new_chart(data, "Threshold", "Rate", title, ylim = 0:1)
}
