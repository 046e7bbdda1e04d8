#' Cross-tabulate predicted and true classes
#'
#' Counts how often each class was predicted for each true class, and computes statistics of the
#' table. `cm1 + cm2` gives the confusion matrix of both, to accumulate over folds or chunks of
#' data.
#'
#' The accuracy comes with its exact 95% interval and a one-sided test against the no-information
#' rate, the share of the commonest class. These need whole counts. McNemar's test asks whether the
#' two kinds of error are equally frequent. With more than two classes, the statistics by class
#' compare each with all the others together.
#'
#' In an R Markdown or Quarto chunk the result renders as a report: see [caretrs-reports].
#'
#' @section Differences from caret:
#' * Character, logical and whole-number labels work, as do tables that lack a row or a column.
#'   A predicted class that the reference lacks is counted, with a warning.
#' * Rows with a missing value are left out with a warning.
#' * F1 is 0, not missing, for a class that is never got right.
#' * The predictive values are given even when the reference has no positives or no negatives.
#'
#' @param data Predicted classes, or a table of counts with the predictions in its rows. For a
#'   fitted model, see [confusionMatrix.train()].
#' @param reference The true classes.
#' @param positive The class of interest, out of two. The default is the first level.
#' @param dnn Names for the rows and the columns of the table.
#' @param prevalence The share of the positive class to assume for the predictive values, in place
#'   of its share in the data. For more than two classes, a vector named after them.
#' @param mode Which statistics to print: `"sens_spec"`, `"prec_recall"` or `"everything"`.
#' @param ... For a matrix, the arguments of the table method. Otherwise unused.
#' @param e1,e2 Confusion matrices. One may be `NULL` or 0, to start a running total.
#' @return A list of class `confusionMatrix`, with the elements `positive`, `table`, `overall`
#'   (a named vector), `byClass` (a named vector, or for more than two classes a matrix with a row
#'   for each), `mode` and `dots`.
#' @seealso [print.caretrs_confusionMatrix()] to print and convert it, and
#'   [plot.caretrs_confusionMatrix()] for a heat map.
#' @examples
#' guess <- cut(iris$Petal.Length, c(0, 2.5, 4.8, Inf), levels(iris$Species))
#' confusionMatrix(guess, iris$Species)
#'
#' heavy <- mtcars$wt > 3.2
#' automatic <- mtcars$am == 0
#' first <- confusionMatrix(heavy[1:16], automatic[1:16], positive = TRUE)
#' second <- confusionMatrix(heavy[17:32], automatic[17:32], positive = TRUE)
#' (first + second)$byClass
#' @export
confusionMatrix <- function(data, ...) UseMethod("confusionMatrix")

#' @rdname confusionMatrix
#' @export
confusionMatrix.default <- function(data, reference, positive = NULL,
                                    dnn = c("Prediction", "Reference"), prevalence = NULL,
                                    mode = "sens_spec", ...) {
  warn_unused(...)
  if (missing(reference)) {
    abort("`reference` is missing. Give the true classes, or a table or a `train` fit as `data`.")
  }
  pair <- align_labels(data, reference, c("data", "reference"))
  if (!identical(attr(data, "levels"), attr(reference, "levels")) && is.factor(reference)) {
    warn_other_levels(data, levels(reference), levels(pair$obs))
  }
  new_confusion_matrix(tabulate_labels(pair, check_dnn(dnn)), positive, prevalence, mode)
}

warn_other_levels <- function(data, known, classes) {
  if (length(classes) > length(known)) {
    warn("`data` has the level %s, which `reference` lacks.", quote_names(setdiff(classes, known)))
  } else if (is.factor(data)) {
    warn("Levels are not in the same order for `reference` and `data`; they are matched by name.")
  }
}

#' @rdname confusionMatrix
#' @export
confusionMatrix.table <- function(data, positive = NULL, prevalence = NULL, mode = "sens_spec",
                                  ...) {
  warn_unused(...)
  new_confusion_matrix(as_count_table(data), positive, prevalence, mode)
}

#' @rdname confusionMatrix
#' @export
confusionMatrix.matrix <- function(data, ...) confusionMatrix(as_labels_or_counts(data), ...)

check_confusion_mode <- function(mode) {
  # check_choice() would take as long as the rest of a small confusion matrix.
  if (identical(mode, "sens_spec")) {
    return(mode)
  }
  check_choice(mode, c("sens_spec", "prec_recall", "everything"))
}

new_confusion_matrix <- function(counts, positive, prevalence, mode) {
  classes <- attr(counts, "dimnames")[[1L]]
  two <- length(classes) == 2L
  chosen <- locate_positive(positive, classes)
  wanted <- if (two) chosen else seq_along(classes)
  statistics <- table_statistics(counts, wanted, class_prevalence(prevalence, classes, wanted))
  by_class <- statistics$by_class
  if (two) by_class <- by_class[1L, ] else rownames(by_class) <- paste("Class:", classes)
  result <- list(
    positive = if (two || !is.null(positive)) classes[chosen],
    table = counts,
    overall = overall_statistics(statistics, length(classes)),
    byClass = by_class,
    mode = check_confusion_mode(mode),
    dots = list()
  )
  attr(result, "prevalence") <- prevalence
  class(result) <- c("caretrs_confusionMatrix", "confusionMatrix")
  result
}

# The prevalence of each of the classes `wanted`.
class_prevalence <- function(prevalence, classes, wanted) {
  if (is.null(prevalence)) {
    return(NULL)
  }
  values <- check_probabilities(prevalence)
  if (length(classes) == 2L && length(values) == 1L) {
    other <- isTRUE(names(prevalence) %in% classes[-wanted])
    return(if (other) 1 - values else values)
  }
  found <- match_ignoring_case(classes, names(prevalence))
  if (anyNA(found)) {
    abort("`prevalence` must have a value named after each class: %s.", quote_names(classes))
  }
  values[found[wanted]]
}

overall_statistics <- function(statistics, classes) {
  counts <- c(statistics$correct, statistics$total)
  whole <- floor(counts + 0.5)
  tested <- rep(NA_real_, 4L)
  if (whole[2L] > 0 && all(abs(counts - whole) < 1e-7)) {
    null <- statistics$no_information
    interval <- binomial_interval(whole[1L], whole[2L])
    p_value <- pbinom(whole[1L] - 1, whole[2L], null, lower.tail = FALSE)
    tested <- c(interval$lower, interval$upper, null, p_value)
  }
  c(
    Accuracy = counts[1L] / counts[2L], Kappa = statistics$kappa,
    AccuracyLower = tested[1L], AccuracyUpper = tested[2L],
    AccuracyNull = tested[3L], AccuracyPValue = tested[4L],
    McnemarPValue = pchisq(statistics$asymmetry, choose(classes, 2), lower.tail = FALSE)
  )
}

#' @rdname confusionMatrix
#' @export
`+.caretrs_confusionMatrix` <- function(e1, e2) {
  parts <- Filter(function(x) !is.null(x) && !(is_number(x) && x == 0), list(e1, e2))
  if (!all(vapply(parts, inherits, NA, "confusionMatrix"))) {
    abort("Only another confusion matrix can be added to a confusion matrix.")
  }
  if (length(parts) == 1L) {
    return(parts[[1L]])
  }
  counts <- add_counts(e1$table, e2$table)
  positives <- unique(c(e1$positive, respell_labels(as.character(e2$positive), rownames(counts))))
  if (length(positives) > 1L && nrow(counts) == 2L) {
    abort("The confusion matrices have different positive classes: %s.", quote_names(positives))
  }
  if (!identical(attr(e1, "prevalence"), attr(e2, "prevalence"))) {
    abort("The confusion matrices assume a different `prevalence`.")
  }
  new_confusion_matrix(counts, if (nrow(counts) == 2L) positives, attr(e1, "prevalence"), e1$mode)
}

add_counts <- function(first, second) {
  dimnames(second) <- rep(list(respell_labels(rownames(second), rownames(first))), 2L)
  classes <- merge_classes(rownames(first), rownames(second))
  if (sum(first, second, 0) > .Machine$integer.max) storage.mode(first) <- "double"
  widen_counts(first, classes) + widen_counts(second, classes)
}
