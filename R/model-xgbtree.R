model_xgbtree <- function() {
  new_model(
    label = "eXtreme Gradient Boosting",
    library = "xgboost",
    type = c("Regression", "Classification"),
    parameters = c(
      nrounds = "# Boosting Iterations", max_depth = "Max Tree Depth", eta = "Shrinkage",
      gamma = "Minimum Loss Reduction", colsample_bytree = "Subsample Ratio of Columns",
      min_child_weight = "Minimum Sum of Instance Weight", subsample = "Subsample Percentage"
    ),
    grid = xgb_grid,
    loop = function(grid) {
      by <- c("eta", "max_depth", "gamma", "colsample_bytree", "min_child_weight", "subsample")
      submodel_loop(grid[do.call(order, grid[by]), ], "nrounds", by)
    },
    fit = fit_xgb,
    predict = function(modelFit, newdata, submodels = NULL) {
      scores_at <- xgb_predictor(modelFit, newdata)
      each_submodel(modelFit, submodels, "nrounds", function(rounds) {
        scores <- scores_at(rounds)
        if (is.data.frame(scores)) likeliest_class(scores) else scores
      })
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      each_submodel(modelFit, submodels, "nrounds", xgb_predictor(modelFit, newdata))
    },
    varImp = xgb_importance,
    predictors = function(x, ...) important_columns(xgb_importance(x)),
    levels = function(x) x$obsLevels,
    numeric_only = TRUE,
    accepts_na = TRUE,
    tags = c(
      "Tree-Based Model", "Boosting", "Ensemble Model", "Implicit Feature Selection",
      "Accepts Case Weights"
    ),
    sort = function(x) {
      sort_rows(x, x$nrounds, x$max_depth, x$eta, x$gamma, x$colsample_bytree, x$min_child_weight)
    }
  )
}

xgb_grid <- function(x, y, len = NULL, search = "grid") {
  if (search == "grid") {
    return(expand.grid(
      max_depth = seq_len(len), nrounds = 50 * seq_len(len), eta = c(0.3, 0.4), gamma = 0,
      colsample_bytree = c(0.6, 0.8), min_child_weight = 1,
      subsample = seq(0.5, 1, length.out = len)
    ))
  }
  data.frame(
    nrounds = as.numeric(sample.int(1000L, len, replace = TRUE)),
    max_depth = sample.int(10L, len, replace = TRUE),
    eta = runif(len, 0.001, 0.6),
    gamma = runif(len, 0, 10),
    colsample_bytree = runif(len, 0.3, 0.7),
    min_child_weight = sample(0:20, len, replace = TRUE),
    subsample = runif(len, 0.25, 1)
  )
}

# An extra argument is xgb.train()'s own if it has one of that name, and otherwise the booster's.
fit_xgb <- function(x, y, wts, param, lev, last, classProbs, params = list(), ...) {
  if (package_version(getNamespaceVersion("xgboost")) < "3") {
    abort("Method \"xgbTree\" needs xgboost 3. Update it with `install.packages(\"xgboost\")`.")
  }
  rounds <- check_count(param$nrounds, arg = "nrounds")
  dots <- list(...)
  own <- names(dots) %in% names(formals(xgboost::xgb.train))
  task <- xgb_task(y)
  defaults <- c(task$params, nthread = thread_count())
  tuned <- as.list(param[names(param) != "nrounds"])
  params <- Reduce(utils::modifyList, list(defaults, params, dots[!own], tuned))
  data <- xgboost::xgb.DMatrix(xgb_matrix(x), task$label, wts, nthread = params$nthread)
  arguments <- list(quote(xgboost::xgb.train), list(data = data), params = params)
  booster <- do.call(call_fitter, c(arguments, nrounds = rounds, dots[own]), quote = TRUE)
  class(booster) <- c("caretrs_xgb", class(booster))
  booster
}

# With two classes the booster predicts the first, as it does under caret.
xgb_task <- function(y) {
  if (!is.factor(y)) {
    return(list(label = y, params = list(objective = "reg:squarederror")))
  }
  if (nlevels(y) == 2L) {
    return(list(label = 2L - as.integer(y), params = list(objective = "binary:logistic")))
  }
  params <- list(objective = "multi:softprob", num_class = nlevels(y))
  list(label = as.integer(y) - 1L, params = params)
}

xgb_matrix <- function(x) {
  x <- as.matrix(x)
  storage.mode(x) <- "double"
  colnames(x) <- plain_names(colnames(x))
  x
}

# A function of the number of rounds, which gives predictions or class probabilities.
xgb_predictor <- function(fit, newdata) {
  data <- xgboost::xgb.DMatrix(xgb_matrix(newdata), nthread = 1L)
  classes <- fit$obsLevels
  function(rounds) {
    rounds <- min(rounds, xgboost::xgb.get.num.boosted.rounds(fit))
    scores <- predict(fit, data, iterationrange = c(1L, rounds))
    if (fit$problemType == "Regression") {
      return(scores)
    }
    class_probabilities(scores, classes, if (length(classes) == 2L) rev(classes) else classes)
  }
}

xgb_importance <- function(object, ...) {
  gains <- xgboost::xgb.importance(model = object, ...)
  unused <- setdiff(xgboost::getinfo(object, "feature_name"), gains$Feature)
  columns <- original_names(c(gains$Feature, unused), object)
  importance_frame(c(gains$Gain, numeric(length(unused))), columns)
}

# A booster is a list that refuses new elements. The fields that train() adds to every fit go in an
# attribute instead, so that `finalModel` is still a booster to xgboost's own functions.

#' @export
`[[<-.caretrs_xgb` <- function(x, i, value) {
  attr(x, "fields")[[i]] <- value
  x
}

#' @export
`$<-.caretrs_xgb` <- function(x, name, value) `[[<-`(x, name, value)

#' @export
`$.caretrs_xgb` <- function(x, name) attr(x, "fields")[[name]] %||% .subset2(x, name)
