#' Collect the resampled scores of several fits
#'
#' `resamples()` lines up the scores that each fit's chosen candidate got on each resample, for
#' summaries, [plots][resamples-plots] and [tests][compare_models]. The fits should share their
#' folds: call [set.seed()] with one seed just before each, or give them the same `index`.
#'
#' @section Differences from caret:
#' Fits whose resamples cannot be paired are an error rather than an empty table. A resample on
#' which a fit failed is kept, with `NA`, and `sort()` skips such values. The result also records
#' the folds, in `designs`, so that `diff()` can choose a valid test.
#'
#' @param x For `resamples()`, a list of two or more fits from [train()], [nestedTrain()], `rfe()`
#'   or `sbf()`, made by this package or by caret. Otherwise its result.
#' @param modelNames A name for each fit.
#' @param object The result of `resamples()`.
#' @param metric The name of a metric, or of several for `summary()`.
#' @param decreasing Whether the highest value comes first.
#' @param FUN A function that reduces one model's scores to a number.
#' @param row.names,optional Not used.
#' @param ... Passed to `FUN` by `sort()`, and to [cor()] by `modelCor()`.
#' @return `resamples()` gives a list with `values`, a data frame with a row per resample and
#'   columns named `model~metric`, and `models`, `metrics`, `methods`, `timings` and `designs`.
#'
#'   `summary()` gives a list whose `statistics` holds a matrix for each metric. `sort()` gives the
#'   models' names in order. `as.matrix()` and `as.data.frame()` give one metric, with a column per
#'   model, and `modelCor()` the correlations of those columns.
#' @examples
#' fit <- function(formula) {
#'   set.seed(1)
#'   train(formula, mtcars, method = "lm", trControl = trainControl("cv", 5))
#' }
#' scores <- resamples(list(weight = fit(mpg ~ wt), both = fit(mpg ~ wt + hp), all = fit(mpg ~ .)))
#' summary(scores, metric = "RMSE")
#' sort(scores, metric = "RMSE")
#' modelCor(scores)
#' @export
resamples <- function(x, ...) UseMethod("resamples")

#' @rdname resamples
#' @export
resamples.default <- function(x, modelNames = names(x), ...) {
  warn_unused(...)
  fits <- check_fit_list(x, modelNames)
  tables <- Map(resample_scores, fits, names(fits))
  designs <- lapply(fits, resampling_design)
  metrics <- shared_metrics(tables)
  dropped <- setdiff(unlist(lapply(tables, names)), metrics)
  if (length(dropped)) {
    warn("Some performance measures were not computed for each model: %s", toString(sort(dropped)))
  }
  structure(
    list(
      call = match.call(), values = line_up_scores(tables, designs, metrics), models = names(fits),
      metrics = metrics, timings = fit_timings(fits),
      methods = unlist(lapply(fits, `[[`, "method")), designs = designs
    ),
    class = c("caretrs_resamples", "resamples")
  )
}

check_fit_list <- function(x, names) {
  if (!is.list(x) || is_resampled_fit(x) || length(x) < 2L) {
    abort("`x` must be a list of at least two fits, not %s.", describe(x))
  }
  if (!is.null(names) && length(names) != length(x)) {
    abort("`modelNames` must have %d names, not %d.", length(x), length(names))
  }
  fits <- setNames(unclass(x), make.unique(name_models(names, length(x))))
  check_fits(fits)
  fits
}

line_up_scores <- function(tables, designs, metrics) {
  labels <- designs[[1L]]$labels
  sorted <- order(labels)
  columns <- Map(function(table, design, model) {
    rows <- match_resamples(designs[[1L]], design) %||% abort(
      "`%s` and `%s` have different resamples, so their scores cannot be paired. %s",
      names(tables)[1L], model, share_folds_advice
    )
    setNames(take_rows(table[metrics], rows[sorted]), score_columns(model, metrics))
  }, tables, designs, names(tables))
  new_frame(c(list(Resample = labels[sorted]), do.call(c, unname(columns))))
}

score_columns <- function(models, metrics) paste(models, metrics, sep = "~")

fit_timings <- function(fits) {
  parts <- c(Everything = "everything", FinalModel = "final", Prediction = "prediction")
  seconds <- lapply(parts, function(part) {
    vapply(fits, function(fit) as.double(fit$times[[part]][3L] %||% NA), 0, USE.NAMES = FALSE)
  })
  data.frame(seconds, row.names = names(fits))
}

# One metric of a `resamples` object, with a row per resample and a column per model.
score_matrix <- function(x, metric, models = x$models) {
  if (!inherits(x, "resamples")) abort("`x` must come from resamples(), not be %s.", describe(x))
  if (!identical(metric, x$metrics[1L])) metric <- check_metrics(metric, x$metrics, most = 1L)
  if (!missing(models)) models <- check_members(models, x$models, "models")
  known_scores(x, metric, models)
}

# The same for a metric and models that are known to be in `x`.
known_scores <- function(x, metric, models) {
  columns <- .subset(x$values, score_columns(models, metric))
  values <- bind_columns(columns, length(x$values$Resample))
  dimnames(values) <- list(x$values$Resample, models)
  values
}

# The call of a method, under the name by which caret's method appears in its printed results.
call_as <- function(name, call) {
  call[[1L]] <- as.name(name)
  call
}

print_call <- function(call) writeLines(c("", "Call:", deparse(call), ""))

#' @export
print.caretrs_resamples <- function(x, ...) {
  print_call(x$call)
  cat("Models:", toString(x$models), "\n")
  cat("Number of resamples:", nrow(x$values), "\n")
  cat("Performance metrics:", toString(x$metrics), "\n")
  timed <- c("everything", "final model fit", "prediction")[colSums(!is.na(x$timings)) > 0]
  if (length(timed)) cat("Time estimates for:", toString(timed), "\n")
  invisible(x)
}

#' @rdname resamples
#' @export
summary.caretrs_resamples <- function(object, metric = object$metrics, ...) {
  metric <- check_metrics(metric, object$metrics)
  statistics <- lapply(metric, function(name) describe_scores(score_matrix(object, name)))
  structure(
    list(
      values = object$values[-1L], call = call_as("summary.resamples", match.call()),
      statistics = setNames(statistics, metric), models = object$models, metrics = metric,
      methods = object$methods
    ),
    class = c("caretrs_summary.resamples", "summary.resamples")
  )
}

describe_scores <- function(values) {
  quartiles <- t(column_quantiles(values, 0:4 / 4))
  table <- cbind(quartiles, colMeans(values, na.rm = TRUE), colSums(is.na(values)))
  colnames(table) <- c("Min.", "1st Qu.", "Median", "3rd Qu.", "Max.", "Mean", "NA's")
  table[, c(1:3, 6L, 4:5, 7L), drop = FALSE]
}

#' @export
print.caretrs_summary.resamples <- function(x, digits = NULL, ...) {
  print_call(x$call)
  cat("Models:", toString(x$models), "\n")
  cat("Number of resamples:", nrow(x$values), "\n\n")
  print_each(x$statistics, digits = digits)
  invisible(x)
}

print_each <- function(tables, ...) {
  for (name in names(tables)) {
    cat(name, "\n")
    print(tables[[name]], ...)
    cat("\n")
  }
}

#' @rdname resamples
#' @export
sort.caretrs_resamples <- function(x, decreasing = FALSE, metric = x$metrics[1L], FUN = mean, ...) {
  reduce <- match.fun(FUN)
  scores <- apply(score_matrix(x, metric), 2L, function(values) reduce(values[!is.na(values)], ...))
  x$models[order(scores, decreasing = check_flag(decreasing))]
}

#' @rdname resamples
#' @export
as.matrix.caretrs_resamples <- function(x, metric = x$metrics[1L], ...) score_matrix(x, metric)

#' @rdname resamples
#' @export
as.data.frame.caretrs_resamples <- function(x, row.names = NULL, optional = FALSE,
                                            metric = x$metrics[1L], ...) {
  values <- score_matrix(x, metric)
  data.frame(values, Resample = rownames(values), row.names = NULL, check.names = FALSE)
}

#' @rdname resamples
#' @export
modelCor <- function(x, metric = x$metrics[1L], ...) cor(score_matrix(x, metric), ...)
