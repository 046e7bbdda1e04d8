model_multinom <- function() {
  new_model(
    label = "Penalized Multinomial Regression",
    library = "nnet",
    type = "Classification",
    parameters = c(decay = "Weight Decay"),
    grid = function(x, y, len = NULL, search = "grid") {
      data.frame(decay = decay_values(len, search))
    },
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      fit_by_formula(quote(nnet::multinom), x, droplevels(y), wts, decay = param$decay, ...)
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      predict(modelFit, as.data.frame(newdata), type = "class")
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      newdata <- as.data.frame(newdata)
      scores <- predict(modelFit, newdata, type = "probs")
      scores <- matrix(scores, nrow(newdata), dimnames = list(rownames(newdata), NULL))
      class_probabilities(scores, modelFit$obsLevels, modelFit$lev)
    },
    varImp = function(object, ...) {
      sizes <- colSums(abs(rbind(coef(object))))
      importance_frame(sizes[names(sizes) != "(Intercept)"])
    },
    predictors = input_columns,
    levels = function(x) x$obsLevels,
    tags = c(
      "Neural Network", "L2 Regularization", "Logistic Regression", "Linear Classifier",
      "Accepts Case Weights"
    ),
    sort = function(x) sort_rows(x, -x$decay)
  )
}
