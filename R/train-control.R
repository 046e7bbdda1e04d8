#' Choose how train() resamples and scores
#'
#' @section Schemes:
#' | `method` | Held-out rows |
#' |---|---|
#' | `"boot"` | those missing from each of `number` bootstrap samples |
#' | `"boot632"`, `"boot632plus"` | the same, blended with the error on the training rows |
#' | `"optimism_boot"` | none: the training error is corrected by its bootstrapped optimism |
#' | `"boot_all"` | as `"boot"`, with the .632 and optimism estimates alongside |
#' | `"cv"`, `"repeatedcv"` | each of `number` stratified folds, `repeats` times |
#' | `"5x2cv"` | each half of five random halvings |
#' | `"LOOCV"` | each row; the predictions are pooled and scored once |
#' | `"LOGO"` | each `group` |
#' | `"LGOCV"` | the rest of each of `number` stratified samples of the share `p` |
#' | `"timeslice"` | the `horizon` rows after each window of [createTimeSlices()] |
#' | `"oob"` | the model's own out-of-bag rows |
#' | `"adaptive_cv"`, `"adaptive_boot"`, `"adaptive_LGOCV"` | as above, in a race |
#' | `"apparent"` | none: each candidate is scored on the rows it was fitted to, which flatters it |
#' | `"none"` | none: one candidate is fitted to all rows |
#'
#' With `group`, every scheme but `"oob"` and `"apparent"` splits whole groups in place of rows.
#' `"LOOCV"` then pools the predictions for each left-out group, and `"timeslice"` counts its
#' windows in groups, whose rows must be adjacent.
#'
#' `"boot632plus"` follows Efron and Tibshirani (1997), averaging the loss of each row, for
#' Accuracy, RMSE, MSE and MAE. For other metrics it averages over resamples, and takes the
#' no-information value from permuted outcomes.
#'
#' The adaptive schemes race the candidates (Kuhn, 2014). Every fit has its own seed, which caret
#' omits during the race, so models that draw random numbers can differ from caret's there.
#'
#' @param method The resampling scheme, in any letter case.
#' @param number The number of folds or samples: by default 10 folds or 25 samples.
#' @param repeats The number of repeats of `"repeatedcv"` and `"adaptive_cv"`.
#' @param p The share of training rows for `"LGOCV"`.
#' @param search `"grid"` or `"random"`: how candidates are made when there is no `tuneGrid`.
#' @param initialWindow,horizon,fixedWindow,skip,gap See [createTimeSlices()].
#' @param verboseIter Whether to print a line for each fit. Without it, a long run in an interactive
#'   session shows a progress bar.
#' @param returnData Whether to keep the training data in the result.
#' @param returnResamp Whose metrics by resample to keep: `"final"`, `"all"` or `"none"`.
#' @param savePredictions Whose held-out predictions to keep: `"all"` (or `TRUE`), `"final"`, or
#'   `"none"` (or `FALSE`).
#' @param classProbs Whether to predict class probabilities for held-out rows.
#' @param summaryFunction A `function(data, lev, model)` that returns named metrics, such as
#'   [defaultSummary()] or [twoClassSummary()].
#' @param selectionFunction The rule that picks the winner, or its name: see [best()].
#' @param preProcOptions Arguments for [preProcess()]. `ICAcomp` is its `n.comp`.
#' @param sampling How to balance classes inside each resample: `"down"`, `"up"`, or a
#'   `function(x, y)` that returns `list(x, y)`. As `list(name, func, first)`, `first = FALSE`
#'   samples after pre-processing.
#' @param index,indexOut Lists of the training and the held-out rows of each resample, in place of
#'   those of `method`. Either defaults to the rows outside the other.
#' @param indexFinal The rows for the final fit.
#' @param timingSamps The number of rows on which to time prediction.
#' @param predictionBounds Limits for the numbers that `predict()` gives: two numbers or `NA`, or
#'   two flags that stand for the range of the training outcome widened by 5%. As in caret, they do
#'   not apply while resampling.
#' @param seeds Optionally, a list with a vector of seeds for each resample (one per fit), and then
#'   one seed for the final fit. They do not fix the resamples: `set.seed()` does that.
#' @param adaptive For racing: `min` resamples before the first cut, the one-sided level `alpha`,
#'   the test `method` (`"gls"` or `"BT"`), and whether the last candidate should `complete` the
#'   remaining resamples.
#' @param trim Whether to strip the final model of what prediction does not need.
#' @param allowParallel Whether to use a registered foreach back end.
#' @param group Optionally, a label for each row. No label is then on both sides of a split.
#' @param trainError Whether to report each metric on the training rows too, as `Train<metric>`.
#' @param threads The number of threads for native code. The default is the option
#'   `caretrs.threads`, or else the cores available.
#' @param positive The class that two-class metrics count as the event. The default is the first.
#' @return A list of the settings.
#' @references
#' Efron and Tibshirani (1997). Improvements on cross-validation: the .632+ bootstrap method.
#' *Journal of the American Statistical Association*, 92, 548-560.
#'
#' Kuhn (2014). Futility analysis in the cross-validation of machine learning models.
#' arXiv:1405.6974.
#' @examples
#' by_chick <- trainControl("cv", number = 5, group = ChickWeight$Chick)
#' set.seed(1)
#' train(weight ~ Time + Diet, ChickWeight, method = "lm", trControl = by_chick)
#' @export
trainControl <- function(method = "boot", number = NULL, repeats = NULL, p = 0.75, search = "grid",
                         initialWindow = NULL, horizon = 1, fixedWindow = TRUE, skip = 0,
                         verboseIter = FALSE, returnData = TRUE, returnResamp = "final",
                         savePredictions = FALSE, classProbs = FALSE,
                         summaryFunction = defaultSummary, selectionFunction = "best",
                         preProcOptions = list(
                           thresh = 0.95, ICAcomp = 3, k = 5, freqCut = 95 / 5, uniqueCut = 10,
                           cutoff = 0.9
                         ),
                         sampling = NULL, index = NULL, indexOut = NULL, indexFinal = NULL,
                         timingSamps = 0, predictionBounds = rep(FALSE, 2), seeds = NA,
                         adaptive = list(min = 5, alpha = 0.05, method = "gls", complete = TRUE),
                         trim = FALSE, allowParallel = TRUE, group = NULL, gap = 0,
                         trainError = FALSE, threads = NULL, positive = NULL) {
  # caret's field order has `search` before `p`.
  fields <- union(c("method", "number", "repeats", "search"), names(formals(trainControl)))
  control <- check_scheme_settings(mget(fields))
  check_control(control)
  control
}

# Fills in what depends on the scheme.
check_scheme_settings <- function(control) {
  control$method <- check_choice(control$method, names(schemes()), "method")
  scheme <- schemes()[[control$method]]
  control$number <- whole_part(check_number(control$number %||% scheme$number, arg = "number"))
  unset <- is.null(control$repeats) || identical(is.na(control$repeats), TRUE)
  if (unset) {
    control$repeats <- scheme$repeats %||% NA
  } else if (is.null(scheme$repeats)) {
    warn("`repeats` is ignored by the scheme \"%s\". Use \"repeatedcv\".", control$method)
  } else {
    control$repeats <- whole_part(control$repeats)
    check_count(control$repeats, arg = "repeats")
  }
  if (control$method == "5x2cv") control[c("number", "repeats")] <- list(2, 5)
  control
}

# The control with every value in the one form that the pipeline reads.
check_control <- function(control) {
  flags <- c(
    "fixedWindow", "verboseIter", "returnData", "classProbs", "trim", "allowParallel", "trainError"
  )
  for (name in flags) control[[name]] <- check_flag(control[[name]], name)
  check_count(control$timingSamps, 0L, 1e7L, "timingSamps")
  if (!is.null(control$threads)) check_count(control$threads, max = 1024L, arg = "threads")
  if (!is.null(control$positive)) control$positive <- check_label(control$positive, "positive")
  control$search <- check_choice(control$search, c("grid", "random"), "search")
  control$returnResamp <- check_kept(control$returnResamp, "returnResamp")
  control$savePredictions <- check_kept(control$savePredictions, "savePredictions")
  control$summaryFunction <- check_function(control$summaryFunction, "summaryFunction")
  control["sampling"] <- list(check_sampling(control$sampling))
  control$adaptive <- check_adaptive(control$adaptive)
  check_preprocess_options(control$preProcOptions)
  check_bounds(control$predictionBounds)
  selection_rule(control$selectionFunction)
  control
}

# A control from trainControl(), from caret's, or from an earlier fit, perhaps edited since.
complete_control <- function(control) {
  if (!is.list(control) || is.null(control$method)) {
    abort("`trControl` must come from `trainControl()`, not be %s.", describe(control))
  }
  # caret's controls, and lists made by hand, lack some fields.
  whole <- all(names(formals(trainControl)) %in% names(control))
  complete <- if (whole) control else trainControl(control$method)
  complete[names(control)] <- control
  complete$method <- check_choice(control$method, names(schemes()), "method")
  check_control(complete)
}

check_label <- function(x, arg) {
  if (!is.atomic(x) || length(x) != 1L || is.na(x)) {
    abort("`%s` must be one class label, not %s.", arg, describe(x))
  }
  as.character(x)
}

check_kept <- function(x, arg) {
  if (isTRUE(x) || isFALSE(x)) x <- if (x) "all" else "none"
  check_choice(x, c("final", "all", "none"), arg)
}

# A function, or the name of one of ours or of the user's.
check_function <- function(x, arg) {
  found <- if (is.character(x) && length(x) == 1L) get0(x, topenv(), "function") else x
  if (!is.function(found)) abort("`%s` must be a function, not %s.", arg, describe(x))
  found
}

check_bounds <- function(bounds) {
  if (length(bounds) != 2L || !(is.logical(bounds) || is.numeric(bounds))) {
    abort("`predictionBounds` must be two numbers or two flags, not %s.", describe(bounds))
  }
}
