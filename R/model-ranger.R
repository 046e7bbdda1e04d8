# Random forests and extremely randomised trees, as the ranger package defines them.

model_ranger <- function() {
  new_model(
    label = "Random Forest", library = "ranger", type = c("Classification", "Regression"),
    parameters = c(
      mtry = "#Randomly Selected Predictors", splitrule = "Splitting Rule",
      min.node.size = "Minimal Node Size"
    ),
    classes = c(splitrule = "character"),
    grid = ranger_grid,
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      fit <- ranger::ranger(
        dependent.variable.name = ".outcome", data = outcome_frame(x, y),
        mtry = min(param$mtry, ncol(x)), min.node.size = param$min.node.size,
        splitrule = as.character(param$splitrule), probability = classProbs && is.factor(y),
        case.weights = wts, ...
      )
      fit$y <- y
      fit
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      ranger_outcomes(predict(modelFit, newdata)$predictions)
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      if (modelFit$treetype != "Probability estimation") {
        abort("For probabilities, fit ranger with `trainControl(classProbs = TRUE)`.")
      }
      predict(modelFit, newdata)$predictions
    },
    predictors = ranger_predictors,
    varImp = function(object, ...) {
      if (!length(object$variable.importance)) {
        abort("No importance values available. Pass `importance = \"impurity\"` to `train()`.")
      }
      importance_frame(object$variable.importance)
    },
    levels = function(x) x$forest$levels,
    oob = function(x) {
      outcomes <- ranger_outcomes(x$predictions)
      postResample(outcomes[!is.na(outcomes)], x$y[!is.na(outcomes)])
    },
    tags = c(
      "Random Forest", "Ensemble Model", "Bagging", "Implicit Feature Selection",
      "Accepts Case Weights"
    ),
    sort = function(x) sort_rows(x, x$mtry),
    native = ranger_native
  )
}

ranger_grid <- function(x, y, len = NULL, search = "grid") {
  rules <- c(if (is.factor(y)) "gini" else "variance", "extratrees")
  if (search == "grid") {
    size <- if (is.factor(y)) 1 else 5
    # A run without resampling needs a single candidate.
    if (len == 1L) rules <- rules[1L]
    return(expand.grid(mtry = mtry_values(x, y, len), min.node.size = size, splitrule = rules))
  }
  data.frame(
    min.node.size = draw_from(seq_len(min(20L, nrow(x))), len),
    mtry = draw_from(seq_len(ncol(x)), len),
    splitrule = draw_from(c(rules, if (!is.factor(y)) "maxstat"), len)
  )
}

ranger_outcomes <- function(predictions) {
  if (is.matrix(predictions)) top_class(predictions) else predictions
}

ranger_predictors <- function(x, ...) {
  forest <- x$forest
  inner <- unlist(lapply(forest$child.nodeIDs, `[[`, 1L)) > 0
  forest$independent.variable.names[sort(unique(unlist(forest$split.varIDs)[inner])) + 1]
}
