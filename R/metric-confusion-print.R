#' Print or convert a confusion matrix
#'
#' `print()` writes caret's report. The other methods give its numbers, as does `broom::tidy()`.
#'
#' @param x The result of [confusionMatrix()].
#' @param mode Which statistics to print: `"sens_spec"`, `"prec_recall"` or `"everything"`.
#' @param digits The number of digits to show.
#' @param printStats Print the statistics below the table?
#' @param what `"xtabs"` for the counts, `"overall"` for the overall statistics, or `"classes"` for
#'   the statistics by class.
#' @param row.names,optional Unused.
#' @param ... For `print()`, passed on when printing the table of counts. Otherwise unused.
#' @return `print()` returns `x`, invisibly, and `as.table()` the counts. `as.matrix()` has a row
#'   for each predicted class or statistic. `as.data.frame()` has a row for each cell of the table,
#'   one row of overall statistics, or a row for each class.
#' @examples
#' cm <- confusionMatrix(mtcars$wt < 3.2, mtcars$am == 1, positive = TRUE)
#' print(cm, mode = "prec_recall", digits = 2)
#' as.data.frame(cm)
#' as.matrix(cm, what = "overall")
#' @export
print.caretrs_confusionMatrix <- function(x, mode = x$mode,
                                          digits = max(3, getOption("digits") - 3),
                                          printStats = TRUE, ...) {
  by_class <- shown_by_class(x, mode)
  overall <- overall_text(x$overall, check_count(digits, max = 22L))
  cat("Confusion Matrix and Statistics\n\n")
  print(x$table, ...)
  if (!check_flag(printStats)) {
    return(invisible(x))
  }
  lines <- c(overall[1:4], "", overall[5L], "", overall[6L])
  if (is.matrix(by_class)) {
    cat("\nOverall Statistics\n")
    print_labelled(lines)
    cat("\nStatistics by Class:\n\n")
    print(t(by_class), digits = digits)
  } else {
    rates <- format(by_class, digits = digits)
    print_labelled(c(lines, "", rates, "", "'Positive' Class" = x$positive, ""))
  }
  invisible(x)
}

shown_by_class <- function(x, mode) {
  hidden <- switch(check_confusion_mode(mode %||% "sens_spec"),
    sens_spec = c("Precision", "Recall", "F1"),
    prec_recall = c("Sensitivity", "Specificity", "Pos Pred Value", "Neg Pred Value")
  )
  shown <- setdiff(class_statistic_names, hidden)
  if (is.matrix(x$byClass)) x$byClass[, shown] else x$byClass[shown]
}

overall_text <- function(overall, digits) {
  rounded <- setNames(paste(round(overall, digits)), names(overall))
  p_values <- format.pval(overall[c("AccuracyPValue", "McnemarPValue")], digits = digits)
  c(
    "Accuracy" = rounded[["Accuracy"]],
    "95% CI" = sprintf("(%s, %s)", rounded[["AccuracyLower"]], rounded[["AccuracyUpper"]]),
    "No Information Rate" = rounded[["AccuracyNull"]],
    "P-Value [Acc > NIR]" = p_values[1L],
    "Kappa" = rounded[["Kappa"]],
    "Mcnemar's Test P-Value" = p_values[2L]
  )
}

# Lines of "name : value", lined up at the colon. An element without a name is a blank line.
print_labelled <- function(values) {
  labels <- ifelse(nzchar(names(values)), paste(names(values), ":"), "")
  lines <- cbind(format(labels, justify = "right"), values)
  dimnames(lines) <- list(character(nrow(lines)), c("", ""))
  print(lines, quote = FALSE)
}

#' @rdname print.caretrs_confusionMatrix
#' @export
as.table.caretrs_confusionMatrix <- function(x, ...) x$table

#' @rdname print.caretrs_confusionMatrix
#' @export
as.matrix.caretrs_confusionMatrix <- function(x, what = "xtabs", ...) {
  switch(check_choice(what, c("xtabs", "overall", "classes")),
    xtabs = matrix(x$table, nrow(x$table), dimnames = unname(dimnames(x$table))),
    overall = as.matrix(x$overall),
    classes = if (is.matrix(x$byClass)) {
      `colnames<-`(t(x$byClass), rownames(x$table))
    } else {
      as.matrix(x$byClass)
    }
  )
}

#' @rdname print.caretrs_confusionMatrix
#' @export
as.data.frame.caretrs_confusionMatrix <- function(x, row.names = NULL, optional = FALSE,
                                                  what = "xtabs", ...) {
  switch(check_choice(what, c("xtabs", "overall", "classes")),
    xtabs = as.data.frame(named_counts(x)),
    overall = new_frame(as.list(x$overall)),
    classes = data.frame(
      Class = if (is.matrix(x$byClass)) rownames(x$table) else x$positive, rbind(x$byClass),
      row.names = NULL, check.names = FALSE
    )
  )
}

# The table, with a name for each of its margins.
named_counts <- function(x) {
  counts <- x$table
  given <- names(dimnames(counts)) %||% c("", "")
  names(dimnames(counts)) <- ifelse(nzchar(given), given, c("Prediction", "Reference"))
  counts
}
