model_glmnet <- function() {
  new_model(
    label = "glmnet",
    library = c("glmnet", "Matrix"),
    type = c("Regression", "Classification"),
    parameters = c(alpha = "Mixing Percentage", lambda = "Regularization Parameter"),
    grid = glmnet_grid,
    loop = function(grid) submodel_loop(grid, "lambda"),
    fit = function(x, y, wts, param, lev, last, classProbs, ...) fit_glmnet(x, y, wts, param, ...),
    predict = function(modelFit, newdata, submodels = NULL) {
      each_penalty(modelFit, newdata, submodels, function(scores) {
        if (is.null(modelFit$classnames)) scores[, 1L] else likeliest_class(scores)
      })
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      each_penalty(modelFit, newdata, submodels, matrix_frame)
    },
    predictors = function(x, lambda = NULL, ...) {
      sizes <- glmnet_importance(x, lambda)
      unique(rownames(sizes)[row(sizes)[sizes > 0]])
    },
    varImp = glmnet_importance,
    levels = function(x) x$classnames,
    tags = c(
      "Generalized Linear Model", "Implicit Feature Selection", "L1 Regularization",
      "L2 Regularization", "Linear Classifier", "Linear Regression", "Accepts Case Weights"
    ),
    sort = function(x) sort_rows(x, -x$lambda, x$alpha),
    trim = function(x) replace(x, c("call", "df", "dev.ratio"), NULL),
    numeric_only = TRUE,
    native = native_glmnet
  )
}

# The penalties are the inner points of a short path at an `alpha` of one half.
glmnet_grid <- function(x, y, len = NULL, search = "grid") {
  if (search != "grid") {
    return(data.frame(alpha = runif(len), lambda = 2^runif(len, -10, 3)))
  }
  settings <- replace(glmnet_defaults(), "nlambda", trunc(len) + 2)
  data <- native_dataset(x, y)
  threads <- fit_threads(glmnet_memory, x, y)
  path <- native(rs_glmnet_lambdas(data, 0.5, settings, threads), colnames(x))
  expand.grid(alpha = seq(0.1, 1, length.out = len), lambda = unique(path[-c(1L, length(path))]))
}

glmnet_family <- function(y) {
  if (!is.factor(y)) "gaussian" else if (nlevels(y) > 2L) "multinomial" else "binomial"
}

fit_glmnet <- function(x, y, wts, param, family = glmnet_family(y), ...) {
  data <- list(x = as.matrix(x), y = y, weights = wts)
  fit <- call_fitter(quote(glmnet::glmnet), data, family = family, alpha = param$alpha, ...)
  # A family object leaves no record of the classes.
  fit$classnames <- fit$classnames %||% levels(y)
  fit$lambdaOpt <- param$lambda[1L]
  fit
}

# The sizes of the coefficients, on the scale of the predictors.
glmnet_importance <- function(object, lambda = NULL, ...) {
  lambda <- lambda %||% object$lambdaOpt %||% abort("Give the `lambda` at which to read the fit.")
  coefficients <- coef(object, s = check_number(lambda, min = 0))
  if (!is.list(coefficients)) coefficients <- list(Overall = coefficients)
  slopes <- setdiff(rownames(coefficients[[1L]]), "(Intercept)")
  sizes <- lapply(coefficients, function(column) abs(unname(column[slopes, 1L])))
  data.frame(sizes, row.names = slopes, check.names = FALSE)
}

glmnet_defaults <- function() {
  list(
    standardize = TRUE, penalty.factor = NULL, nlambda = 100, lambda.min.ratio = NULL,
    thresh = 1e-7, family = NULL, intercept = TRUE, trace.it = 0, type.gaussian = NULL
  )
}

native_glmnet <- function(x, y, wts, dots) {
  others <- c(
    "weights", "offset", "alpha", "lambda", "dfmax", "pmax", "exclude", "lower.limits",
    "upper.limits", "maxit", "type.logistic", "standardize.response", "type.multinomial", "relax",
    "control"
  )
  settings <- native_arguments(dots, glmnet_defaults(), others)
  if (is.null(settings) || !suits_native_glmnet(settings, x, y)) {
    return(NULL)
  }
  settings$penalty.factor <- as.double(settings$penalty.factor)
  list(
    accepts = function(grid) {
      # With unpenalised columns, glmnet starts the path of a pure ridge by another rule.
      usual <- all(grid$alpha > 0) || all(settings$penalty.factor > 0)
      all_within(grid$alpha, max = 1) && all_within(grid$lambda) && usual
    },
    memory = glmnet_memory,
    resample = function(job, grid) {
      rs_resample_glmnet(job, as.double(grid$alpha), as.double(grid$lambda), settings)
    }
  )
}

suits_native_glmnet <- function(settings, x, y) {
  factors <- settings$penalty.factor %||% rep(1, ncol(x))
  ratio <- settings$lambda.min.ratio %||% 0.5
  all(
    ncol(x) > 1L,
    identical(settings$family %||% glmnet_family(y), glmnet_family(y)),
    isTRUE(settings$intercept), is_switch(settings$standardize),
    is.numeric(factors) && length(factors) == ncol(x) && all(factors >= 0) && any(factors > 0),
    is_number(settings$nlambda) && all_counts(settings$nlambda - 2, max = 1e5),
    is_number(ratio) && ratio > 0 && ratio < 1,
    is_number(settings$thresh) && all_within(settings$thresh, 1e-16, 1e-3),
    !anyNA(factors)
  )
}
