model_mda <- function() {
  new_model(
    label = "Mixture Discriminant Analysis",
    library = "mda",
    type = "Classification",
    parameters = c(subclasses = "#Subclasses Per Class"),
    grid = function(x, y, len = NULL, search = "grid") data.frame(subclasses = seq_len(len) + 1),
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      subclasses <- check_count(param$subclasses, arg = "subclasses")
      fit_by_formula(quote(mda::mda), x, y, NULL, subclasses = subclasses, ...)
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      predict(modelFit, as.data.frame(newdata))
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      scores <- predict(modelFit, as.data.frame(newdata), type = "posterior")
      class_probabilities(scores, modelFit$obsLevels)
    },
    predictors = input_columns,
    levels = function(x) x$obsLevels,
    tags = c("Discriminant Analysis", "Mixture Model"),
    sort = function(x) sort_rows(x, x$subclasses)
  )
}
