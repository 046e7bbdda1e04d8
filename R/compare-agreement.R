#' McNemar's test of two classifiers on one test set
#'
#' Tests whether two classifiers are equally accurate, from the rows that only one of them gets
#' right. `mcnemarTable()` counts those rows. The p-value in [confusionMatrix()] answers another
#' question: whether one model's false positives and false negatives are equally common.
#'
#' Fits are compared on `newdata`. Without it they are compared on their saved held-out
#' predictions, which needs shared folds that hold each row out once. The test takes the fitted
#' models as given: to allow for the luck of the training set too, use [compare_models()].
#'
#' Rows with a missing label are left out, with a warning. Models that never disagree give a
#' statistic of 0 and a p-value of 1.
#'
#' @param a,b The classes that two models predict, or two fits from [train()].
#' @param reference The true classes. For fits of a formula it is found in `newdata`.
#' @param newdata For fits, the rows to predict.
#' @param x The result of `mcnemarTable()`, a 2 x 2 table laid out like it, or `a`.
#' @param ... Unless `x` is a table, the other arguments of `mcnemarTable()`.
#' @param method `"exact"` is the binomial test, and `"midp"` its less conservative mid-p form.
#'   `"corrected"` and `"plain"` are the chi-square test with and without continuity correction.
#' @return `mcnemarTable()` gives a 2 x 2 table, with `a` right and wrong in the rows and `b` in
#'   the columns. `mcnemarTest()` gives an `htest`, with that `table` and both accuracies as its
#'   `estimate`. The statistic of the binomial tests is the smaller count of disagreements.
#' @seealso [cochranTest()] for more than two models, [delongTest()] for scores.
#' @examples
#' truth <- iris$Species == "virginica"
#' by_petal <- iris$Petal.Width > 1.7
#' by_sepal <- iris$Sepal.Length > 6.2
#' mcnemarTable(by_petal, by_sepal, truth)
#' mcnemarTest(by_petal, by_sepal, truth)
#' @export
mcnemarTest <- function(x, ..., method = c("exact", "midp", "corrected", "plain")) {
  method <- check_choice(method, c("exact", "midp", "corrected", "plain"))
  given <- as.list(substitute(list(...)))[-1L]
  if (!missing(x)) given <- c(list(substitute(x)), given)
  name <- do.call(name_arguments, unname(given[seq_len(min(length(given), 2L))]), quote = TRUE)
  if (!missing(x) && is_agreement_table(x) && ...length()) {
    abort("A table in `x` needs no other data. Give `method` by name.")
  }
  table <- if (missing(x)) mcnemarTable(...) else if (...length()) mcnemarTable(x, ...) else x
  counts <- check_agreement_table(table)
  only <- c(counts[1L, 2L], counts[2L, 1L])
  test <- if (method %in% c("exact", "midp")) mcnemar_binomial else mcnemar_chi_square
  test(
    only, method, name,
    estimate = c(`accuracy of a` = sum(counts[1L, ]), `accuracy of b` = sum(counts[, 1L])) /
      sum(counts),
    null.value = c(`difference in accuracy` = 0), alternative = "two.sided", table = table
  )
}

#' @rdname mcnemarTest
#' @export
mcnemarTable <- function(a, b, reference = NULL, newdata = NULL) {
  if (is.null(reference) && !is_resampled_fit(a)) abort("`reference` must give the true classes.")
  tally <- tally_right(list(a = a, b = b), reference, newdata)
  only <- tally$right - tally$both_right
  counts <- c(tally$both_right, only[2L], only[1L], tally$rows - tally$both_right - sum(only))
  new_count_table(as.integer(counts), c("right", "wrong"), c("a", "b"))
}

is_agreement_table <- function(x) identical(dim(x), c(2L, 2L))

check_agreement_table <- function(x) {
  counts <- if (is.data.frame(x)) as.matrix(x) else if (is.table(x)) unclass(x) else x
  if (!is.numeric(counts) || !is_agreement_table(counts)) {
    abort("`x` must be a 2 x 2 table, or come with `b` and `reference`; it is %s.", describe(x))
  }
  if (anyNA(counts) || any(counts < 0 | counts > 2^52 | counts != trunc(counts))) {
    abort("`x` must hold counts: whole numbers from 0 to 2^52.")
  }
  if (!any(counts > 0)) abort("`x` is an empty table: all its counts are 0.")
  labels <- dimnames(counts)
  `dim<-`(as.double(counts[right_first(labels[[1L]]), right_first(labels[[2L]])]), c(2L, 2L))
}

# The order of a side's two `labels`. table(a == y, b == y) puts the wrong answers first.
right_first <- function(labels) {
  right_of <- c(false = "true", `0` = "1", wrong = "right")
  labels <- tolower(labels)
  if (length(labels) && isTRUE(right_of[labels[1L]] == labels[2L])) 2:1 else 1:2
}

mcnemar_binomial <- function(only, method, name, ...) {
  mid <- method == "midp"
  p_value <- sum(pbinom(min(only) - c(0, mid), sum(only), 0.5))
  new_htest(
    if (mid) "McNemar's mid-p test" else "McNemar's exact test", name,
    c(`smaller count` = min(only)), min(1, p_value),
    parameter = c(disagreements = sum(only)), ...
  )
}

mcnemar_chi_square <- function(only, method, name, ...) {
  corrected <- method == "corrected"
  statistic <- native(rs_mcnemar_chi_square(only[1L], only[2L], corrected))
  new_htest(
    paste0("McNemar's chi-squared test", if (corrected) " with continuity correction"), name,
    c(`chi-squared` = statistic), pchisq(statistic, 1, lower.tail = FALSE),
    parameter = c(df = 1), ...
  )
}

#' Cochran's Q test of several classifiers on one test set
#'
#' Tests whether two or more classifiers are equally accurate. For two it is [mcnemarTest()] with
#' `method = "plain"`, and it treats fits, missing labels and models that never disagree alike.
#'
#' @param x A matrix, data frame or list with a column for each model: its predicted classes or,
#'   without `reference`, 1 or `TRUE` where it is right and 0 or `FALSE` where it is wrong. Or a
#'   list of fits from [train()].
#' @inheritParams mcnemarTest
#' @return An `htest` whose `estimate` holds the accuracy of each model.
#' @examples
#' rules <- with(iris, data.frame(
#'   petal_width = Petal.Width > 1.7,
#'   petal_length = Petal.Length > 4.9,
#'   sepal_length = Sepal.Length > 6.2
#' ))
#' cochranTest(rules, reference = iris$Species == "virginica")
#' @export
cochranTest <- function(x, reference = NULL, newdata = NULL) {
  models <- if (is.matrix(x)) lapply(seq_len(ncol(x)), function(j) x[, j]) else x
  if (!is.list(models) || is_resampled_fit(x) || length(models) < 2L) {
    abort("`x` must have a column for each of two or more models; it is %s.", describe(x))
  }
  models <- setNames(as.list(models), name_models(colnames(x) %||% names(models), length(models)))
  tally <- tally_right(models, reference, newdata)
  df <- length(models) - 1
  new_htest(
    "Cochran's Q test", name_arguments(substitute(x)), c(Q = tally$q),
    pchisq(tally$q, df, lower.tail = FALSE),
    parameter = c(df = df),
    estimate = setNames(tally$right / tally$rows, paste("accuracy of", names(models)))
  )
}

# Counts the right answers of `models`: fits, predictions or, without `reference`, marks.
tally_right <- function(models, reference, newdata) {
  if (any(vapply(models, is_resampled_fit, NA))) {
    found <- predictions_of_fits(models, reference, newdata, "raw")
    return(tally_right(found$predictions, found$reference, NULL))
  }
  if (!is.null(newdata)) abort("`newdata` is only for fits, and these are predictions.")
  for (j in seq_along(models)) models[[j]] <- as_column(models[[j]], names(models)[j])
  tally <- if (is.null(reference)) {
    tally_marks(models)
  } else {
    tally_predictions(models, as_column(reference, "reference"))
  }
  if (!tally$rows) abort("There are no rows without missing labels to compare the models on.")
  given <- length(models[[1L]])
  warn_left_out(given - tally$rows, given)
  tally
}

tally_marks <- function(marks) {
  is_mark <- function(x) is.logical(x) || (is.numeric(x) && all(x == 0 | x == 1, na.rm = TRUE))
  if (!all(vapply(marks, is_mark, NA))) {
    abort("Without `reference`, `x` must hold only 1 for right and 0 for wrong.")
  }
  native(rs_tally_right(marks, NULL, NULL))
}

tally_predictions <- function(predictions, reference) {
  args <- lapply(names(predictions), c, "reference")
  for (j in seq_along(args)) check_same_length(predictions[[j]], reference, args[[j]])
  if (all(vapply(predictions, same_coding, NA, reference))) {
    tally <- native(rs_tally_right(predictions, reference, NULL))
    # A model that is never right may use other labels, which align_labels() would refuse.
    if (all(tally$right > 0)) {
      return(tally)
    }
  }
  # Few combinations of labels occur, so matching up their spellings on those alone is quick.
  threads <- threads_for(length(reference), 2 * length(predictions))
  distinct <- native(rs_distinct_rows(c(predictions, list(reference)), threads))
  if (!is.null(distinct)) {
    predictions <- lapply(predictions, `[`, distinct$first)
    reference <- reference[distinct$first]
  }
  marks <- Map(mark_predictions, predictions, list(reference), args)
  native(rs_tally_right(marks, NULL, distinct$times))
}

# Whether the kernel can compare two vectors of labels as they are stored.
same_coding <- function(x, y) {
  is_code <- function(x) is.numeric(x) || is.logical(x)
  if (is.factor(x)) are_aligned(x, y) else is_code(x) && is_code(y)
}

mark_predictions <- function(pred, obs, args) {
  labels <- align_labels(pred, obs, args)
  unclass(labels$pred) == unclass(labels$obs)
}
