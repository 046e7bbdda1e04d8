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
  label_rate("Sensitivity", data, reference, na.rm, rate_options(positive = positive, ...))
}

#' @rdname sensitivity
#' @export
sensitivity.table <- function(data, positive = NULL, ...) {
  table_rate("Sensitivity", as_count_table(data), rate_options(positive = positive, ...))
}

#' @export
sensitivity.matrix <- function(data, ...) sensitivity(as_labels_or_counts(data), ...)

#' @rdname sensitivity
#' @export
specificity <- function(data, ...) UseMethod("specificity")

#' @rdname sensitivity
#' @export
specificity.default <- function(data, reference, negative = NULL, na.rm = TRUE, ...) {
  label_rate("Specificity", data, reference, na.rm, rate_options(negative = negative, ...))
}

#' @rdname sensitivity
#' @export
specificity.table <- function(data, negative = NULL, ...) {
  table_rate("Specificity", as_count_table(data), rate_options(negative = negative, ...))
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
    rate_options(positive = positive, prevalence = prevalence, ...)
  )
}

#' @rdname sensitivity
#' @export
posPredValue.table <- function(data, positive = NULL, prevalence = NULL, ...) {
  table_rate(
    "Pos Pred Value", as_count_table(data),
    rate_options(positive = positive, prevalence = prevalence, ...)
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
    rate_options(negative = negative, prevalence = prevalence, ...)
  )
}

#' @rdname sensitivity
#' @export
negPredValue.table <- function(data, negative = NULL, prevalence = NULL, ...) {
  table_rate(
    "Neg Pred Value", as_count_table(data),
    rate_options(negative = negative, prevalence = prevalence, ...)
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
  label_rate("Precision", data, reference, na.rm, rate_options(relevant = relevant, ...))
}

#' @rdname sensitivity
#' @export
precision.table <- function(data, relevant = NULL, ...) {
  table_rate("Precision", as_count_table(data), rate_options(relevant = relevant, ...))
}

#' @export
precision.matrix <- function(data, ...) precision(as_labels_or_counts(data), ...)

#' @rdname sensitivity
#' @export
recall <- function(data, ...) UseMethod("recall")

#' @rdname sensitivity
#' @export
recall.default <- function(data, reference, relevant = NULL, na.rm = TRUE, ...) {
  label_rate("Recall", data, reference, na.rm, rate_options(relevant = relevant, ...))
}

#' @rdname sensitivity
#' @export
recall.table <- function(data, relevant = NULL, ...) {
  table_rate("Recall", as_count_table(data), rate_options(relevant = relevant, ...))
}

#' @export
recall.matrix <- function(data, ...) recall(as_labels_or_counts(data), ...)

#' @rdname sensitivity
#' @export
F_meas <- function(data, ...) UseMethod("F_meas")

#' @rdname sensitivity
#' @export
F_meas.default <- function(data, reference, relevant = NULL, beta = 1, na.rm = TRUE, ...) {
  label_rate("F1", data, reference, na.rm, rate_options(relevant = relevant, beta = beta, ...))
}

#' @rdname sensitivity
#' @export
F_meas.table <- function(data, relevant = NULL, beta = 1, ...) {
  table_rate("F1", as_count_table(data), rate_options(relevant = relevant, beta = beta, ...))
}

#' @export
F_meas.matrix <- function(data, ...) F_meas(as_labels_or_counts(data), ...)

# Each rate takes the others' names for the positive class too.
rate_options <- function(..., positive = NULL, relevant = NULL, negative = NULL, prevalence = NULL,
                         beta = 1) {
  warn_unused(...)
  if (!is.null(prevalence)) prevalence <- check_probabilities(prevalence)
  if (!missing(beta)) beta <- check_number(beta, min = 0)
  named <- if (!is.null(c(positive, relevant, negative))) {
    list(positive = positive, relevant = relevant, negative = negative)
  }
  list(named = named, prevalence = prevalence, beta = beta)
}

label_rate <- function(statistic, data, reference, na.rm, options) {
  pair <- align_labels(data, reference, c("data", "reference"))
  classes <- attr(pair$obs, "levels")
  if (is.null(options$named)) check_default_positive(classes)
  if (!check_flag(na.rm) && (anyNA(pair$pred) || anyNA(pair$obs))) {
    return(NA_real_)
  }
  table_rate(statistic, count_labels(pair), options, check_two_or_more(classes))
}

table_rate <- function(statistic, counts, options, classes = table_classes(counts)) {
  named <- options$named
  chosen <- if (is.null(named)) seq_along(classes) == 1L else flag_positives(classes, named)
  at <- match(statistic, class_statistic_names)
  native(rs_rate(counts, chosen, at, options$prevalence, options$beta))
}

# Whether each class is positive, by the arguments that could name them.
flag_positives <- function(classes, named) {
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
