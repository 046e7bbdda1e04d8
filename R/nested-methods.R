#' @name nestedTrain
#' @param object The result of `nestedTrain()`.
#' @export
predict.caretrs_nestedTrain <- function(object, ...) predict(object$fit, ...)

#' @rdname nestedTrain
#' @export
print.caretrs_nestedTrain <- function(x, ...) {
  writeLines(c(nested_title(x), "", data_lines(x$fit), "", nested_procedure(x), ""))
  print_captioned("Estimate from the outer resamples:", x$results, ...)
  if (nrow(x$fit$results) > 1L) {
    caption <- sprintf("Winners of the inner tuning, with their inner %s:", x$fit$metric)
    print_captioned(caption, x$winners, ...)
  }
  writeLines(strwrap(nested_notes(x, ...)))
  invisible(x)
}

print_captioned <- function(caption, table, ..., most = 10L) {
  shown <- as.matrix(format(utils::head(table, most), ...))
  rownames(shown) <- character(nrow(shown))
  cat(caption, "\n\n", sep = "")
  print(shown, quote = FALSE, print.gap = 2L)
  if (nrow(table) > most) cat(sprintf("  ... and %d more\n", nrow(table) - most))
  cat("\n")
}

nested_title <- function(x) paste("Nested resampling:", x$fit$modelInfo$label %||% x$method)

nested_procedure <- function(x) {
  steps <- x$fit$preProcess
  c(
    if (!is.null(steps)) paste("Pre-processing:", describe_preprocess(steps)),
    paste(c("Outer", "Inner"), "resampling:", c(resampling_text(x), resampling_text(x$fit)))
  )
}

nested_notes <- function(x, ...) {
  fit <- x$fit
  choice <- if (nrow(fit$results) > 1L) {
    sprintf(
      "The final model has %s. Its tuned %s, %s, was picked from %d and tends to flatter it.",
      candidate_labels(tuned_parameters(fit)), fit$metric,
      format(winner_results(fit)[[fit$metric]], ...), nrow(fit$results)
    )
  }
  c(choice, if (NROW(x$failures)) failure_summary(x$failures, length(x$control$index)))
}

# "a = 1, b = 2" for each row of `parameters`.
candidate_labels <- function(parameters) {
  if (!length(parameters)) {
    return(rep("no tuning parameters", nrow(parameters)))
  }
  values <- lapply(parameters, function(x) as.character(if (is.numeric(x)) signif(x, 4L) else x))
  do.call(paste, c(unname(Map(paste, names(values), "=", values)), sep = ", "))
}

#' @rdname nestedTrain
#' @param what `"scores"` sets each outer resample's inner score beside its outer one, with lines
#'   at their means. `"winners"` counts how often each candidate won, and is the default for an
#'   outer leave-one-out, which has no scores by resample.
#' @export
plot.caretrs_nestedTrain <- function(x, what = if (is.null(x$resample)) "winners" else "scores",
                                     ...) {
  labels <- candidate_labels(x$winners[names(tuned_parameters(x$fit))])
  if (check_choice(what, c("scores", "winners")) == "winners") {
    wins <- sort(table(labels))
    scales <- list(x = list(at = unique(round(pretty(c(0, wins))))))
    defaults <- list(wins, xlab = "Outer resamples won", origin = 0, scales = scales)
    return(trellis_plot(barchart, defaults, ...))
  }
  if (is.null(x$resample)) abort("LOOCV has no scores by resample. Use `what = \"winners\"`.")
  rows <- paste0(x$winners$Resample, ": ", labels)
  scores <- data.frame(
    `inner (used to tune)` = x$winners[[x$metric]] %||% NA_real_,
    `outer (held out)` = x$resample[[x$metric]][match(x$winners$Resample, x$resample$Resample)],
    check.names = FALSE
  )
  points <- data.frame(row = factor(rows, rev(rows)), utils::stack(scores))
  defaults <- list(
    row ~ values,
    data = points, groups = points$ind, xlab = x$metric, panel = panel.superpose,
    panel.groups = panel_with_mean, par.settings = list(superpose.symbol = list(pch = c(1L, 19L))),
    auto.key = list(columns = 2L, space = "top")
  )
  trellis_plot(dotplot, defaults, ...)
}

panel_with_mean <- function(x, y, col.line, ...) {
  panel.abline(v = mean(x, na.rm = TRUE), lty = 2L, col = col.line)
  panel.xyplot(x, y, ...)
}
