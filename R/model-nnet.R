model_nnet <- function() {
  new_model(
    label = "Neural Network",
    library = "nnet",
    type = c("Classification", "Regression"),
    parameters = c(size = "#Hidden Units", decay = "Weight Decay"),
    grid = network_grid,
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      # nnet mislabels its predictions when a class has no rows.
      if (is.factor(y)) y <- droplevels(y)
      fit <- fit_by_formula(
        quote(nnet::nnet), x, y, wts,
        size = check_network_size(param$size), decay = param$decay, ...
      )
      if (last) warn_bounded_output(fit, y)
      fit
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      type <- if (is.null(modelFit[["lev"]])) "raw" else "class"
      drop(predict(modelFit, as.data.frame(newdata), type = type))
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      scores <- predict(modelFit, as.data.frame(newdata))
      class_probabilities(scores, modelFit$obsLevels, modelFit$lev)
    },
    varImp = function(object, ...) network_importance(object),
    predictors = input_columns,
    levels = function(x) x$lev,
    tags = c("Neural Network", "L2 Regularization", "Accepts Case Weights"),
    sort = function(x) sort_rows(x, x$size, -x$decay)
  )
}

network_grid <- function(x, y, len = NULL, search = "grid") {
  if (search == "grid") {
    return(expand.grid(size = 2 * seq_len(len) - 1, decay = decay_values(len, search)))
  }
  data.frame(size = sample.int(20L, len, replace = TRUE), decay = decay_values(len, search))
}

decay_values <- function(len, search) {
  if (search == "grid") c(0, 10^seq(-1, -4, length.out = len - 1L)) else 10^runif(len, -5, 1)
}

# nnet sizes its arrays from this number as it is, and writes past them if it is a fraction.
check_network_size <- function(size) check_count(size, min = 0L, max = 10000L)

warn_bounded_output <- function(fit, y) {
  logistic <- fit$nsunits == fit$nunits
  if (is.numeric(y) && logistic && any(y < 0 | y > 1)) {
    warn("The network can only predict from 0 to 1, unlike the outcome. Pass `linout = TRUE`.")
  }
}

# Garson's measure (Gevrey et al., 2003): an input's share of the absolute weights into a hidden
# unit, averaged over the units. It is the same for every output.
network_importance <- function(fit) {
  inputs <- fit$n[1L]
  incoming <- matrix(abs(fit$wts[seq_len((inputs + 1L) * fit$n[2L])]), inputs + 1L)
  shares <- 100 * rowMeans(proportions(incoming[-1L, , drop = FALSE], 2L))
  importance <- importance_frame(shares, fit$coefnames %||% paste0("X", seq_len(inputs)))
  if (fit$n[3L] == 1L) {
    return(importance)
  }
  importance[colnames(fit$fitted.values)] <- shares
  as.matrix(importance)
}
