#' Plot predictions against the truth
#'
#' `plotObsVsPred()` draws observed against predicted numbers, with the line of equality and a
#' smooth, or for classes each model's accuracy. `plotClassProbs()` draws the class probabilities
#' for each true class. Rows with an unknown outcome are left out.
#'
#' @param object The result of [extractPrediction()] or, for `plotClassProbs()`, [extractProb()].
#' @param equalRanges Whether both axes have the same range.
#' @param plotType `"histogram"` or `"densityplot"`.
#' @param useObjects Whether to split by the names of the fits as well as by their methods.
#' @param ... Passed to the lattice function.
#' @return A lattice plot.
#' @examples
#' none <- trainControl("none")
#' line <- train(mpg ~ wt + hp, mtcars[1:22, ], method = "lm", trControl = none)
#' plotObsVsPred(extractPrediction(list(line), mtcars[23:32, ], mtcars$mpg[23:32]))
#'
#' logistic <- train(mtcars["wt"], factor(mtcars$am), method = "glm", trControl = none)
#' plotClassProbs(extractProb(list(logistic)))
#' @export
plotObsVsPred <- function(object, equalRanges = TRUE, ...) {
  data <- known_outcomes(object, c("obs", "pred", "model", "dataType"))
  if (!is.numeric(data$obs)) {
    return(plot_accuracies(data, ...))
  }
  defaults <- list(
    obs ~ pred | model * dataType, data,
    xlab = "Predicted", ylab = "Observed", panel = panel_agreement
  )
  if (check_flag(equalRanges)) {
    limits <- grDevices::extendrange(r = range(data$obs, data$pred, finite = TRUE))
    defaults[c("xlim", "ylim")] <- list(limits)
  }
  trellis_plot(xyplot, defaults, ...)
}

#' @rdname plotObsVsPred
#' @export
plotClassProbs <- function(object, plotType = "histogram", useObjects = FALSE, ...) {
  plotType <- check_choice(plotType, c("histogram", "densityplot"))
  splits <- c("dataType", "model", if (check_flag(useObjects)) "object")
  data <- known_outcomes(object, c("obs", splits))
  classes <- levels(as.factor(data$obs))
  # The second of two probabilities says nothing new.
  if (length(classes) == 2L) classes <- classes[1L]
  stacked <- stack_probabilities(data, classes, splits)
  panels <- c("class", if (plotType == "histogram") "truth", splits)
  panels <- intersect(panels, varying_columns(stacked, panels))
  defaults <- list(
    panel_formula(NULL, "probability", panels), stacked,
    xlab = if (length(classes) == 1L) paste("Probability of", classes) else "Probability"
  )
  if (plotType == "histogram") {
    return(trellis_plot(histogram, defaults, ...))
  }
  trellis_plot(densityplot, c(defaults, list(groups = stacked$obs, auto.key = TRUE)), ...)
}

# A row for each row of `data` and each of `classes`.
stack_probabilities <- function(data, classes, splits) {
  probability <- unlist(.subset(data, locate_columns(data, classes, "object")), use.names = FALSE)
  if (!is.numeric(probability) || all(is.na(probability))) {
    abort("`object` must have probabilities in the column %s.", quote_names(classes))
  }
  rows <- nrow(data)
  columns <- lapply(.subset(data, c("obs", splits)), rep, length(classes))
  new_frame(c(columns, list(
    probability = probability, truth = value_factor(columns$obs, name = "Data"),
    class = new_factor(rep(seq_along(classes), each = rows), paste("Prob:", classes))
  )))
}

known_outcomes <- function(object, columns) {
  data <- as_predictors(object)
  if (is.matrix(data)) data <- as.data.frame(data)
  names(data)[locate_columns(data, columns, "object")] <- columns
  if (anyNA(data$obs)) data <- data[!is.na(data$obs), , drop = FALSE]
  if (!nrow(data)) abort("`object` has no rows with an observed outcome.")
  data
}

plot_accuracies <- function(data, ...) {
  right <- as.character(data$obs) == as.character(data$pred)
  rates <- aggregate(list(Accuracy = right), data[c("model", "dataType")], mean, na.rm = TRUE)
  defaults <- list(factor(model) ~ Accuracy, rates, groups = rates$dataType, auto.key = TRUE)
  trellis_plot(dotplot, defaults, ...)
}

panel_agreement <- function(x, y, ...) {
  panel.abline(0, 1, lty = 2, col = "grey50")
  panel.xyplot(x, y, ...)
  if (length(unique(x)) >= 10L) {
    # loess is quicker on sorted points.
    sorted <- order(x)
    panel.loess(x[sorted], y[sorted], span = 0.75)
  }
}
