#' ROC and precision-recall curves
#'
#' How well scores separate one class from the other, at every threshold. A row counts as positive
#' when its score is at least the threshold. Tied scores move together, and count half in the area.
#'
#' Higher scores always stand for the `positive` class: an area below 0.5 is reported as it is,
#' never flipped. The first level is the default, which is 0 or `FALSE` for such outcomes, so name
#' `positive` for the predictions of a [glm()]. Rows with missing values are left out with a
#' warning.
#'
#' The curve of a fit pools its held-out predictions. Its area can differ a little from the `ROC` of
#' [train()], which is the mean of the resamples' areas.
#'
#' @param score One of:
#'   * a numeric vector, higher for the positive class;
#'   * a matrix or data frame of probabilities, with a column named after each class;
#'   * a [train()] or [nestedTrain()] fit that saved its class probabilities, without `reference`;
#'   * for several models, a named list of those, or a data frame with a column for each model.
#' @param reference The true classes.
#' @param positive The class of interest, by default that of a fit's [trainControl()], or else the
#'   first of two. With more classes, it is set against the rest.
#' @param average For the probabilities of more than two classes, without `positive`: `"rest"`
#'   averages the areas of each class against the rest, as [multiClassSummary()] does, and `"pairs"`
#'   those of all pairs of classes, which is Hand and Till's measure.
#' @return `rocAuc()` gives the area under the ROC curve: a number, or one for each model.
#'
#'   The curves are data frames with a row for each `threshold`, from `Inf`, where nothing is called
#'   positive, down to the lowest score. They have the columns `sensitivity` and `specificity`, or
#'   `recall` and `precision`; the counts `tp`, `fp`, `fn` and `tn`; and, for several models,
#'   `model`. The attributes are `positive` and `auc`, which for `prCurve()` is the average
#'   precision. `rbind(a = curve1, b = curve2)` joins the curves of several models.
#' @seealso [bestThreshold()], [plot.caretrs_curve()]
#' @examples
#' by_weight <- fitted(glm(am ~ wt, binomial, mtcars))
#' by_power <- fitted(glm(am ~ hp, binomial, mtcars))
#' rocAuc(by_weight, mtcars$am, positive = 1)
#' prCurve(by_weight, mtcars$am, positive = 1)
#' plot(rocCurve(list(weight = by_weight, power = by_power), mtcars$am, positive = 1))
#' @export
rocCurve <- function(score, reference = NULL, positive = NULL) {
  build_curve(scored_models(score, reference, positive), "roc", function(n) {
    list(sensitivity = n$tp / (n$tp + n$fn), specificity = n$tn / (n$tn + n$fp))
  })
}

#' @rdname rocCurve
#' @export
prCurve <- function(score, reference = NULL, positive = NULL) {
  build_curve(scored_models(score, reference, positive), "pr", function(n) {
    # Calling nothing positive makes no false call.
    list(recall = n$tp / (n$tp + n$fn), precision = replace(n$tp / (n$tp + n$fp), 1L, 1))
  })
}

#' @rdname rocCurve
#' @export
rocAuc <- function(score, reference = NULL, positive = NULL, average = c("rest", "pairs")) {
  average <- if (missing(average)) "rest" else check_choice(average, c("rest", "pairs"))
  vapply(split_models(score, reference), function(model) {
    classes <- attr(model$obs, "levels")
    if (is.null(positive) && length(classes) > 2L && NCOL(model$score) > 1L) {
      return(multi_class_area(model$score, model$obs, average))
    }
    rank_both_classes(score_of_class(model, positive), points = FALSE)$roc
  }, 0)
}

multi_class_area <- function(prob, obs, average) {
  present <- which(tabulate(obs, nlevels(obs)) > 0L)
  if (length(present) < 2L) abort("`reference` needs rows of at least two classes.")
  scores <- lapply(present, class_score, score = prob, classes = levels(obs))
  check_same_length(scores[[1L]], obs, c("score", "reference"))
  warn_incomplete(c(scores, list(obs)))
  area <- function(score, obs, positive) {
    rank_both_classes(list(score = score, obs = obs, positive = positive), points = FALSE)$roc
  }
  if (average == "rest") {
    return(mean(mapply(area, scores, list(obs), present)))
  }
  members <- split(seq_along(obs), obs)[present]
  pairs <- which(diag(length(present)) == 0, arr.ind = TRUE)
  mean(apply(pairs, 1L, function(pair) {
    rows <- unlist(members[pair], use.names = FALSE)
    area(scores[[pair[1L]]][rows], obs[rows], present[pair[1L]])
  }))
}

# `rates` turns the four counts into the two columns of this `kind` of curve.
build_curve <- function(models, kind, rates) {
  curves <- lapply(models, function(model) {
    ranked <- rank_both_classes(model)
    last <- length(ranked$tp)
    counts <- list(
      tp = ranked$tp, fp = ranked$fp,
      fn = ranked$tp[last] - ranked$tp, tn = ranked$fp[last] - ranked$fp
    )
    columns <- c(ranked["threshold"], rates(counts), counts)
    new_curve(columns, kind, ranked[[kind]], positive_label(model))
  })
  if (is.null(names(curves))) curves[[1L]] else bind_curves(curves)
}

new_curve <- function(columns, kind, auc, positive) {
  structure(
    new_frame(columns),
    kind = kind, auc = auc, positive = positive, class = c("caretrs_curve", "data.frame")
  )
}

# `curves` is a named list. One that already holds several models keeps their names.
bind_curves <- function(curves) {
  shared <- function(name) unique(vapply(curves, attr, "", name))
  if (!all(vapply(curves, is_curve, NA)) || length(shared("kind")) > 1L) {
    abort("Only curves of one kind, from `rocCurve()` or from `prCurve()`, can be combined.")
  }
  if (length(shared("positive")) > 1L) {
    abort("The curves have different positive classes: %s.", quote_names(shared("positive")))
  }
  areas <- unlist(unname(Map(function(curve, label) {
    setNames(attr(curve, "auc"), levels(curve$model) %||% label)
  }, curves, names(curves))))
  names(areas) <- make.unique(names(areas), sep = " ")
  sizes <- unlist(lapply(curves, function(curve) lengths(model_rows(curve))))
  columns <- sapply(setdiff(names(curves[[1L]]), "model"), simplify = FALSE, function(name) {
    unlist(lapply(curves, .subset2, name), use.names = FALSE)
  })
  model <- new_factor(rep(seq_along(sizes), sizes), names(areas))
  new_curve(c(list(model = model), columns), shared("kind"), areas, shared("positive"))
}

model_rows <- function(curve) {
  rows <- seq_len(nrow(curve))
  if (is.null(curve$model)) list(rows) else split(rows, curve$model)
}

#' @export
rbind.caretrs_curve <- function(..., deparse.level = 1) {
  curves <- without_nulls(list(...))
  bind_curves(setNames(curves, model_labels(curves)))
}

#' @export
as.data.frame.caretrs_curve <- function(x, ...) new_frame(unclass(x)[names(x)], nrow(x))

# A part of a curve no longer has the curve's area.
#' @export
`[.caretrs_curve` <- function(x, ...) {
  x <- as.data.frame(x)
  NextMethod()
}

curve_title <- function(curve) {
  switch(attr(curve, "kind"), roc = "ROC curve", pr = "Precision-recall curve")
}

#' @export
print.caretrs_curve <- function(x, digits = max(3, getOption("digits") - 3), n = 10, ...) {
  area <- attr(x, "auc")
  shown <- format(area, digits = digits)
  if (!is.null(names(area))) shown <- toString(paste(names(area), shown))
  measure <- if (attr(x, "kind") == "pr") " (average precision)"
  cat(curve_title(x), "\n\n'Positive' Class: ", attr(x, "positive"), "\n", sep = "")
  cat("Area under the curve", measure, ": ", shown, "\n\n", sep = "")
  print(x[seq_len(min(n, nrow(x))), ], digits = digits, ...)
  if (nrow(x) > n) cat(sprintf("... and %.0f more rows\n", nrow(x) - n))
  invisible(x)
}
