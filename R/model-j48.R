model_j48 <- function() {
  new_model(
    label = "C4.5-like Trees",
    library = "RWeka",
    type = "Classification",
    parameters = c(C = "Confidence Threshold", M = "Minimum Instances Per Leaf"),
    grid = j48_grid,
    fit = function(x, y, wts, param, lev, last, classProbs, control = RWeka::Weka_control(), ...) {
      control[c("C", "M")] <- list(param$C, param$M)
      fit <- fit_by_formula(quote(RWeka::J48), plain_frame(x), y, NULL, control = control, ...)
      # The tree lives in Java, and would not survive saveRDS() without a copy on the R side.
      if (last) rJava::.jcache(fit$classifier)
      fit
    },
    predict = function(modelFit, newdata, submodels = NULL) predict(modelFit, plain_frame(newdata)),
    prob = function(modelFit, newdata, submodels = NULL) {
      scores <- predict(modelFit, plain_frame(newdata), type = "probability")
      class_probabilities(scores, modelFit$obsLevels)
    },
    predictors = input_columns,
    levels = function(x) x$obsLevels,
    tags = c("Tree-Based Model", "Implicit Feature Selection"),
    sort = function(x) sort_rows(x, x$C, x$M)
  )
}

j48_grid <- function(x, y, len = NULL, search = "grid") {
  largest_leaf <- min(50L, nrow(x) %/% 2L)
  if (search != "grid") {
    return(data.frame(C = runif(len, 0, 0.5), M = round(largest_leaf^runif(len))))
  }
  if (len == 1L) {
    return(data.frame(C = 0.25, M = 2))
  }
  expand.grid(C = seq(0.01, 0.5, length.out = len), M = seq_len(min(len, largest_leaf)))
}
