#' Resampled performance at several probability thresholds
#'
#' Scores the held-out predictions of a two-class fit at each threshold, and averages over
#' resamples.
#'
#' As in caret, a row gets the first class when its probability is *above* the threshold, whereas
#' [rocCurve()] and `predict()` also include a probability equal to it.
#'
#' One fit gives a plain data frame, as in caret. A list of fits, even of one, gives a data frame
#' that `plot()` and `ggplot()` draw, with a panel for each statistic and a line for each model.
#'
#' @param x A [train()] or [nestedTrain()] fit that saved its class probabilities, or a named list
#'   of such fits. For `plot()`, the result for a list.
#' @param threshold Probabilities of the first class, or of the fit's `positive` class.
#' @param final Score only the winning tuning parameters? `FALSE` needs `savePredictions = "all"`.
#' @param statistics `"all"`, or some of the names in `byClass` of [confusionMatrix()],
#'   `"Accuracy"`, `"Kappa"`, `"J"` (Youden's index) and `"Dist"` (the distance to perfect
#'   sensitivity and specificity). The plots default to the first four that are present.
#' @return A data frame with the tuning parameters, `prob_threshold` and the statistics. A resample
#'   in which a statistic is undefined is left out of its mean, with a warning. For a list, the
#'   columns `model` and `positive` replace the tuning parameters.
#' @examples
#' flowers <- droplevels(iris[51:150, ])
#' control <- trainControl("cv", 5, classProbs = TRUE, savePredictions = "final")
#' fit <- train(Species ~ Sepal.Length, flowers, method = "glm", trControl = control)
#' thresholder(fit, c(0.3, 0.5, 0.7), statistics = c("Sensitivity", "Specificity", "J"))
#'
#' petals <- train(Species ~ Petal.Width, flowers, method = "glm", trControl = control)
#' rates <- thresholder(list(sepals = fit, petals = petals), 1:9 / 10, statistics = c("J", "Kappa"))
#' plot(rates)
#' @export
thresholder <- function(x, threshold, final = TRUE, statistics = "all") {
  fits <- as_fit_list(x, "a fit from `train()`")
  threshold <- sort(unique(check_probabilities(threshold)))
  known <- c(class_statistic_names, "Accuracy", "Kappa", "J", "Dist")
  if (identical(statistics, "all")) statistics <- known
  statistics <- vapply(statistics, check_choice, "", known, "statistics", USE.NAMES = FALSE)
  final <- check_flag(final)
  # Fits may order their levels differently. The first fit's positive class holds for all.
  positive <- fits[[1L]]$control$positive %||% fits[[1L]]$levels[1L]
  tables <- lapply(fits, threshold_table, threshold, final, statistics, positive)
  if (is_tuned_fit(x)) {
    return(tables[[1L]])
  }
  stack_thresholds(setNames(tables, model_labels(fits)), c("prob_threshold", statistics), positive)
}

threshold_table <- function(fit, threshold, final, statistics, positive) {
  saved <- held_out_scores(fit, if (final) fit$bestTune)
  check_summary_classes(saved$obs, "thresholder", exactly_two = TRUE)
  classes <- levels(saved$obs)
  saved$obs <- relabel(saved$obs, union(classes[locate_positive(positive, classes)], classes))
  # The outer predictions of nestedTrain() belong to no one candidate.
  tuned <- intersect(names(fit$bestTune), names(saved))
  candidates <- if (length(tuned)) unique(saved[tuned]) else new_frame(list(), 1L)
  if (length(tuned)) candidates <- take_rows(candidates, do.call(order, unname(candidates)))
  scores <- lapply(seq_len(nrow(candidates)), function(row) {
    held_out <- winning_rows(saved, take_rows(candidates, row))
    score_thresholds(held_out, threshold)[, , statistics, drop = FALSE]
  })
  undefined <- Reduce(`|`, lapply(scores, apply, 3L, anyNA))
  if (any(undefined)) {
    warn("Means leave out the resamples with no value for %s.", quote_names(statistics[undefined]))
  }
  means <- do.call(rbind, lapply(scores, colMeans, na.rm = TRUE))
  rows <- rep(seq_len(nrow(candidates)), each = length(threshold))
  cbind(take_rows(candidates, rows), prob_threshold = threshold, means)
}

# An array of resamples by thresholds by statistics.
score_thresholds <- function(held_out, threshold) {
  check_size(16 * nrow(held_out) * length(threshold), "So many values of `threshold`")
  resample <- factor(held_out$Resample %||% integer(nrow(held_out)))
  held_out <- take_rows(held_out, order(resample))
  first <- held_out$.prob[[levels(held_out$obs)[1L]]]
  rates <- score_rates(2L - outer(first, threshold, ">"), held_out$obs, tabulate(resample))
  misses <- 1 - rates[, c("Sensitivity", "Specificity"), drop = FALSE]
  rates <- cbind(rates, J = 1 - rowSums(misses), Dist = sqrt(rowSums(misses^2)))
  shape <- c(nlevels(resample), length(threshold), ncol(rates))
  array(rates, shape, list(NULL, NULL, colnames(rates)))
}

# Each candidate of a fit that has several counts as a model.
stack_thresholds <- function(tables, columns, positive) {
  model <- unlist(use.names = FALSE, Map(function(table, name) {
    candidate <- candidate_labels(table[setdiff(names(table), columns)])
    if (all(candidate == candidate[1L])) rep(name, nrow(table)) else paste0(name, ": ", candidate)
  }, tables, names(tables)))
  values <- do.call(rbind, unname(lapply(tables, `[`, columns)))
  stacked <- cbind(model = factor(model, unique(model)), positive = positive, values)
  structure(stacked, class = c("caretrs_thresholds", "data.frame"))
}

#' @rdname thresholder
#' @param y,environment Unused.
#' @param ... For `plot()`, passed to [lattice::xyplot()].
#' @export
plot.caretrs_thresholds <- function(x, y = NULL, ..., statistics = NULL) {
  lattice_chart(thresholds_chart(x, statistics), ...)
}

#' @rdname thresholder
#' @param data The result for a list of fits.
#' @param mapping If given, `data` is treated as a plain data frame, and no layers are added.
#' @exportS3Method ggplot2::ggplot
ggplot.caretrs_thresholds <- function(data, mapping = NULL, ..., statistics = NULL,
                                      environment = NULL) {
  if (!is.null(mapping)) {
    return(ggplot2::ggplot(as.data.frame(data), mapping, ...))
  }
  ggplot_chart(thresholds_chart(data, statistics))
}

thresholds_chart <- function(x, statistics) {
  present <- setdiff(names(x), c("model", "positive", "prob_threshold"))
  statistics <- check_members(statistics %||% utils::head(present, 4L), present, "statistics")
  data <- data.frame(
    x = x$prob_threshold, y = unlist(x[statistics], use.names = FALSE), line = droplevels(x$model),
    panel = gl(length(statistics), nrow(x), labels = statistics)
  )
  title <- paste("Positive class:", x$positive[1L])
  new_chart(data, "Threshold", "Mean over resamples", title, ylim = 0:1)
}
