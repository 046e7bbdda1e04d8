# Methods for a natively grown randomForest object. The common uses need no other package.

rf_model <- function(fit) {
  forest <- fit[["forest"]]
  list(
    layout = "randomForest", forest = forest, classes = length(fit[["classes"]]),
    levels = lapply(forest[["xlevels"]], function(levels) if (is.character(levels)) levels),
    by_levels = forest[["ncat"]] > 1
  )
}

#' @export
predict.caretrs_randomForest <- function(object, newdata, type = "response", ...) {
  type <- check_choice(type, c("response", "prob", "vote", "class"))
  if (missing(newdata)) {
    return(if (type %in% c("prob", "vote")) object$votes else object$predicted)
  }
  if (...length()) {
    check_installed("randomForest", "This kind of prediction")
    return(NextMethod())
  }
  threads <- prediction_threads(newdata, object$forest$ntree)
  means <- run_forest(rf_model(object), newdata, rs_forest_predict, threads)
  rows <- rownames(newdata)
  if (is.null(object[["classes"]])) {
    if (type != "response") abort("`type = \"%s\"` needs a classification forest.", type)
    return(setNames(c(means), rows))
  }
  colnames(means) <- object$classes
  if (type %in% c("prob", "vote")) {
    return(as_votes(means, rows))
  }
  cutoff <- per_group(object$forest$cutoff %||% NA, object$classes, "cutoff")
  if (any(cutoff != cutoff[1L])) means <- means / rep(cutoff, each = nrow(means))
  setNames(top_class(means), rows)
}

#' @export
print.caretrs_randomForest <- function(x, ...) {
  line <- function(label, ..., width = 36L) {
    cat(formatC(label, width = width), ": ", ..., "\n", sep = "")
  }
  cat("\nCall:\n", deparse(x$call), "\n")
  line("Type of random forest", x$type)
  line("Number of trees", x$ntree)
  line("No. of variables tried at each split", x$mtry)
  cat("\n")
  if (x$type == "classification") {
    line("OOB estimate of  error rate", round(100 * x$err.rate[x$ntree, 1L], 2L), "%", width = 35L)
    cat("Confusion matrix:\n")
    print(x$confusion)
  } else {
    line("Mean of squared residuals", x$mse[x$ntree], width = 35L)
    line("% Var explained", round(100 * x$rsq[x$ntree], 2L), width = 35L)
  }
  invisible(x)
}

#' @export
plot.caretrs_randomForest <- function(x, type = "l", main = deparse1(substitute(x)), ...) {
  errors <- x$err.rate %||% x$mse
  trees <- seq_len(x$ntree)
  graphics::matplot(trees, errors, type, xlab = "trees", ylab = "Error", main = main, ...)
  invisible(errors)
}
