#' @rdname nestedTrain
#' @param object The result of `nestedTrain()`.
#' @export
predict.caretrs_nestedTrain <- function(object, ...) predict(object$fit, ...)

#' @rdname nestedTrain
#' @export
print.caretrs_nestedTrain <- function(x, ...) {
  fit <- x$fit
  writeLines(c(
    paste("Nested resampling of", fit$modelInfo$label %||% x$method), "", data_lines(fit), "",
    if (!is.null(fit$preProcess)) paste("Pre-processing:", describe_preprocess(fit$preProcess)),
    paste("Outer resampling:", resampling_text(x)),
    paste("Inner resampling:", resampling_text(fit)), "",
    "Estimate from the outer resamples:", ""
  ))
  print_plain(x$results, ...)
  if (NROW(x$failures)) writeLines(strwrap(failure_summary(x$failures, length(x$control$index))))
  if (nrow(fit$results) > 1L) print_winners(x, ...)
  invisible(x)
}

print_plain <- function(table, ...) {
  table <- as.matrix(format(table, ...))
  rownames(table) <- character(nrow(table))
  print(table, quote = FALSE, print.gap = 2L)
  cat("\n")
}

print_winners <- function(x, ..., most = 10L) {
  fit <- x$fit
  cat(sprintf("Winners of the inner tuning, with their inner %s:\n\n", fit$metric))
  print_plain(utils::head(x$winners, most), ...)
  if (nrow(x$winners) > most) cat(sprintf("... and %d more\n\n", nrow(x$winners) - most))
  writeLines(strwrap(sprintf(
    "The final model has %s. Its tuned %s, %s, was picked from %d and tends to flatter it.",
    candidate_labels(tuned_parameters(fit)), fit$metric,
    format(winner_results(fit)[[fit$metric]], ...), nrow(fit$results)
  )))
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
    defaults <- list(sort(table(labels)), xlab = "Outer resamples won", origin = 0)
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
