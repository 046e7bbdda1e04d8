#' Print a trained model
#'
#' The report is caret's, line for line, except that it gives the true number of resamples when
#' `index` was supplied, and says so if fits failed or groups were kept whole.
#'
#' @param x A result of [train()].
#' @param printCall Whether to show the call.
#' @param details Whether to describe the final model too.
#' @param selectCol Whether to mark the winner in the table.
#' @param showSD Whether to put each standard deviation beside its mean.
#' @param ... Arguments for [format()], such as `digits`.
#' @return The table of results as a character matrix, invisibly.
#' @examples
#' set.seed(1)
#' print(train(mpg ~ wt, mtcars, method = "lm"), showSD = TRUE, digits = 3)
#' @export
print.caretrs_train <- function(x, printCall = FALSE, details = FALSE, selectCol = FALSE,
                                showSD = FALSE, ...) {
  if (!is.null(x$modelInfo$label)) cat(x$modelInfo$label, "\n\n")
  if (printCall) cat("Call:\n", break_lines(deparse1(x$call, "")), "\n\n", sep = "")
  if (!is.null(x$trainingData)) cat(data_lines(x), "", sep = "\n")
  cat(procedure_lines(x), sep = "\n")
  table <- if (nrow(x$results)) print_results(x, selectCol, showSD, ...)
  if (details) {
    cat("\n", strrep("-", 58L), "\n\nThe final model:\n\n", sep = "")
    model <- x$finalModel
    print(if (inherits(model, "lm")) summary(model) else model)
  }
  invisible(table)
}

data_lines <- function(x) {
  classes <- if (x$modelType != "Regression") x$levels
  counts <- format(c(x$dimensions, length(classes)))
  # caret compares the padded text, and so prints " 57 predictor".
  lines <- paste(counts[1:2], c("samples", if (counts[2L] > "1") "predictors" else "predictor"))
  if (!is.null(x$control$indexFinal)) {
    lines[1L] <- sprintf("%s, %d used for final model", lines[1L], length(x$control$indexFinal))
  }
  kind <- if (x$modelType == "MultiLabel") "labels:" else "classes:"
  c(lines, if (length(classes)) paste(counts[3L], kind, toString(sQuote(classes, FALSE)), ""))
}

procedure_lines <- function(x) {
  control <- x$control
  steps <- if (is.null(x$preProcess)) {
    "No pre-processing"
  } else {
    paste(break_lines(paste("Pre-processing:", describe_preprocess(x$preProcess))), "")
  }
  if (control$method == "oob") {
    return(c(steps, sampling_lines(x)))
  }
  sizes <- c(lengths(utils::head(control$index, 6L)), if (length(control$index) >= 6L) "...")
  c(
    steps, paste("Resampling:", resampling_text(x), ""),
    if (control$method != "none") paste("Summary of sample sizes:", toString(sizes), ""),
    sampling_lines(x)
  )
}

# Such as "Cross-Validated (10 fold)". It takes caret's fits too.
resampling_text <- function(fit) {
  control <- fit$control
  scheme <- schemes()[[check_choice(control$method, names(schemes()), "method")]]
  text <- scheme$label(control, length(control$index))
  grouped <- !is.null(control$group) && !control$method %in% c("LOGO", "none")
  if (grouped) paste(text, "by group") else text
}

# The misspelling is caret's: reports that are compared line for line should not change.
sampling_lines <- function(x) {
  sampling <- x$control$sampling
  if (is.null(sampling)) {
    return(NULL)
  }
  names <- c(down = "down-sampling", up = "up-sampling", custom = "a custom function")
  name <- if (sampling$name %in% names(names)) names[[sampling$name]] else sampling$name
  order <- if (sampling$first) " prior to pre-processing" else " after pre-processing"
  c(paste0("Addtional sampling using ", name, if (!is.null(x$preProcess)) order), "")
}

print_results <- function(x, mark_winner, show_sd, ...) {
  compared <- nrow(x$results) > 1L
  show_sd <- show_sd && all(paste0(x$perfNames, "SD") %in% names(x$results))
  cat(
    "Resampling results", if (compared) " across tuning parameters",
    if (show_sd) " (values below are 'mean (sd)')", ":\n\n",
    sep = ""
  )
  table <- as.matrix(results_table(x, mark_winner && compared, show_sd, ...))
  rownames(table) <- rep("", nrow(table))
  print(table, quote = FALSE, print.gap = 2L)
  cat("\n")
  writeLines(sub("\n$", "", vapply(selection_lines(x, ...), break_lines, "")))
  if (NROW(x$failures)) writeLines(strwrap(failure_summary(x$failures, length(x$control$index))))
  table
}

# The results as text: the parameters that vary, then the metrics.
results_table <- function(x, mark_winner = FALSE, show_sd = FALSE, ...) {
  parameters <- intersect(names(x$results), names(x$bestTune))
  varying <- setdiff(parameters, constant_parameters(x))
  results <- x$results
  if (length(varying)) results <- results[do.call(order, unname(as.list(results[varying]))), ]
  hidden <- c(parameters, outer(x$perfNames, c("SD", "Apparent", "Optimism"), paste0))
  table <- format(results[c(varying, setdiff(names(results), hidden))], ...)
  if (show_sd) {
    spread <- format(results[paste0(x$perfNames, "SD")], ...)
    table[x$perfNames] <- Map(sprintf, "%s (%s)", table[x$perfNames], spread)
  }
  names(table)[names(table) == ".B"] <- "Resamples"
  if (mark_winner) {
    winner <- candidate_keys(results[names(x$bestTune)]) == candidate_keys(x$bestTune)
    table$Selected <- ifelse(winner, "*", "")
  }
  table
}

constant_parameters <- function(x) {
  Filter(function(name) length(unique(x$results[[name]])) == 1L, names(x$bestTune))
}

selection_lines <- function(x, ...) {
  constant <- setdiff(constant_parameters(x), "parameter")
  held <- sprintf(
    "Tuning parameter '%s' was held constant at a value of %s",
    constant, unlist(format(x$results[1L, constant, drop = FALSE], ...))
  )
  held <- if (length(held)) paste(held, collapse = "\n")
  if (nrow(x$results) == 1L && is.null(x$update)) {
    return(held)
  }
  c(held, paste0(rule_sentence(x), "\n"), winner_sentence(x$bestTune, ...))
}

winner_sentence <- function(best, ...) {
  values <- paste(names(best), "=", format(best, ...))
  last <- length(values)
  if (last == 1L) {
    return(sprintf("The final value used for the model was %s.", values))
  }
  listed <- paste(toString(values[-last]), "and", values[last])
  sprintf("The final values used for the model were %s.", listed)
}

rule_sentence <- function(x) {
  if (!is.null(x$update)) {
    return("The tuning parameter was set manually.")
  }
  rule <- x$control$selectionFunction
  ending <- switch(if (is.character(rule)) rule else "",
    best = if (x$maximize) "the largest value" else "the smallest value",
    oneSE = " the one SE rule",
    tolerance = " a tolerance rule",
    " a custom selection rule"
  )
  sprintf("%s was used to select the optimal model using %s.", x$metric, ending)
}

# Breaks text where caret does: a word before the last one that fits. A line break that is already
# there counts as a space.
break_lines <- function(text, width = getOption("width")) {
  lines <- character()
  while (nchar(text) > width) {
    spaces <- gregexpr("[ \n]", substr(text, 2L, width))[[1L]]
    if (length(spaces) < 2L) break
    end <- spaces[length(spaces) - 1L]
    lines <- c(lines, substr(text, 1L, end))
    text <- substring(text, end + 1L)
  }
  paste(c(lines, text), collapse = "\n")
}
