# The built-in methods. Each is described by the function `model_<method>()`.
builtin_methods <- c(
  "avNNet", "C5.0", "earth", "gbm", "glm", "glmnet", "J48", "knn", "lda", "lm", "LogitBoost", "mda",
  "mlknn", "multinom", "naive_bayes", "nb", "nnet", "pcr", "pls", "qda", "ranger", "rf", "rpart",
  "rpart2", "svmLinear", "svmPoly", "svmRadial", "treebag", "xgbTree"
)

builtin_model <- function(method) get(paste0("model_", tolower(method)), topenv())()

# The name that a fit records for the `method` argument of train().
method_name <- function(method) {
  if (is.list(method)) {
    return("custom")
  }
  # A loop over the rows of expand.grid() gives a factor.
  if (is.factor(method)) method <- as.character(method)
  if (!is.character(method) || length(method) != 1L || is.na(method)) {
    abort("`method` must be the name of a model or a model list, not %s.", describe(method))
  }
  found <- match_ignoring_case(method, builtin_methods)
  if (is.na(found)) method else builtin_methods[found]
}

# The model list for the `method` argument of train(): a name, or a list of the user's own.
resolve_model <- function(method) {
  if (is.list(method)) {
    return(check_model_list(method))
  }
  method <- method_name(method)
  if (method %in% builtin_methods) {
    return(builtin_model(method))
  }
  others <- caret_models()
  found <- match_ignoring_case(method, names(others))
  if (is.na(found)) abort_unknown_method(method, names(others))
  bind_to_caret(others[[found]])
}

check_model_list <- function(model) {
  absent <- setdiff(c("type", "parameters", "grid", "fit", "predict"), names(model))
  if (length(absent)) {
    abort("The model list in `method` lacks the field %s.", quote_names(absent))
  }
  optional <- c("prob", "loop", "sort", "varImp", "predictors", "levels", "oob", "trim")
  given <- Filter(function(field) !is.null(model[[field]]), optional)
  for (field in c("grid", "fit", "predict", given)) {
    if (!is.function(model[[field]])) {
      abort("`method$%s` must be a function, not %s.", field, describe(model[[field]]))
    }
  }
  if (!is.data.frame(model[["parameters"]]) || is.null(model[["parameters"]][["parameter"]])) {
    abort("`method$parameters` must be a data frame with the columns parameter, class and label.")
  }
  if (!any(model[["type"]] %in% c("Classification", "Regression", "MultiLabel"))) {
    abort("`method$type` must hold \"Classification\", \"Regression\" or both.")
  }
  model
}

# Every model list of caret, or none if it is not installed.
caret_models <- function() {
  if (suppressMessages(requireNamespace("caret", quietly = TRUE))) caret::getModelInfo() else list()
}

# caret's lists call its functions unqualified, expecting it to be attached.
bind_to_caret <- function(model) {
  lapply(model, function(field) {
    if (is.function(field) && identical(environment(field), globalenv())) {
      environment(field) <- asNamespace("caret")
    }
    field
  })
}

# The model list of a fit, which may be caret's.
fitted_model_list <- function(fit) {
  if (inherits(fit, "caretrs_train")) {
    return(open_fit(fit)$modelInfo)
  }
  if (fit$method == "custom") fit$modelInfo else bind_to_caret(fit$modelInfo)
}

abort_unknown_method <- function(method, caret_methods) {
  known <- union(builtin_methods, caret_methods)
  distance <- drop(utils::adist(method, known, ignore.case = TRUE))
  near <- known[distance == min(distance) & distance <= max(1L, nchar(method) %/% 3L)]
  hint <- if (length(near)) sprintf(" Did you mean %s?", quote_names(near)) else ""
  advice <- if (length(caret_methods)) {
    "`names(getModelInfo())` lists the methods."
  } else {
    "caret's other methods work once it is installed, with `install.packages(\"caret\")`."
  }
  abort("The method `%s` is not in the library of models.%s %s", method, hint, advice)
}
