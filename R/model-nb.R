model_nb <- function() {
  new_model(
    label = "Naive Bayes",
    library = "klaR",
    type = "Classification",
    parameters = c(
      fL = "Laplace Correction", usekernel = "Distribution Type", adjust = "Bandwidth Adjustment"
    ),
    classes = c(usekernel = "logical"),
    grid = function(x, y, len = NULL, search = "grid") {
      expand.grid(usekernel = c(TRUE, FALSE), fL = 0, adjust = 1)
    },
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      call_fitter(
        quote(klaR::NaiveBayes), list(x = plain_frame(x), grouping = droplevels(y)),
        usekernel = param$usekernel, fL = param$fL, adjust = param$adjust, ...
      )
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      predict(modelFit, plain_frame(newdata))$class
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      class_probabilities(predict(modelFit, plain_frame(newdata))$posterior, modelFit$obsLevels)
    },
    predictors = input_columns,
    levels = function(x) x$obsLevels,
    tags = "Bayesian Model",
    # No candidate is simpler than another. caret breaks ties by the grid's first column.
    sort = function(x) sort_rows(x, x[[1L]])
  )
}
