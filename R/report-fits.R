# Reports of fitted models. The sentences and tables are those that print() shows.

#' @exportS3Method knitr::knit_print
knit_print.caretrs_train <- function(x, ...) knit_report(x, train_blocks(x), ...)

#' @exportS3Method knitr::knit_print
knit_print.caretrs_nestedTrain <- function(x, ...) knit_report(x, nested_blocks(x), ...)

train_blocks <- function(x) {
  resampled <- nrow(x$results) > 0L
  failed <- if (NROW(x$failures)) failure_summary(x$failures, length(x$control$index))
  list(
    report_title(x$modelInfo$label %||% x$method),
    if (!is.null(x$trainingData)) report_text(data_text(x)),
    report_text(sub("^Addtional", "Additional", unwrap_lines(procedure_lines(x)))),
    if (resampled) results_block(x),
    if (resampled) report_text(unwrap_lines(c(selection_lines(x), failed)))
  )
}

nested_blocks <- function(x, most = 50L) {
  winners <- format(utils::head(x$winners, most), digits = 4L)
  caption <- "Inner winners and scores"
  if (nrow(x$winners) > most) caption <- sprintf("%s: %d of %d", caption, most, nrow(x$winners))
  list(
    report_title(nested_title(x)),
    report_text(c(data_text(x$fit), unwrap_lines(nested_procedure(x)))),
    report_frame(format(x$results, digits = 4L), "Estimate from the outer resamples", labels = 0L),
    if (nrow(x$fit$results) > 1L) report_frame(winners, caption),
    report_text(nested_notes(x, digits = 4L))
  )
}

# print() keeps caret's "4 predictor".
data_text <- function(fit) {
  toString(sub("^(?!1 )(\\d+ predictor)$", "\\1s", unwrap_lines(data_lines(fit)), perl = TRUE))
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
  caption <- paste0("Resampling results", if (spread) ": mean (SD)")
  labels <- sum(names(table) %in% names(x$bestTune))
  report_frame(table, caption, labels = labels, strong = winner, shade = 0.2 * winner)
}
