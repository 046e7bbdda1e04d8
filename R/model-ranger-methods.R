# Methods for a natively grown ranger object. The common uses need no other package.

ranger_model <- function(forest) {
  names <- forest[["independent.variable.names"]]
  list(
    layout = "ranger", forest = forest, classes = length(forest[["levels"]]),
    levels = forest[["covariate.levels"]] %||% setNames(vector("list", length(names)), names),
    by_levels = forest[["is.ordered"]] == FALSE
  )
}

#' @export
predict.caretrs_ranger <- function(object, data = NULL, ..., num.threads = NULL, verbose = TRUE) {
  if (...length()) {
    check_installed("ranger", "This kind of prediction")
    return(NextMethod())
  }
  forest <- object[["forest"]]
  threads <- ranger_threads(num.threads, prediction_threads(data, forest$num.trees))
  means <- run_forest(ranger_model(forest), data, rs_forest_predict, threads)
  colnames(means) <- forest[["levels"]]
  predictions <- switch(toString(forest$treetype),
    Regression = c(means),
    Classification = top_class(means),
    `Probability estimation` = means,
    abort("The fit is damaged: the type of its trees is unknown.")
  )
  prediction <- list(
    predictions = predictions, num.trees = forest$num.trees,
    num.independent.variables = object$num.independent.variables, num.samples = nrow(means),
    treetype = forest$treetype
  )
  structure(prediction, class = "ranger.prediction")
}

#' @export
print.caretrs_ranger <- function(x, ...) {
  error <- switch(x$treetype,
    Classification = list(`OOB prediction error` = sprintf("%1.2f %%", 100 * x$prediction.error)),
    Regression = list(
      `OOB prediction error (MSE)` = x$prediction.error, `R squared (OOB)` = x$r.squared
    ),
    list(`OOB prediction error (Brier s.)` = x$prediction.error)
  )
  facts <- c(
    list(
      Type = x$treetype, `Number of trees` = x$num.trees, `Sample size` = x$num.samples,
      `Number of independent variables` = x$num.independent.variables, Mtry = x$mtry,
      `Target node size` = x$min.node.size, `Variable importance mode` = x$importance.mode,
      Splitrule = x$splitrule
    ),
    `Number of random splits` = x$num.random.splits, error
  )
  cat("Ranger result\n\nCall:\n", deparse(x$call), "\n\n")
  for (label in names(facts)) cat(formatC(paste0(label, ":"), width = -33L), facts[[label]], "\n")
  invisible(x)
}
