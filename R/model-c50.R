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
        quote(C50::C5.0), list(x = c50_frame(x), y = c50_factor(y), weights = wts),
        trials = param$trials, rules = param$model == "rules", control = control, ...
      )
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      classes_at <- c50_predictor(modelFit, newdata, "class")
      each_submodel(modelFit, submodels, "trials", function(trials) {
        modelFit$obsLevels[as.integer(classes_at(trials))]
      })
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      scores_at <- c50_predictor(modelFit, newdata, "prob")
      each_submodel(modelFit, submodels, "trials", function(trials) {
        setNames(as.data.frame(scores_at(trials)), modelFit$obsLevels)
      })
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

c50_frame <- function(x) {
  x <- plain_frame(x)
  x[] <- lapply(x, function(column) if (is.factor(column)) c50_factor(column) else column)
  x
}

# C5.0 reads its data as text, and misreads levels with punctuation, such as those of cut().
c50_factor <- function(x) {
  plain <- gsub("[^A-Za-z0-9_. -]|^[ .]|[ .]$", "_", levels(x), perl = TRUE, useBytes = TRUE)
  levels(x) <- make.unique(replace(plain, !nzchar(plain), "_"))
  x
}

# A function of the number of trials. Boosting may have stopped short of it.
c50_predictor <- function(fit, newdata, type) {
  newdata <- c50_frame(newdata)
  function(trials) predict(fit, newdata, trials = min(trials, fit$trials[["Actual"]]), type = type)
}

c50_importance <- function(object, ...) {
  usage <- C50::C5imp(object, ...)
  importance_frame(usage$Overall, original_names(rownames(usage), object))
}
