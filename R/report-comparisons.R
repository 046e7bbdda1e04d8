# Reports of comparisons between models.

#' @exportS3Method knitr::knit_print
knit_print.caretrs_resamples <- function(x, ...) knit_report(x, resamples_blocks(x), ...)

#' @exportS3Method knitr::knit_print
knit_print.caretrs_summary.resamples <- function(x, ...) {
  knit_report(x, score_summary_blocks(x), ...)
}

#' @exportS3Method knitr::knit_print
knit_print.caretrs_diff.resamples <- function(x, ...) knit_report(x, difference_blocks(x), ...)

#' @exportS3Method knitr::knit_print
knit_print.caretrs_summary.diff.resamples <- function(x, ...) {
  knit_report(x, difference_summary_blocks(x), ...)
}

#' @exportS3Method knitr::knit_print
knit_print.caretrs_htest <- function(x, ...) knit_report(x, test_blocks(x), ...)

#' @exportS3Method knitr::knit_print
knit_print.caretrs_bayesianTTest <- function(x, ...) {
  chances <- setNames(decimal_text(x$probabilities), rope_labels)
  posterior <- list(
    report_values(chances, "Posterior probabilities", c("Outcome", "Probability")),
    report_text(sprintf("Differences up to %s count as practically equivalent.", format(x$rope)))
  )
  knit_report(x, c(test_blocks(x), posterior), ...)
}

#' @exportS3Method knitr::knit_print
knit_print.caretrs_friedmanTest <- function(x, ...) knit_report(x, friedman_blocks(x), ...)

resamples_heading <- function(x) {
  counts <- sprintf("%d models on %d resamples", length(x$models), nrow(x$values))
  list(report_title("Resampled Performance"), report_text(counts))
}

resamples_blocks <- function(x) {
  cells <- vapply(x$metrics, FUN.VALUE = setNames(x$models, x$models), function(metric) {
    scores <- score_matrix(x, metric)
    spread <- apply(scores, 2L, sd, na.rm = TRUE)
    sprintf("%s (%s)", number_text(colMeans(scores, na.rm = TRUE)), number_text(spread))
  })
  c(resamples_heading(x), list(report_matrix(cells, "Mean (SD)", "Model")))
}

score_summary_blocks <- function(x) {
  tables <- Map(function(statistics, metric) {
    missing <- colnames(statistics) == "NA's"
    cells <- number_text(statistics[, !missing, drop = FALSE])
    report_matrix(cbind(cells, Missing = statistics[, missing]), metric, "Model")
  }, x$statistics, names(x$statistics))
  c(resamples_heading(x), tables)
}

differences_heading <- function(x) {
  test <- if (!is.null(x[["test"]])) paste("Test:", toString(x$test))
  list(
    report_title("Differences Between Models"),
    report_text(c(test, paste("P-value adjustment:", x$adjustment)))
  )
}

difference_blocks <- function(x) {
  tables <- lapply(x$metric, function(metric) {
    pairs <- pair_results(x, metric)
    numbers <- number_text(as.matrix(pairs[c("estimate", "lower", "upper")]))
    intervals <- sprintf("(%s, %s)", numbers[, 2L], numbers[, 3L])
    cells <- cbind(pairs$label, numbers[, 1L], intervals, p_value_text(pairs$p.value))
    colnames(cells) <- c("Models", "Difference", interval_name(x$confLevel), "P-Value")
    report_table(cells, metric)
  })
  c(differences_heading(x), tables)
}

interval_name <- function(level) paste0(format(100 * level, digits = 4L), "% CI")

difference_summary_blocks <- function(x) {
  legend <- "Above the diagonal: the row's score minus the column's. Below it: the p-value."
  tables <- Map(report_matrix, lapply(x$table, trimws), names(x$table), "Model")
  c(differences_heading(x), list(report_text(legend)), tables)
}

# `extra` holds more rows for the table.
test_blocks <- function(x, extra = NULL) {
  each_number <- function(values) vapply(values, format, "", digits = 4L)
  interval <- if (!is.null(x$conf.int)) {
    limits <- sprintf("(%s)", toString(number_text(as.vector(x$conf.int))))
    subject <- if (length(x$estimate) > 1L) " of the difference"
    setNames(limits, paste0(interval_name(attr(x$conf.int, "conf.level")), subject))
  }
  values <- c(
    each_number(x$estimate), interval, each_number(x$statistic), each_number(x$parameter),
    "p-value" = p_value_text(x$p.value), extra
  )
  list(
    report_title(x$method),
    report_text(c(paste("Data:", x$data.name), alternative_text(x))),
    report_values(values, "Result")
  )
}

alternative_text <- function(x) {
  if (is.null(x$alternative) || length(x$null.value) != 1L) {
    return(NULL)
  }
  relation <- c(two.sided = "not equal to", less = "less than", greater = "greater than")
  sprintf(
    "Alternative hypothesis: the true %s is %s %s",
    names(x$null.value), relation[[x$alternative]], format(x$null.value)
  )
}

friedman_blocks <- function(x) {
  extra <- c(
    "Iman-Davenport F" = format(x$imanDavenport$statistic[[1L]], digits = 4L),
    "Iman-Davenport p-value" = p_value_text(x$imanDavenport$p.value),
    setNames(number_text(x$criticalDifference), sprintf("Critical difference at %s", x$alpha))
  )
  best_first <- order(x$ranks)
  pairs <- x$nemenyi[best_first, best_first]
  cells <- replace(p_value_text(pairs), !lower.tri(pairs), "")[, -ncol(pairs), drop = FALSE]
  cells <- cbind("Mean rank" = decimal_text(x$ranks[best_first], 2L), cells)
  ranks <- report_matrix(cells, "Ranks and Nemenyi p-values", "Model")
  c(test_blocks(x, extra), list(ranks))
}
