#' Look up the models of `train()`
#'
#' `modelLookup()` lists the tuning parameters of a method. `getModelInfo()` returns the lists that
#' describe methods; edit one and pass it to [train()] as `method` to make a model of your own.
#'
#' @section Methods:
#' | `method` | Package | Tuning parameters |
#' |---|---|---|
#' | `avNNet` | nnet | `size`, `decay`, `bag` |
#' | `C5.0` | C50 | `trials`, `model`, `winnow` |
#' | `earth` | earth | `nprune`, `degree` |
#' | `gbm` | gbm | `n.trees`, `interaction.depth`, `shrinkage`, `n.minobsinnode` |
#' | `glm`, `lm` | stats | none; `intercept` |
#' | `glmnet` | glmnet | `alpha`, `lambda` |
#' | `J48` | RWeka | `C`, `M` |
#' | `knn`, `mlknn` | | `k` |
#' | `lda`, `qda` | MASS | none |
#' | `LogitBoost` | caTools | `nIter` |
#' | `mda` | mda | `subclasses` |
#' | `multinom` | nnet | `decay` |
#' | `naive_bayes` | naivebayes | `laplace`, `usekernel`, `adjust` |
#' | `nb` | klaR | `fL`, `usekernel`, `adjust` |
#' | `nnet` | nnet | `size`, `decay` |
#' | `pcr`, `pls` | pls | `ncomp` |
#' | `ranger` | ranger | `mtry`, `splitrule`, `min.node.size` |
#' | `rf` | randomForest | `mtry` |
#' | `rpart`, `rpart2` | rpart | `cp`; `maxdepth` |
#' | `svmLinear`, `svmRadial`, `svmPoly` | kernlab | `C`; also `sigma`; also `degree`, `scale` |
#' | `treebag` | ipred | none |
#' | `xgbTree` | xgboost 3 | `nrounds`, `max_depth`, `eta` and four more |
#'
#' Where caret is installed, all its other methods are available too.
#'
#' @section Differences from caret:
#' The exact name of a built-in method is searched for among the built-in methods only, so that
#' caret need not be loaded: `getModelInfo("rf")` does not include `qrf`.
#'
#' @param model The name of a method, or `NULL` for all. For `getModelInfo()`, a regular expression.
#' @param regex `FALSE` takes `model` as a whole name.
#' @param ... Passed to [grepl()].
#' @return `modelLookup()` gives a data frame with a row for each tuning parameter: `model`,
#'   `parameter`, `label`, and whether the method does regression (`forReg`), classification
#'   (`forClass`) and class probabilities (`probModel`). `getModelInfo()` gives a named list of
#'   model lists.
#' @examples
#' modelLookup("nnet")
#' getModelInfo("nnet", regex = FALSE)[[1]]$grid(iris[1:4], iris$Species, len = 2)
#' @export
modelLookup <- function(model = NULL) {
  models <- getModelInfo(model, regex = FALSE)
  rows <- Map(parameter_rows, names(models), models)
  table <- do.call(rbind, unname(rows))
  sort_rows(table, table$model)
}

#' @rdname modelLookup
#' @export
getModelInfo <- function(model = NULL, regex = TRUE, ...) {
  if (!is.null(model) && !(is.character(model) && length(model) == 1L && !is.na(model))) {
    abort("`model` must be one string or NULL, not %s.", describe(model))
  }
  if (!check_flag(regex) && !is.null(model)) {
    return(setNames(list(resolve_model(model)), method_name(model)))
  }
  others <- if (isTRUE(model %in% builtin_methods)) list() else caret_models()
  methods <- union(names(others), builtin_methods)
  if (!is.null(model)) methods <- methods[grepl(model, methods, ...)]
  if (!length(methods)) abort_unknown_method(model, names(others))
  lapply(setNames(nm = methods), function(method) {
    if (method %in% builtin_methods) builtin_model(method) else bind_to_caret(others[[method]])
  })
}

parameter_rows <- function(method, model) {
  data.frame(
    model = method,
    parameter = as.character(model$parameters$parameter),
    label = as.character(model$parameters$label),
    forReg = "Regression" %in% model$type,
    forClass = "Classification" %in% model$type,
    probModel = is.function(model[["prob"]])
  )
}
