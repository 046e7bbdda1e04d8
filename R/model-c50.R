model_c5.0 <- function() {
  new_model(
    label = "C5.0",
    library = "C50",
    type = "Classification",
    parameters = c(trials = "# Boosting Iterations", model = "Model Type", winnow = "Winnow"),
    classes = c(model = "character", winnow = "logical"),
    grid = c50_grid,
    loop = function(grid) {
      submodel_loop(sort_rows(grid, grid$model, grid$winnow), "trials", c("model", "winnow"))
    },
    fit = function(x, y, wts, param, lev, last, classProbs, control = C50::C5.0Control(), ...) {
      control$winnow <- param$winnow
      call_fitter(
        quote(C50::C5.0), list(x = plain_frame(x), y = y, weights = wts),
        trials = param$trials, rules = param$model == "rules", control = control, ...
      )
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      each_submodel(modelFit, submodels, "trials", c50_predictor(modelFit, newdata, "class"))
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      scores_at <- c50_predictor(modelFit, newdata, "prob")
      each_submodel(modelFit, submodels, "trials", function(n) as.data.frame(scores_at(n)))
    },
    varImp = c50_importance,
    predictors = function(x, ...) important_columns(c50_importance(x, metric = "splits")),
    levels = function(x) x$obsLevels,
    accepts_na = TRUE,
    tags = c(
      "Tree-Based Model", "Rule-Based Model", "Implicit Feature Selection", "Boosting",
      "Ensemble Model", "Handle Missing Predictor Data", "Accepts Case Weights"
    ),
    sort = function(x) {
      x$model <- factor(x$model, c("rules", "tree"))
      sort_rows(x, x$trials, x$model, !x$winnow)
    }
  )
}

c50_grid <- function(x, y, len = NULL, search = "grid") {
  forms <- c("tree", "rules")
  if (search == "grid") {
    trials <- c(1, 10 * seq_len(min(len - 1L, 10L)))
    return(expand.grid(trials = trials, model = forms, winnow = c(TRUE, FALSE)))
  }
  data.frame(
    trials = sample.int(100L, len, replace = TRUE),
    model = sample(forms, len, replace = TRUE),
    winnow = sample(c(TRUE, FALSE), len, replace = TRUE)
  )
}

# A function of the number of trials. Boosting may have stopped short of it.
c50_predictor <- function(fit, newdata, type) {
  newdata <- plain_frame(newdata)
  function(trials) predict(fit, newdata, trials = min(trials, fit$trials[["Actual"]]), type = type)
}

c50_importance <- function(object, ...) {
  usage <- C50::C5imp(object, ...)
  importance_frame(usage$Overall, original_names(rownames(usage), object))
}
