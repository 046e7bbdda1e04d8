# Reports of confusion matrices.

#' @exportS3Method knitr::knit_print
knit_print.caretrs_confusionMatrix <- function(x, ...) knit_report(x, confusion_blocks(x), ...)

#' @exportS3Method knitr::knit_print
knit_print.caretrs_resampled_confusion <- function(x, ...) {
  caption <- switch(x$norm,
    overall = "Percent of held-out predictions",
    average = "Mean counts per resample",
    none = "Counts"
  )
  blocks <- list(
    report_title(x$text),
    report_text(paste("Accuracy (average):", resampled_accuracy_text(x))),
    counts_block(named_counts(x), caption)
  )
  knit_report(x, blocks, ...)
}

confusion_blocks <- function(x) {
  list(
    report_title("Confusion Matrix and Statistics"),
    if (!is.matrix(x$byClass)) report_text(paste("Positive class:", x$positive)),
    counts_block(named_counts(x), "Counts"),
    overall_block(x$overall),
    by_class_block(shown_by_class(x, x$mode), rownames(x$table))
  )
}

counts_block <- function(counts, caption) {
  totalled <- rbind(cbind(counts, Total = rowSums(counts)), Total = c(colSums(counts), sum(counts)))
  cells <- array(count_text(totalled), dim(totalled), dimnames(totalled))
  # The zeros of a large table would hide the mistakes.
  if (nrow(counts) > 10L) cells[totalled == 0] <- "\u00b7"
  framed <- function(inner) rbind(cbind(0, inner, 0), 0)
  margins <- names(dimnames(counts))
  report_matrix(
    cells, caption,
    corner = margins[1L], spanner = margins[2L], strong = framed(diag(nrow(counts))) == 1,
    shade = framed(counts / max(counts, 1e-300))
  )
}

overall_block <- function(overall) {
  text <- decimal_text(overall)
  tests <- p_value_text(overall[c("AccuracyPValue", "McnemarPValue")])
  report_values(caption = "Overall statistics", c(
    "Accuracy" = text[["Accuracy"]],
    "95% CI" = sprintf("(%s, %s)", text[["AccuracyLower"]], text[["AccuracyUpper"]]),
    "No Information Rate" = text[["AccuracyNull"]],
    "P-Value [Acc > NIR]" = tests[[1L]],
    "Kappa" = text[["Kappa"]],
    "McNemar's Test P-Value" = tests[[2L]]
  ))
}

by_class_block <- function(by_class, classes) {
  text <- decimal_text(by_class)
  if (!is.matrix(text)) {
    return(report_values(text, "Statistics of the positive class"))
  }
  rownames(text) <- classes
  if (length(classes) <= 6L) {
    return(report_matrix(t(text), "Statistics by class", "Statistic"))
  }
  report_matrix(text, "Statistics by class", "Class")
}
