# Breiman's random forest, as the randomForest package defines it.

model_rf <- function() {
  new_model(
    label = "Random Forest", library = "randomForest", type = c("Classification", "Regression"),
    parameters = c(mtry = "#Randomly Selected Predictors"),
    grid = function(x, y, len = NULL, search = "grid") {
      if (search == "grid") {
        return(data.frame(mtry = mtry_values(x, y, len)))
      }
      data.frame(mtry = unique(draw_from(seq_len(ncol(x)), len)))
    },
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      randomForest::randomForest(x, y, mtry = param$mtry, ...)
    },
    predict = function(modelFit, newdata, submodels = NULL) predict(modelFit, newdata),
    prob = function(modelFit, newdata, submodels = NULL) {
      unclass(predict(modelFit, newdata, type = "prob"))
    },
    predictors = function(x, ...) rownames(x$importance)[sort(unique(c(x$forest$bestvar)))],
    varImp = rf_importance,
    levels = function(x) x$classes,
    oob = rf_out_of_bag,
    tags = c("Random Forest", "Ensemble Model", "Bagging", "Implicit Feature Selection"),
    sort = function(x) sort_rows(x, x$mtry),
    native = rf_native
  )
}

rf_out_of_bag <- function(x) {
  if (x$type == "regression") {
    return(c(RMSE = sqrt(x$mse[x$ntree]), Rsquared = x$rsq[x$ntree]))
  }
  scored <- !is.na(x$predicted)
  postResample(x$predicted[scored], x$y[scored])
}

# Permutation importance, by class, where the forest has it; else the decrease in impurity.
# `type` and `scale` are those of randomForest::importance().
rf_importance <- function(object, type = NULL, scale = TRUE, ...) {
  table <- object$importance
  overall <- function(values) importance_frame(values, rownames(table))
  if (ncol(table) == 1L || isTRUE(type == 2)) {
    return(overall(table[, ncol(table)]))
  }
  permuted <- table[, -ncol(table), drop = FALSE]
  if (scale) {
    spread <- object$importanceSD
    permuted <- permuted / replace(spread, spread < .Machine$double.eps, 1)
  }
  if (ncol(permuted) == 1L || isTRUE(type == 1)) {
    return(overall(permuted[, ncol(permuted)]))
  }
  by_class <- permuted[, -ncol(permuted), drop = FALSE]
  if (ncol(by_class) == 2L) by_class[] <- rowMeans(by_class)
  as.data.frame(by_class)
}
