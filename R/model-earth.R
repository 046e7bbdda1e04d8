model_earth <- function() {
  new_model(
    label = "Multivariate Adaptive Regression Spline",
    library = "earth",
    type = c("Regression", "Classification"),
    parameters = c(nprune = "#Terms", degree = "Product Degree"),
    grid = earth_grid,
    loop = function(grid) submodel_loop(grid, "nprune"),
    fit = fit_earth,
    predict = function(modelFit, newdata, submodels = NULL) {
      each_submodel(modelFit, submodels, "nprune", function(terms) {
        scores <- earth_scores(modelFit, newdata, terms)
        if (is.data.frame(scores)) {
          return(likeliest_class(scores))
        }
        if (is.null(submodels)) scores else scores[, 1L]
      })
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      each_submodel(modelFit, submodels, "nprune", function(terms) {
        earth_scores(modelFit, newdata, terms)
      })
    },
    varImp = earth_importance,
    predictors = function(x, ...) important_columns(earth_importance(x)),
    levels = function(x) x$levels,
    tags = c(
      "Multivariate Adaptive Regression Splines", "Implicit Feature Selection",
      "Accepts Case Weights"
    ),
    sort = function(x) sort_rows(x, x$degree, x$nprune)
  )
}

earth_grid <- function(x, y, len = NULL, search = "grid") {
  grown <- earth::earth(x, earth_response(y), pmethod = "none")
  most <- floor(0.75 * nrow(grown$dirs)) + 2
  if (search == "grid") {
    return(data.frame(nprune = unique(floor(seq(2, most, length.out = len))), degree = 1))
  }
  data.frame(
    nprune = sample.int(most - 1, len, replace = TRUE) + 1L,
    degree = sample.int(2L, len, replace = TRUE)
  )
}

# earth can expand a factor outcome itself only while the package is attached.
earth_response <- function(y) {
  if (!is.factor(y)) {
    return(cbind(y = unname(y)))
  }
  indicators <- class_indicators(y)
  if (nlevels(y) == 2L) indicators[, 2L, drop = FALSE] else indicators
}

fit_earth <- function(x, y, wts, param, lev, last, classProbs, glm = NULL, keepxy = TRUE, ...) {
  if (is.factor(y)) glm <- glm %||% list(family = binomial, maxit = 100)
  fit <- call_fitter(
    quote(earth::earth), list(x = x, y = earth_response(y), weights = wts),
    degree = param$degree, nprune = param$nprune, glm = glm, keepxy = keepxy || !last, ...
  )
  fit$levels <- levels(y)
  fit
}

# A one-column matrix of predictions, or class probabilities, with at most `terms` terms.
earth_scores <- function(fit, newdata, terms) {
  classes <- fit$levels
  if (!identical(terms, fit$tuneValue$nprune)) {
    # Pruning anew reuses the forward pass. update() looks for earth() in the caller's frame.
    fit <- eval(bquote(update(fit, nprune = .(terms))), list(fit = fit), asNamespace("earth"))
  }
  scores <- predict(fit, newdata, type = "response")
  if (is.null(classes)) scores else class_probabilities(scores, classes, classes)
}

earth_importance <- function(object, value = "gcv", ...) {
  value <- check_choice(value, c("gcv", "rss", "nsubsets"))
  table <- earth::evimp(object, ...)
  scores <- pmax(table[, value], 0) * table[, "used"]
  importance_frame(scores, colnames(object$dirs)[table[, "col"]])
}
