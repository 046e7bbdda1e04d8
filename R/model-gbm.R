# Stochastic gradient boosting, as the gbm package defines it.

model_gbm <- function() {
  new_model(
    label = "Stochastic Gradient Boosting", library = "gbm",
    type = c("Regression", "Classification"),
    parameters = c(
      n.trees = "# Boosting Iterations", interaction.depth = "Max Tree Depth",
      shrinkage = "Shrinkage", n.minobsinnode = "Min. Terminal Node Size"
    ),
    grid = gbm_grid, loop = gbm_loop, fit = fit_gbm,
    predict = gbm_predictor(function(response) {
      if (is.matrix(response)) top_class(response) else response
    }),
    prob = gbm_predictor(identity),
    predictors = function(x, ...) x$var.names[gbm_influence(x) > 0],
    varImp = function(object, numTrees = NULL, ...) {
      importance_frame(gbm_influence(object, numTrees %||% object$n.trees))
    },
    levels = function(x) if (is.character(x$obsLevels)) x$obsLevels else x$classes,
    tags = c(
      "Tree-Based Model", "Boosting", "Ensemble Model", "Implicit Feature Selection",
      "Accepts Case Weights"
    ),
    sort = function(x) sort_rows(x, x$n.trees, x$interaction.depth, x$shrinkage),
    accepts_na = TRUE, native = gbm_native
  )
}

gbm_grid <- function(x, y, len = NULL, search = "grid") {
  if (search == "grid") {
    return(expand.grid(
      interaction.depth = seq_len(len), n.trees = 50 * seq_len(len), shrinkage = 0.1,
      n.minobsinnode = 10
    ))
  }
  unique(data.frame(
    n.trees = floor(runif(len, 1, 5000)), interaction.depth = draw_from(1:10, len),
    shrinkage = runif(len, 0.001, 0.6), n.minobsinnode = draw_from(5:25, len)
  ))
}

gbm_loop <- function(grid) {
  grid <- sort_rows(grid, grid$shrinkage, grid$interaction.depth, grid$n.minobsinnode)
  submodel_loop(grid, "n.trees", c("shrinkage", "interaction.depth", "n.minobsinnode"))
}

default_distribution <- function(y) {
  if (!is.factor(y)) "gaussian" else if (nlevels(y) == 2L) "bernoulli" else "multinomial"
}

distribution_name <- function(distribution) {
  if (is.list(distribution)) distribution$name else distribution
}

# Losses for two classes take the first as 1.
gbm_outcome <- function(y, distribution) {
  if (!is.factor(y) || distribution_name(distribution) == "multinomial") {
    return(y)
  }
  if (nlevels(y) != 2L) {
    abort("With %d classes, `distribution` must be \"multinomial\".", nlevels(y))
  }
  as.numeric(y == levels(y)[1L])
}

fit_gbm <- function(x, y, wts, param, lev, last, classProbs,
                    distribution = default_distribution(y), ...) {
  force(distribution)
  x <- logicals_as_numbers(x)
  fit <- gbm::gbm.fit(
    x, gbm_outcome(y, distribution),
    w = wts, distribution = distribution, n.trees = param$n.trees,
    interaction.depth = param$interaction.depth, shrinkage = param$shrinkage,
    n.minobsinnode = param$n.minobsinnode, ...
  )
  fit$obsLevels <- lev
  fit
}

logicals_as_numbers <- function(x) {
  if (is.data.frame(x)) {
    logical <- vapply(x, is.logical, NA)
    x[logical] <- lapply(x[logical], as.numeric)
  }
  x
}

# `finish` receives numbers, or a matrix of class probabilities, for one number of trees.
gbm_predictor <- function(finish) {
  function(modelFit, newdata, submodels = NULL) {
    sizes <- c(modelFit$n.trees, submodels$n.trees)
    rows <- nrow(newdata)
    response <- predict(modelFit, logicals_as_numbers(newdata), sizes, type = "response")
    dim(response) <- c(rows * modelFit$num.classes, length(sizes))
    predictions <- lapply(seq_along(sizes), function(k) {
      values <- response[, k]
      if (modelFit$num.classes > 1L) {
        values <- matrix(values, rows, dimnames = list(NULL, modelFit$classes))
      } else if (is.character(modelFit$obsLevels)) {
        values <- matrix(c(values, 1 - values), rows, dimnames = list(NULL, modelFit$obsLevels))
      }
      finish(values)
    })
    if (is.null(submodels)) predictions[[1L]] else predictions
  }
}

# Each predictor's reduction of the squared error. A multinomial iteration has a tree per class.
gbm_influence <- function(fit, n.trees = fit$n.trees) {
  trees <- fit$trees[seq_len(check_count(n.trees, 0L, fit$n.trees) * fit$num.classes)]
  columns <- factor(unlist(lapply(trees, `[[`, 1L)) + 1L, seq_along(fit$var.names))
  gains <- split(as.double(unlist(lapply(trees, `[[`, 6L))), columns)
  setNames(vapply(gains, sum, 0), fit$var.names)
}
