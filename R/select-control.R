#' Settings for feature selection
#'
#' The functions and the outer resampling of [rfe()] and [sbf()].
#'
#' With `seeds = NA` the resamples draw from R's stream one after another, as under caret. On a
#' foreach back end each gets a seed of its own instead, so a random learner's results repeat but
#' differ from those of one process. With `seeds = NULL` or given seeds they are the same anywhere.
#'
#' @param functions A list of functions: see [rfe_functions] and [sbf_functions]. The default calls
#'   [train()].
#' @param rerank Whether the predictors are ranked again at every size.
#' @param method The scheme: `"boot"`, `"boot632"`, `"cv"`, `"repeatedcv"`, `"LOOCV"` or `"LGOCV"`.
#' @param saveDetails Whether to keep the held-out predictions.
#' @param number The number of folds or resamples.
#' @param repeats The number of sets of folds, for `"repeatedcv"`.
#' @param verbose Whether to log each fit.
#' @param returnResamp Which metrics by resample to keep: `"final"`, `"all"` or `"none"`.
#' @param p The share of rows to train on, for `"LGOCV"`.
#' @param index,indexOut Lists of the rows to train on and to score, instead of the scheme's.
#' @param timingSamps The number of rows on which to time a prediction.
#' @param seeds `NA` to set no seeds, `NULL` to draw them, or an element for each resample and one
#'   more. For `rfe()` each element has a seed for every size, the full set included.
#' @param allowParallel Whether to use a registered foreach back end.
#' @param multivariate Whether the `score` function takes all predictors at once.
#' @return A list of the settings.
#' @examples
#' rfeControl(lmFuncs, method = "repeatedcv", repeats = 3)$number
#' sbfControl(lmSBF, method = "cv")$number
#' @export
rfeControl <- function(functions = NULL, rerank = FALSE, method = "boot", saveDetails = FALSE,
                       number = if (method %in% c("cv", "repeatedcv")) 10 else 25,
                       repeats = if (method %in% c("cv", "repeatedcv")) 1 else number,
                       verbose = FALSE, returnResamp = "final", p = 0.75, index = NULL,
                       indexOut = NULL, timingSamps = 0, seeds = NA, allowParallel = TRUE) {
  method <- check_selection_scheme(method)
  functions <- functions %||% caretFuncs
  check_selection_control(mget(control_fields(rfeControl)), names(caretFuncs), "rfeControl")
}

#' @rdname rfeControl
#' @export
sbfControl <- function(functions = NULL, method = "boot", saveDetails = FALSE,
                       number = if (method %in% c("cv", "repeatedcv")) 10 else 25,
                       repeats = if (method %in% c("cv", "repeatedcv")) 1 else number,
                       verbose = FALSE, returnResamp = "final", p = 0.75, index = NULL,
                       indexOut = NULL, timingSamps = 0, seeds = NA, allowParallel = TRUE,
                       multivariate = FALSE) {
  method <- check_selection_scheme(method)
  functions <- functions %||% caretSBF
  check_selection_control(mget(control_fields(sbfControl)), names(caretSBF), "sbfControl")
}

# caret's field order has `returnResamp` before `verbose`.
control_fields <- function(constructor) {
  fields <- names(formals(constructor))
  replace(fields, match(c("verbose", "returnResamp"), fields), c("returnResamp", "verbose"))
}

check_selection_scheme <- function(method) {
  check_choice(method, c("boot", "boot632", "cv", "repeatedcv", "LOOCV", "LGOCV"), "method")
}

# The control may be caret's, or edited since it was made. `needed` names its functions.
check_selection_control <- function(control, needed, arg) {
  if (!is.list(control) || !is.list(control$functions)) {
    abort("`%s` must come from `%s()`, with a list of `functions`.", arg, arg)
  }
  lacking <- needed[!vapply(control$functions[needed], is.function, NA)]
  if (length(lacking)) abort("`functions` lacks the function %s.", quote_names(lacking))
  control$method <- check_selection_scheme(control$method)
  check_count(control$number, if (grepl("cv", control$method)) 2L else 1L, arg = "number")
  check_number(control$p, 0, 1, "p")
  check_count(control$timingSamps, 0L, 1e7L, "timingSamps")
  control$returnResamp <- check_kept(control$returnResamp, "returnResamp")
  flags <- c("rerank", "saveDetails", "verbose", "allowParallel", "multivariate")
  for (name in flags[flags %in% names(control)]) {
    control[[name]] <- check_flag(control[[name]], name)
  }
  control
}
