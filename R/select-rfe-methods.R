#' Use the result of recursive feature elimination
#'
#' Print and plot the metrics by size, predict from the final model, list its predictors and their
#' importance, or refit it at another size.
#'
#' @param x,object,data The result of [rfe()]. For `update()`, `x` is the predictors, and for the
#'   lattice plots `data` is not used.
#' @param top The number of predictors to name.
#' @param digits The significant digits to print.
#' @param newdata A matrix or data frame. Without a formula, the chosen predictors suffice.
#' @param drop Whether to keep only the chosen predictors.
#' @param y The outcome.
#' @param size The number of predictors for the new final model.
#' @param metric The metric to plot.
#' @param output `"layered"` for the plot, `"ggplot"` for one without layers, or `"data"`.
#' @param mapping,environment Not used.
#' @param ... Arguments for the lattice function. Otherwise not used.
#' @return `predict()` returns what the `pred` function does, `predictors()` the chosen names, and
#'   `varImp()` their mean importance at the chosen size. `update()` returns a new result. `plot()`
#'   and `ggplot()` draw the mean metric by size, and the other plots that of each resample.
#' @examples
#' set.seed(1)
#' profile <- rfe(mpg ~ ., mtcars, sizes = 1:4, rfeControl = rfeControl(lmFuncs, number = 5))
#' varImp(profile)
#' predict(profile, head(mtcars))
#' predictors(update(profile, mtcars, mtcars$mpg, size = 2))
#' plot(profile, type = c("g", "o"))
#' @name rfe_methods
#' @export
print.caretrs_rfe <- function(x, top = 5, digits = max(3, getOption("digits") - 3), ...) {
  print_selection_heading(x, "Recursive feature selection", " over subset size")
  table <- format(x$results, digits = digits)
  table$Selected <- ifelse(x$results$Variables == x$optsize, "*", "")
  print(table, row.names = FALSE)
  shown <- utils::head(x$optVariables, top)
  cat("\nThe top ", length(shown), " variables (out of ", x$optsize, "):\n   ", sep = "")
  cat(toString(shown), "\n\n", sep = "")
  invisible(x)
}

print_selection_heading <- function(x, title, detail = "") {
  cat("\n", title, "\n\nOuter resampling method: ", resampling_text(x), " \n\n", sep = "")
  cat("Resampling performance", detail, ":\n\n", sep = "")
}

#' @rdname rfe_methods
#' @export
predict.caretrs_rfe <- function(object, newdata, ...) {
  warn_unused(...)
  if (missing(newdata)) abort("`newdata` is needed.")
  predict_selected(object, selection_inputs(object, newdata, object$optVariables))
}

#' @rdname rfe_methods
#' @export
predictors.rfe <- function(x, ...) x$optVariables

#' @rdname rfe_methods
#' @export
varImp.rfe <- function(object, drop = FALSE, ...) {
  ranks <- object$variables
  sizes <- unique(ranks$Variables)
  means <- mean_importance(ranks[ranks$Variables == min(sizes[sizes >= object$optsize]), ])
  importance_frame(if (check_flag(drop)) means[names(means) %in% object$optVariables] else means)
}

#' @rdname rfe_methods
#' @export
update.caretrs_rfe <- function(object, x, y, size, ...) {
  warn_unused(...)
  size <- check_count(size, max = max(object$results$Variables))
  job <- list(functions = object$control$functions, dots = object$dots)
  needed <- as.character(job$functions$selectVar(object$variables, size))
  data <- selection_data(selection_inputs(object, x, needed), y)
  refitted <- fit_best_subset(job, data, object$variables, size)
  object[names(refitted)] <- refitted
  if (!is.null(object[["resample"]]) && !size %in% object$resample$Variables) {
    warn("The saved resamples are for another size, and were removed.")
    object["resample"] <- list(NULL)
  }
  object
}

size_profile <- function(fit, metric) {
  metric <- check_choice(metric, fit$perfNames)
  list(
    metric = metric, chosen = fit$results$Variables == fit$optsize,
    label = sprintf("%s (%s)", metric, scheme_title(fit$control$method))
  )
}

#' @rdname rfe_methods
#' @export
plot.caretrs_rfe <- function(x, metric = x$metric, ...) {
  view <- size_profile(x, metric)
  panel <- function(x, y, ...) {
    panel.xyplot(x, y, ...)
    panel.points(x[view$chosen], y[view$chosen], pch = 16)
  }
  formula <- panel_formula(view$metric, "Variables")
  trellis_plot(xyplot, list(formula, data = x$results, ylab = view$label, panel = panel), ...)
}

#' @rdname rfe_methods
#' @exportS3Method ggplot2::ggplot
ggplot.caretrs_rfe <- function(data = NULL, mapping = NULL, metric = data$metric[1L],
                               output = "layered", ..., environment = NULL) {
  output <- check_choice(output, c("layered", "ggplot", "data"))
  view <- size_profile(data, metric)
  if (output == "data") {
    return(data$results)
  }
  plot <- ggplot2::ggplot(data$results, ggplot2::aes(.data$Variables, .data[[view$metric]])) +
    ggplot2::labs(y = view$label)
  if (output == "ggplot") {
    return(plot)
  }
  plot + ggplot2::geom_line() + ggplot2::geom_point() +
    ggplot2::geom_point(data = data$results[view$chosen, ], colour = "blue", size = 3)
}

# What the plots of a fit's resamples read, with the size as its tuning parameter.
as_tuned <- function(selection) {
  list(
    resample = selection[["resample"]], method = class(selection)[2L],
    modelInfo = list(parameters = list(parameter = "Variables"))
  )
}

#' @rdname rfe_methods
#' @export
histogram.caretrs_rfe <- function(x, data = NULL, metric = x$metric[1L], ...) {
  histogram.caretrs_train(as_tuned(x), metric = metric, ...)
}

#' @rdname rfe_methods
#' @export
densityplot.caretrs_rfe <- function(x, data = NULL, metric = x$metric[1L], ...) {
  densityplot.caretrs_train(as_tuned(x), metric = metric, ...)
}

#' @rdname rfe_methods
#' @export
xyplot.caretrs_rfe <- function(x, data = NULL, metric = x$metric[1L], ...) {
  xyplot.caretrs_train(as_tuned(x), metric = metric, ...)
}

#' @rdname rfe_methods
#' @export
stripplot.caretrs_rfe <- function(x, data = NULL, metric = x$metric[1L], ...) {
  stripplot.caretrs_train(as_tuned(x), metric = metric, ...)
}
