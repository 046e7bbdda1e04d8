# Methods for a natively grown gbm object. The common uses need no other package.

#' @export
predict.caretrs_gbm <- function(object, newdata, n.trees = object$n.trees, type = "link", ...) {
  force(n.trees)
  if (...length() || missing(newdata)) {
    check_installed("gbm", "This kind of prediction")
    return(NextMethod())
  }
  type <- check_choice(type, c("link", "response"))
  stages <- vapply(n.trees, check_count, 0L, min = 0L, arg = "n.trees")
  if (any(stages > object$n.trees)) warn("The fit has only %d iterations.", object$n.trees)
  stages <- pmin.int(stages, as.integer(object$n.trees))
  threads <- threads_for(NROW(newdata), 2 * max(stages, 0L) * object$num.classes)
  scores <- native(rs_gbm_predict(object, gbm_columns(object, newdata), stages, threads))
  if (object$num.classes == 1L) {
    if (type == "response" && object$distribution$name == "bernoulli") scores <- plogis(scores)
    colnames(scores) <- stages
    return(if (length(stages) == 1L) c(scores) else scores)
  }
  dim(scores) <- c(nrow(scores), object$num.classes, length(stages))
  for (k in seq_along(stages)[type == "response"]) {
    scores[, , k] <- native(rs_posteriors(matrix(scores[, , k], ncol = object$num.classes)))
  }
  structure(scores, dimnames = list(NULL, object$classes, stages))
}

gbm_columns <- function(fit, newdata) {
  if (!is.character(fit$var.names) || length(fit$var.names) != length(fit$var.levels)) {
    abort("The fit is damaged: it does not describe its predictors.")
  }
  levels <- lapply(fit$var.levels, function(levels) if (is.character(levels)) levels)
  tree_columns(newdata, setNames(levels, fit$var.names))
}

#' @export
print.caretrs_gbm <- function(x, ...) {
  cat("A gradient boosted model with", x$distribution$name, "loss function.\n")
  cat(x$n.trees, "iterations were performed.\n")
  cat(
    "There were", length(x$var.names), "predictors of which", sum(gbm_influence(x) > 0),
    "had non-zero influence.\n"
  )
  invisible(x)
}

#' @export
summary.caretrs_gbm <- function(object, cBars = length(object$var.names), n.trees = object$n.trees,
                                plotit = TRUE, order = TRUE, method = NULL, normalize = TRUE, ...) {
  if (!is.null(method)) {
    check_installed("gbm", "This `method`")
    return(NextMethod())
  }
  influence <- gbm_influence(object, min(n.trees, object$n.trees))
  if (normalize) influence <- 100 * influence / sum(influence)
  if (order) influence <- influence[base::order(-influence)]
  if (plotit) {
    bars <- rev(utils::head(influence, if (cBars > 0) cBars else 10L))
    graphics::barplot(
      bars,
      horiz = TRUE, col = grDevices::rainbow(length(bars), start = 3 / 6, end = 4 / 6),
      xlab = "Relative influence", ...
    )
  }
  data.frame(var = names(influence), rel.inf = influence)
}

#' @export
plot.caretrs_gbm <- function(x, ...) {
  check_installed("gbm", "A plot of partial dependence")
  NextMethod()
}
