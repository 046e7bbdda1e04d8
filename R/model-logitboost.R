model_logitboost <- function() {
  new_model(
    label = "Boosted Logistic Regression",
    library = "caTools",
    type = "Classification",
    parameters = c(nIter = "# Boosting Iterations"),
    grid = function(x, y, len = NULL, search = "grid") {
      if (search == "grid") {
        return(data.frame(nIter = 10 * seq_len(len) + 1))
      }
      data.frame(nIter = unique(sample.int(100L, len, replace = TRUE)))
    },
    loop = function(grid) submodel_loop(grid, "nIter"),
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      rounds <- check_count(param$nIter, max = 1e6L, arg = "nIter")
      caTools::LogitBoost(as.matrix(x), droplevels(y), nIter = rounds, ...)
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      each_submodel(modelFit, submodels, "nIter", function(rounds) {
        predict(modelFit, as.matrix(newdata), type = "class", nIter = rounds)
      })
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      each_submodel(modelFit, submodels, "nIter", function(rounds) {
        scores <- predict(modelFit, as.matrix(newdata), type = "raw", nIter = rounds)
        class_probabilities(scores, modelFit$obsLevels)
      })
    },
    predictors = function(x, ...) {
      x$xNames[unique(c(x$Stump[, colnames(x$Stump) == "feature"]))]
    },
    levels = function(x) x$obsLevels,
    numeric_only = TRUE,
    tags = c(
      "Ensemble Model", "Boosting", "Implicit Feature Selection", "Tree-Based Model",
      "Logistic Regression"
    ),
    sort = function(x) sort_rows(x, x$nIter)
  )
}
