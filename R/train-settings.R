# The arguments of train() that do not hold data: checked alone, then against the data.

train_settings <- function(method = "rf", preProcess = NULL, ..., metric = NULL, maximize = NULL,
                           trControl = trainControl(), tuneGrid = NULL, tuneLength = NULL) {
  model <- resolve_model(method)
  if (is.list(method) && !is.null(model$native) && !is_unedited(model)) model$native <- NULL
  if (!is.null(metric) && !(is.character(metric) && length(metric) == 1L && !is.na(metric))) {
    abort("`metric` must be the name of one metric, not %s.", describe(metric))
  }
  list(
    model = model, method = method_name(method),
    preProcess = if (length(preProcess)) check_preprocess_method(preProcess),
    dots = drop_stray_arguments(list(...), model),
    metric = metric, maximize = if (!is.null(maximize)) check_flag(maximize),
    control = complete_control(trControl), tuneGrid = tuneGrid,
    tuneLength = if (!is.null(tuneLength)) check_number(tuneLength, 1, 1e6L)
  )
}

# A copy of a built-in list keeps its native engine only while it fits and predicts the same way.
is_unedited <- function(model) {
  behaviour <- c("fit", "predict", "prob", "loop")
  for (method in builtin_methods) {
    if (identical(builtin_model(method)[behaviour], model[behaviour], ignore.environment = TRUE)) {
      return(TRUE)
    }
  }
  FALSE
}

# Most models swallow arguments that they do not know, so a slip of the pen would go unnoticed.
drop_stray_arguments <- function(dots, model) {
  for (name in setdiff(names(dots), c("", names(formals(model$fit))))) {
    advice <- stray_advice(name, dots[[name]])
    if (!is.null(advice)) {
      warn("The argument `%s` is ignored. %s", name, advice)
      dots[[name]] <- NULL
    }
  }
  dots
}

stray_advice <- function(name, value) {
  if (is.list(value) && all(c("method", "number", "summaryFunction") %in% names(value))) {
    return("Did you mean `trControl`?")
  }
  of_control <- c(
    "number", "repeats", "allowParallel", "verboseIter", "classProbs", "summaryFunction",
    "savePredictions", "returnResamp", "selectionFunction", "preProcOptions"
  )
  if (name %in% of_control) {
    return("It belongs in `trainControl()`.")
  }
  spellings <- c(
    trControl = "trcontrol", trControl = "traincontrol", trControl = "trctrl",
    tuneGrid = "tunegrid", tuneLength = "tunelength", preProcess = "preprocess",
    preProcess = "preproc", preProcess = "preprocessing", metric = "metric", maximize = "maximize"
  )
  plain <- gsub("[._]", "", tolower(name))
  # These arguments follow `...`, where R does not complete abbreviations.
  abbreviates <- nchar(plain) >= 5L & startsWith(spellings, plain)
  # A word with a single slip keeps its first two letters or its last two.
  alike <- startsWith(spellings, substr(plain, 1L, 2L)) |
    endsWith(spellings, substring(plain, nchar(plain) - 1L))
  close <- if (any(alike)) which(utils::adist(plain, spellings) <= 1 | abbreviates)
  if (length(close)) sprintf("Did you mean `%s`?", names(spellings)[close[1L]])
}

# The model list as it applies to `data`.
suit_model <- function(model, method, data) {
  if (!data$type %in% model$type) {
    abort(
      "Method \"%s\" is for %s, but the outcome calls for %s. A factor outcome means classes.",
      method, paste(tolower(model$type), collapse = " and "), tolower(data$type)
    )
  }
  if (!is.null(data$weights) && method != "custom" && !"Accepts Case Weights" %in% model$tags) {
    warn("Method \"%s\" cannot use `weights`, so they are ignored.", method)
  }
  if (!is.null(data$offset) && !isTRUE(model$accepts_offset)) {
    abort("Method \"%s\" cannot use the `offset()` in the formula. lm and glm can.", method)
  }
  if (!ncol(data$x) && is.null(model$without_intercept)) {
    abort("There are no predictors, and method \"%s\" needs at least one.", method)
  }
  follow_formula(model, data$source$design)
}

# Methods other than lm and glm are given `- 1` just to get a dummy column for every level.
follow_formula <- function(model, design) {
  no_intercept <- isFALSE(design$intercept) && !is.null(model$without_intercept)
  if (no_intercept) model$without_intercept() else model
}

# The control as it applies to the model and the data.
suit_control <- function(control, model, method, data) {
  classes <- data$type == "Classification"
  if (control$classProbs && data$type == "Regression") {
    warn("`classProbs` is ignored: a numeric outcome has no class probabilities.")
    control$classProbs <- FALSE
  }
  if (control$classProbs && !is.function(model$prob)) {
    warn("`classProbs` is ignored: method \"%s\" gives no class probabilities.", method)
    control$classProbs <- FALSE
  }
  if (!is.null(control$sampling) && !classes) {
    abort("`sampling` balances classes, so it needs a factor outcome.")
  }
  if (!is.null(control$positive) && !(classes && control$positive %in% data$levels)) {
    abort("`positive` is %s, which is not a class of the outcome.", describe(control$positive))
  }
  if (control$method == "oob" && !is.function(model$oob)) {
    abort("Method \"%s\" has no out-of-bag estimate. Choose another resampling `method`.", method)
  }
  if (!is.null(control$indexFinal)) {
    control$indexFinal <- map_user_rows(list(control$indexFinal), data$source, "indexFinal")[[1L]]
  }
  if (data$type == "Regression") control$yLimits <- grDevices::extendrange(data$y)
  control
}

# Sets the thread count until the calling function returns.
local_threads <- function(threads, frame = parent.frame()) {
  if (!is.null(threads)) {
    restore <- call("options", options(caretrs.threads = threads))
    do.call(on.exit, list(restore, add = TRUE), envir = frame)
  }
}
