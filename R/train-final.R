# The final fit, and the object that train() returns.

# The layout of a saved fit. A release that changes the layout raises this and migrates older fits.
format_version <- 1L

fit_final <- function(job, best) {
  started <- proc.time()
  data <- job$data
  if (!is.null(job$control$indexFinal)) data <- take_data(data, job$control$indexFinal)
  final <- withCallingHandlers(
    fit_prepared(job, data, best, last = TRUE),
    error = function(error) {
      abort("The final fit failed: %s%s", conditionMessage(error), data_hint(data$x))
    }
  )
  if (job$control$trim && is.function(job$model$trim)) final$model <- job$model$trim(final$model)
  c(final, list(time = proc.time() - started))
}

# Samples, pre-processes and fits: the `model`, its `preProcess` steps, and the `engine`.
fit_prepared <- function(job, data, param, last) {
  prepared <- prepare_training(job, data)
  learner <- choose_native(job, prepared$data, param, "fit")
  native_fit <- learner$fit
  if (is.null(native_fit)) {
    check_model_installed(job$model, job$method)
  } else {
    threads <- fit_threads(learner$memory, prepared$data$x, prepared$data$y, param)
    before <- options(caretrs.threads = threads)
    on.exit(options(before))
  }
  list(
    model = fit_model(job, prepared$data, param, last, native_fit),
    preProcess = prepared$preProcess, engine = if (is.null(native_fit)) "r" else "native"
  )
}

new_train <- function(job, plan, tuned, final, call, started) {
  source <- job$source
  control <- job$control
  control[c("index", "indexOut", "seeds")] <- plan[c("index", "indexOut", "seeds")]
  fit <- list(
    method = job$method, modelInfo = job$model, modelType = job$data$type,
    results = tuned$results, pred = tuned$pred, bestTune = tuned$bestTune, call = call,
    dots = job$dots, metric = tuned$metric, control = control, finalModel = final$model,
    preProcess = final$preProcess, trainingData = source$table,
    ptype = as.data.frame(source$design$prototype), resample = tuned$resample,
    resampledCM = tuned$resampledCM, perfNames = tuned$perfNames, maximize = tuned$maximize,
    yLimits = control$yLimits, times = NULL, levels = job$data$levels
  )
  by_formula <- isTRUE(source$by_formula)
  ours <- list(
    engine = tuned$engine %||% final$engine, failures = tuned$failures, design = source$design,
    steps = job$preProcess, dimensions = c(source$given, source$predictors),
    incomplete = anyNA(job$data$x, recursive = TRUE), format_version = format_version,
    version = getNamespaceVersion("caretrs")
  )
  fit <- structure(
    c(fit, if (by_formula) formula_fields(source, job$data$x), ours),
    class = c("caretrs_train", "train", if (by_formula) "train.formula")
  )
  fit$times <- list(
    everything = proc.time() - started, final = final$time, prediction = time_prediction(fit, job)
  )
  fit
}

formula_fields <- function(source, x) {
  factors <- Filter(is.factor, source$design$prototype)
  fields <- list(
    terms = source$terms, coefnames = colnames(x),
    contrasts = source$design$contrasts %||% default_contrasts(source$design$prototype),
    na.action = source$na.action, xlevels = source$design$xlevels %||% lapply(factors, levels)
  )
  without_nulls(fields)
}

default_contrasts <- function(prototype) {
  name_of <- function(column) getOption("contrasts")[[1L + is.ordered(column)]]
  coded <- Filter(has_dummies, prototype)
  if (length(coded)) lapply(coded, name_of)
}

time_prediction <- function(fit, job) {
  if (!job$control$timingSamps) {
    return(rep(NA, 3L))
  }
  rows <- sample.int(nrow(job$data$x), job$control$timingSamps, replace = TRUE)
  system.time(predict_inputs(fit, take_data(job$data, rows), "raw"))
}

# A fit, perhaps read from disk, ready to predict or refit.
open_fit <- function(fit, arg = deparse1(substitute(fit))) {
  if (!is_number(fit$format_version) || is.null(fit$design$prototype) || is.null(fit$finalModel)) {
    abort("`%s` is not a whole fit from `train()`: it lacks some of its fields.", arg)
  }
  if (fit$format_version > format_version) {
    abort("`%s` was saved by a newer caretrs. Update the package to use it.", arg)
  }
  # Saved functions call private helpers, which change between releases. A list of the user's own
  # may have begun as ours: it keeps its functions, but not its way into Rust.
  if (!identical(fit$version, getNamespaceVersion("caretrs"))) {
    fit$modelInfo$native <- NULL
    if (fit$method %in% builtin_methods) {
      fit$modelInfo <- follow_formula(builtin_model(fit$method), fit$design)
    }
  }
  fit
}
