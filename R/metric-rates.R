#' Rates of a classifier for one class
#'
#' Single statistics of the [confusionMatrix()], from labels or from a table of counts.
#'
#' * `sensitivity()`, or `recall()`: the share of positive rows that are predicted positive.
#' * `specificity()`: the share of negative rows that are predicted negative.
#' * `precision()`: the share of positive predictions that are right.
#' * `posPredValue()` and `negPredValue()`: the chance that a positive or a negative prediction is
#'   right, at a given prevalence.
#' * `F_meas()`: the weighted harmonic mean of precision and recall.
#'
#' @section Differences from caret:
#' * Every function honours `positive`, `negative` and `relevant`, and refuses a class that does not
#'   exist. With more than two classes, those named are set against the rest.
#' * Missing values are left out with a warning; with `na.rm = FALSE` they make the result missing.
#' * `F_meas()` is 0, not missing, for a class that is never got right.
#'
#' @param data Predicted classes, or a table of counts with the predictions in its rows.
#' @param reference The true classes.
#' @param positive,relevant The class or classes of interest. The default is the first level.
#' @param negative The class or classes that are not of interest.
#' @param na.rm Leave out rows with a missing value?
#' @param prevalence Shares of the positive class to assume, in place of its share in the data.
#' @param beta How many times as much recall counts as precision.
#' @param ... The class may also be named by either of the other two of `positive`, `relevant` and
#'   `negative`.
#' @return A number, or one for each `prevalence`. It is missing if the rows that it is a share of
#'   do not exist.
#' @examples
#' truth <- factor(mtcars$am, 1:0, c("manual", "automatic"))
#' guess <- ifelse(mtcars$wt < 3.2, "manual", "automatic")
#' sensitivity(guess, truth)
#' specificity(guess, truth)
#' precision(guess, truth, relevant = "automatic")
#' recall(guess, truth, relevant = "automatic")
#' posPredValue(guess, truth, prevalence = c(0.01, 0.1, 0.5))
#' negPredValue(guess, truth)
#' F_meas(table(guess, truth), beta = 2)
#' @export
sensitivity <- function(data, ...) UseMethod("sensitivity")

#' @rdname sensitivity
#' @export
sensitivity.default <- function(data, reference, positive = NULL, na.rm = TRUE, ...) {
  label_rate("Sensitivity", data, reference, na.rm, positive = positive, ...)
}

#' @rdname sensitivity
#' @export
sensitivity.table <- function(data, positive = NULL, ...) {
  table_rate("Sensitivity", as_count_table(data), positive = positive, ...)
}

#' @export
sensitivity.matrix <- function(data, ...) sensitivity(as_labels_or_counts(data), ...)

#' @rdname sensitivity
#' @export
specificity <- function(data, ...) UseMethod("specificity")

#' @rdname sensitivity
#' @export
specificity.default <- function(data, reference, negative = NULL, na.rm = TRUE, ...) {
  label_rate("Specificity", data, reference, na.rm, negative = negative, ...)
}

#' @rdname sensitivity
#' @export
specificity.table <- function(data, negative = NULL, ...) {
  table_rate("Specificity", as_count_table(data), negative = negative, ...)
}

#' @export
specificity.matrix <- function(data, ...) specificity(as_labels_or_counts(data), ...)

#' @rdname sensitivity
#' @export
posPredValue <- function(data, ...) UseMethod("posPredValue")

#' @rdname sensitivity
#' @export
posPredValue.default <- function(data, reference, positive = NULL, prevalence = NULL, ...) {
  label_rate(
    "Pos Pred Value", data, reference, TRUE,
    positive = positive, prevalence = prevalence, ...
  )
}

#' @rdname sensitivity
#' @export
posPredValue.table <- function(data, positive = NULL, prevalence = NULL, ...) {
  table_rate(
    "Pos Pred Value", as_count_table(data),
    positive = positive, prevalence = prevalence, ...
  )
}

#' @export
posPredValue.matrix <- function(data, ...) posPredValue(as_labels_or_counts(data), ...)

#' @rdname sensitivity
#' @export
negPredValue <- function(data, ...) UseMethod("negPredValue")

#' @rdname sensitivity
#' @export
negPredValue.default <- function(data, reference, negative = NULL, prevalence = NULL, ...) {
  label_rate(
    "Neg Pred Value", data, reference, TRUE,
    negative = negative, prevalence = prevalence, ...
  )
}

#' @rdname sensitivity
#' @export
negPredValue.table <- function(data, negative = NULL, prevalence = NULL, ...) {
  table_rate(
    "Neg Pred Value", as_count_table(data),
    negative = negative, prevalence = prevalence, ...
  )
}

#' @export
negPredValue.matrix <- function(data, ...) negPredValue(as_labels_or_counts(data), ...)

#' @rdname sensitivity
#' @export
precision <- function(data, ...) UseMethod("precision")

#' @rdname sensitivity
#' @export
precision.default <- function(data, reference, relevant = NULL, na.rm = TRUE, ...) {
  label_rate("Precision", data, reference, na.rm, relevant = relevant, ...)
}

#' @rdname sensitivity
#' @export
precision.table <- function(data, relevant = NULL, ...) {
  table_rate("Precision", as_count_table(data), relevant = relevant, ...)
}

#' @export
precision.matrix <- function(data, ...) precision(as_labels_or_counts(data), ...)

#' @rdname sensitivity
#' @export
recall <- function(data, ...) UseMethod("recall")

#' @rdname sensitivity
#' @export
recall.default <- function(data, reference, relevant = NULL, na.rm = TRUE, ...) {
  label_rate("Recall", data, reference, na.rm, relevant = relevant, ...)
}

#' @rdname sensitivity
#' @export
recall.table <- function(data, relevant = NULL, ...) {
  table_rate("Recall", as_count_table(data), relevant = relevant, ...)
}

#' @export
recall.matrix <- function(data, ...) recall(as_labels_or_counts(data), ...)

#' @rdname sensitivity
#' @export
F_meas <- function(data, ...) UseMethod("F_meas")

#' @rdname sensitivity
#' @export
F_meas.default <- function(data, reference, relevant = NULL, beta = 1, na.rm = TRUE, ...) {
  label_rate("F1", data, reference, na.rm, relevant = relevant, beta = beta, ...)
}

#' @rdname sensitivity
#' @export
F_meas.table <- function(data, relevant = NULL, beta = 1, ...) {
  table_rate("F1", as_count_table(data), relevant = relevant, beta = beta, ...)
}

#' @export
F_meas.matrix <- function(data, ...) F_meas(as_labels_or_counts(data), ...)

label_rate <- function(statistic, data, reference, na.rm, ...) {
  pair <- align_labels(data, reference, c("data", "reference"))
  if (!check_flag(na.rm) && (anyNA(pair$pred) || anyNA(pair$obs))) {
    return(NA_real_)
  }
  count_rate(statistic, count_labels(pair), attr(pair$obs, "levels"), ..., first_will_do = FALSE)
}

table_rate <- function(statistic, counts, ...) {
  count_rate(statistic, counts, table_classes(counts), ..., first_will_do = TRUE)
}

# Only a table may leave the positive one of many classes unnamed, as in caret.
count_rate <- function(statistic, counts, classes, ..., first_will_do, positive = NULL,
                       relevant = NULL, negative = NULL, prevalence = NULL, beta = 1) {
  if (...length()) warn_unused(...)
  chosen <- if (is.null(c(positive, relevant, negative))) {
    if (!first_will_do) check_default_positive(classes)
    seq_along(classes) == 1L
  } else {
    flag_positives(classes, positive, relevant, negative)
  }
  if (!is.null(prevalence)) prevalence <- check_probabilities(prevalence)
  if (!missing(beta)) beta <- check_number(beta, min = 0)
  native(rs_rate(counts, chosen, match(statistic, class_statistic_names), prevalence, beta))
}

# Whether each class is positive, by the arguments that could name them.
flag_positives <- function(classes, positive, relevant, negative) {
  named <- list(positive = positive, relevant = relevant, negative = negative)
  given <- names(named)[!vapply(named, is.null, NA)]
  flags <- NULL
  for (arg in given) {
    own <- seq_along(classes) %in% locate_classes(named[[arg]], classes, arg)
    if (arg == "negative") own <- !own
    if (!is.null(flags) && !identical(own, flags)) {
      abort("%s contradict each other.", quote_names(given))
    }
    flags <- own
  }
  flags
}
