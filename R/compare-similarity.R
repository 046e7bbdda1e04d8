#' Find models that behave alike across resamples
#'
#' Each model is a point whose coordinates are its scores on the resamples. `prcomp()` gives the
#' principal components of these points, and `cluster()` their hierarchical clustering.
#'
#' @param x The result of [resamples()]; for `plot()`, that of `prcomp()`.
#' @param metric The name of one metric.
#' @param what `"scree"` for the components' standard deviations, `"cumulative"` for their share of
#'   the variance, `"loadings"` for the resamples and `"components"` for the models.
#' @param dims The number of components to show for the last two.
#' @param ... Passed to [stats::prcomp()], [hclust()] or the lattice function.
#' @return A `prcomp` or `hclust` object that also has the `metric`. `plot()` gives a lattice plot.
#' @examples
#' fits <- lapply(c(a = mpg ~ wt, b = mpg ~ wt + hp, c = mpg ~ qsec), function(formula) {
#'   set.seed(1)
#'   train(formula, mtcars, method = "lm", trControl = trainControl("cv", 5))
#' })
#' plot(prcomp(resamples(fits)), what = "components", dims = 2)
#' plot(cluster(resamples(fits)))
#' @export
cluster <- function(x, ...) UseMethod("cluster")

#' @export
cluster.default <- function(x, ...) abort("`x` must come from resamples(), not be %s.", describe(x))

#' @rdname cluster
#' @export
cluster.caretrs_resamples <- function(x, metric = x$metrics[1L], ...) {
  tree <- hclust(dist(model_points(x, metric)), ...)
  tree[c("call", "metric")] <- list(call_as("cluster.resamples", match.call()), metric)
  structure(tree, class = c("cluster.resamples", "hclust"))
}

#' @rdname cluster
#' @export
prcomp.caretrs_resamples <- function(x, metric = x$metrics[1L], ...) {
  points <- model_points(x, metric)
  resamples <- x$values$Resample
  colnames(points) <- sprintf(
    "Resample%0*d", nchar(length(resamples)), match(colnames(points), resamples)
  )
  components <- prcomp(points, ...)
  components[c("call", "metric")] <- list(call_as("prcomp.resamples", match.call()), metric)
  structure(components, class = c("caretrs_prcomp.resamples", "prcomp.resamples", "prcomp"))
}

model_points <- function(x, metric) {
  points <- t(score_matrix(x, metric))
  kept <- is.finite(colSums(points))
  if (!any(kept)) abort("No resample has a value of `%s` for every model.", metric)
  warn_left_out(sum(!kept), length(kept), "resamples")
  points[, kept, drop = FALSE]
}

explained_share <- function(x) cumsum(x$sdev^2) / sum(x$sdev^2)

#' @export
print.caretrs_prcomp.resamples <- function(x, digits = max(3L, getOption("digits") - 3L),
                                           print.x = FALSE, ...) {
  print_call(x$call)
  cat("Metric:", x$metric, "\n")
  spread <- rbind(`Std. Dev. ` = x$sdev, `Cum. Percent Var. ` = explained_share(x))
  colnames(spread) <- character(ncol(spread))
  print(spread, digits = digits, ...)
  cat("\nRotation:\n")
  print(x$rotation, digits = digits, ...)
  if (print.x) {
    cat("\nRotated variables:\n")
    print(x$x, digits = digits, ...)
  }
  invisible(x)
}

#' @rdname cluster
#' @export
plot.caretrs_prcomp.resamples <- function(x, what = "scree", dims = max(2, ncol(x$rotation)), ...) {
  what <- check_choice(what, c("scree", "cumulative", "loadings", "components"))
  if (what %in% c("loadings", "components")) {
    return(component_plot(x, what, check_count(dims, 2L, ncol(x$rotation)), ...))
  }
  scree <- what == "scree"
  component <- paste0("PC", seq_along(x$sdev))
  size <- if (scree) x$sdev else explained_share(x)
  bars <- list(name = factor(component, component), size = size)
  label <- if (scree) "Standard Deviation" else "Cumulative Share of Variance"
  trellis_plot(barchart, list(size ~ name, data = bars, ylab = label, origin = 0), ...)
}

# All axes share one scale, so that minor components look minor.
component_plot <- function(x, what, dims, ...) {
  points <- as.data.frame(if (what == "loadings") x$rotation else x$x)[seq_len(dims)]
  limits <- grDevices::extendrange(unlist(points))
  defaults <- list(main = x$metric, type = c("p", "g"))
  if (what == "components") {
    defaults$groups <- factor(rownames(points), rownames(points))
    defaults$auto.key <- list(space = "right")
  }
  if (dims > 2L) {
    defaults$prepanel.limits <- function(x) limits
    return(trellis_plot(splom, c(list(points), defaults), ...))
  }
  axes <- list(PC2 ~ PC1, data = points, xlim = limits, ylim = limits)
  trellis_plot(xyplot, c(axes, defaults), ...)
}
