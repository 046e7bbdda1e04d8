#' Selection by filtering
#'
#' Scores each predictor on its own, keeps those that pass a filter, and fits a model to them. The
#' filter runs anew within each resample, so the metrics allow for the selection.
#'
#' @section Differences from caret:
#' * See [gamScores()] for the filter that forests and [train()] use with a numeric outcome.
#' * Leave-one-out resampling and `varImp()` work. Recipes are not supported.
#'
#' @inheritParams rfe
#' @param x A matrix or data frame of predictors. For the methods, the result of `sbf()`.
#' @param sbfControl The result of [sbfControl()].
#' @param object The result of `sbf()`.
#' @param newdata A matrix or data frame. Without a formula, the chosen predictors suffice.
#' @param top The number of predictors to name.
#' @param digits The significant digits to print.
#' @param onlyFinal Whether to list only the predictors of the final model.
#' @param metric The metric whose spread over the resamples is plotted.
#' @return `sbf()` returns a list with the `results`, the predictors `optVariables` of the final
#'   `fit`, and for each resample its `variables` and its metrics `resample`. `varImp()` returns the
#'   share of the resamples that kept each predictor.
#' @examples
#' set.seed(1)
#' screened <- sbf(mpg ~ ., mtcars, sbfControl = sbfControl(lmSBF, method = "cv", number = 4))
#' screened
#' predict(screened, head(mtcars))
#' @export
sbf <- function(x, ...) UseMethod("sbf")

#' @rdname sbf
#' @export
sbf.default <- function(x, y, sbfControl = caretrs::sbfControl(), ...) {
  run_sbf(.data = selection_data(x, y), .call = match.call(), sbfControl = sbfControl, ...)
}

#' @rdname sbf
#' @export
sbf.formula <- function(form, data = NULL, ..., subset = NULL, na.action = na.fail,
                        contrasts = NULL) {
  training <- selection_formula_data(environment(), parent.frame())
  run_sbf(.data = training, .call = match.call(), ...)
}

run_sbf <- function(.data, .call, sbfControl = caretrs::sbfControl(), ...) {
  started <- list(run = proc.time())
  control <- check_selection_control(sbfControl, names(caretSBF), "sbfControl")
  job <- new_selection_job(.data, control, list(...), 1L)
  local_callers_stream(control$seeds)
  job$shortcut <- find_shortcut(job)
  resamples <- run_selection(job, filter_and_fit, fit_filtered, 1L)
  round <- score_selection(job, resamples, new_frame(list(.all = 1L)))
  results <- round$results[-1L]

  started$final <- proc.time()
  chosen <- passing_columns(job, .data)
  cells <- selection_cells(job, round)
  fields <- list(
    pred = if (control$saveDetails) filter_details(job, round, resamples, cells),
    variables = setNames(lapply(resamples, `[[`, "found"), rep("selectedVars", length(resamples))),
    results = results, fit = fit_selection(job, .data$x[, chosen, drop = FALSE], .data$y),
    optVariables = chosen, call = .call, control = NULL,
    resample = if (!job$plan$pooled && control$returnResamp != "none") {
      score_rows(round, seq_along)[-1L]
    },
    metrics = job$metrics, times = NULL,
    resampledCM = cells[c("Resample", grep("^\\.cell", names(cells), value = TRUE))]
  )
  result <- finish_selection(fields, "sbf", job, .data, control, started)
  result$control$seeds <- unlist(result$control$seeds)
  result
}

# As in caret, `everything` is one flat list, with three entries for each resample.
filter_details <- function(job, round, resamples, cells) {
  predictions <- selection_predictions(job, round)
  scores <- if (!job$plan$pooled) score_rows(round, seq_along)
  counts <- cells[grep("^\\.cell", names(cells))]
  scores <- if (length(scores)) new_frame(c(scores[job$metrics], counts, scores["Resample"]))
  owners <- rep(seq_along(resamples), lengths(job$plan$test))
  entries <- Map(function(resample, i, rows) {
    list(
      resamples = take_rows(scores, i), selectedVars = resample$found,
      pred = take_rows(predictions, rows)
    )
  }, resamples, seq_along(resamples), split(seq_along(owners), owners))
  list(
    performance = unlist(round$results[-1L]), everything = do.call(c, unname(entries)),
    predictions = predictions
  )
}

filter_and_fit <- function(job, train, test, seeds, label) {
  if (length(seeds)) set.seed(seeds[1L])
  columns <- passing_columns(job, train)
  if (job$control$verbose) cat("(sbf)", label, "keeps", length(columns), "predictors\n")
  table <- if (is.null(job$shortcut)) fit_filtered(job, train, test, columns)$table
  list(tables = list(table), subsets = list(columns), found = columns)
}

fit_filtered <- function(job, train, test, columns) {
  fit <- fit_selection(job, take_columns(train$x, columns), train$y)
  list(table = answer_table(job$functions$pred(fit, take_columns(test$x, columns)), test))
}

passing_columns <- function(job, data) {
  x <- data$x
  names <- column_names(x)
  scores <- if (job$control$multivariate) job$functions$score(x, data$y) else each_score(job, data)
  keep <- job$functions$filter(scores, x, data$y)
  if (!is.logical(keep) || length(keep) != length(names)) {
    abort("The `filter` function must return TRUE or FALSE for each of %d predictors.", ncol(x))
  }
  # A multivariate score may come in an order of its own.
  if (all(names %in% names(keep))) keep <- keep[names]
  names[which(keep)]
}

each_score <- function(job, data) {
  x <- data$x
  scores <- setNames(numeric(ncol(x)), column_names(x))
  withCallingHandlers(
    for (j in seq_along(scores)) {
      scores[[j]] <- job$functions$score(if (is.matrix(x)) x[, j] else .subset2(x, j), data$y)
    },
    error = function(error) {
      abort("Column `%s` cannot be scored: %s", names(scores)[j], conditionMessage(error))
    }
  )
  scores
}

#' @rdname sbf
#' @export
predict.caretrs_sbf <- function(object, newdata, ...) predict.caretrs_rfe(object, newdata, ...)

#' @rdname sbf
#' @export
predictors.sbf <- function(x, ...) x$optVariables

# The share of the resamples that kept each predictor, from the highest down.
selection_shares <- function(object) {
  counts <- c(table(unlist(object$variables)))
  counts[order(-counts)] / length(object$variables)
}

#' @rdname sbf
#' @export
varImp.sbf <- function(object, onlyFinal = TRUE, ...) {
  shares <- selection_shares(object)
  shares[setdiff(object$optVariables, names(shares))] <- 0
  if (check_flag(onlyFinal)) shares <- shares[names(shares) %in% object$optVariables]
  importance_frame(shares)
}

#' @rdname sbf
#' @export
print.caretrs_sbf <- function(x, top = 5, digits = max(3, getOption("digits") - 3), ...) {
  print_selection_heading(x, "Selection By Filter")
  print(format(x$results, digits = digits), row.names = FALSE)
  cat("\n", final_selection_text(x$optVariables, top), "\n\n", sep = "")
  cat(resampled_selection_text(x, top), "\n", sep = "")
  invisible(x)
}

final_selection_text <- function(chosen, top) {
  if (!length(chosen)) {
    return("No variables were selected from the training set.")
  }
  sprintf(
    "Using the training set, %d %s selected:\n   %s%s",
    length(chosen), if (length(chosen) == 1L) "variable was" else "variables were",
    toString(utils::head(chosen, top)), if (length(chosen) > top) "..." else "."
  )
}

resampled_selection_text <- function(x, top) {
  shares <- selection_shares(x)
  if (!length(shares)) {
    return("During resampling, no variables were selected.\n")
  }
  shown <- utils::head(shares, top)
  counts <- lengths(x$variables)
  paste0(
    "During resampling, the top ", length(shown), " selected variables (out of a possible ",
    length(shares), "):\n   ", toString(sprintf("%s (%s%%)", names(shown), round(100 * shown, 1))),
    "\n\nOn average, ", round(mean(counts), 1), " variables were selected (min = ", min(counts),
    ", max = ", max(counts), ")"
  )
}

#' @rdname sbf
#' @export
histogram.caretrs_sbf <- function(x, data = NULL, metric = x$metrics[1L], ...) {
  histogram.caretrs_rfe(x, metric = metric, ...)
}

#' @rdname sbf
#' @export
densityplot.caretrs_sbf <- function(x, data = NULL, metric = x$metrics[1L], ...) {
  densityplot.caretrs_rfe(x, metric = metric, ...)
}
