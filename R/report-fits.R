# Reports of fitted models. The sentences and tables are those that print() shows.

#' @exportS3Method knitr::knit_print
knit_print.caretrs_train <- function(x, ...) knit_report(x, train_blocks(x), ...)

train_blocks <- function(x) {
  resampled <- nrow(x$results) > 0L
  failed <- if (NROW(x$failures)) failure_summary(x$failures, length(x$control$index))
  list(
    report_title(x$modelInfo$label %||% x$method),
    if (!is.null(x$trainingData)) report_text(toString(unwrap_lines(data_lines(x)))),
    report_text(sub("^Addtional", "Additional", unwrap_lines(procedure_lines(x)))),
    if (resampled) results_block(x),
    if (resampled) report_text(unwrap_lines(c(selection_lines(x), failed)))
  )
}

# Lines that were padded and broken for the console, as plain sentences.
unwrap_lines <- function(lines) {
  lines <- gsub("\n(?=\\S)", ". ", lines, perl = TRUE)
  lines <- trimws(gsub("\\s+", " ", lines))
  lines[nzchar(lines)]
}

results_block <- function(x) {
  compared <- nrow(x$results) > 1L
  deviations <- x$results[intersect(paste0(x$perfNames, "SD"), names(x$results))]
  spread <- length(deviations) == length(x$perfNames) && !all(is.na(deviations))
  table <- results_table(x, mark_winner = compared, show_sd = spread, digits = 4L)
  winner <- if (compared) table$Selected == "*" else FALSE
  table$Selected <- NULL
  caption <- paste0(
    "Resampling results", if (spread) ": mean (SD)", if (any(winner)) ", the chosen row in bold"
  )
  labels <- sum(names(table) %in% names(x$bestTune))
  report_frame(table, caption, labels = labels, strong = winner, shade = 0.2 * winner)
}
