# lm and glm. The native engine does the resampling; the final model is R's own.

model_lm <- function(intercept = TRUE) {
  linear_model(
    label = "Linear Regression", type = "Regression",
    parameters = c(intercept = "intercept"), classes = c(intercept = "logical"),
    grid = function(x, y, len = NULL, search = "grid") data.frame(intercept = intercept),
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      fit <- fit_linear(lm, x, y, wts, as.logical(param$intercept), ...)
      fit$call <- call("lm", formula = fit$call$formula, data = quote(dat))
      fit
    },
    predict = function(modelFit, newdata, submodels = NULL) linear_predictor(modelFit, newdata),
    native = native_lm,
    without_intercept = function() model_lm(FALSE)
  )
}

model_glm <- function(intercept = TRUE) {
  linear_model(
    label = "Generalized Linear Model", type = c("Regression", "Classification"),
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      fit_glm(x, y, wts, intercept, ...)
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      mean <- glm_response(modelFit, newdata)
      if (modelFit$problemType == "Regression") mean else modelFit$obsLevels[1L + (mean >= 0.5)]
    },
    prob = function(modelFit, newdata, submodels = NULL) {
      second <- glm_response(modelFit, newdata)
      matrix(c(1 - second, second), ncol = 2L, dimnames = list(names(second), modelFit$obsLevels))
    },
    levels = function(x) x$obsLevels,
    native = function(x, y, wts, dots) native_glm(x, y, dots, intercept),
    without_intercept = function() model_glm(FALSE)
  )
}

linear_model <- function(label, ...) {
  new_model(
    label = label, library = NULL, ..., tags = c(label, "Accepts Case Weights"),
    accepts_offset = TRUE, trim = trim_linear,
    varImp = function(object, ...) varImp(object, ...),
    predictors = input_columns
  )
}

fit_glm <- function(x, y, wts, intercept, family = if (is.factor(y)) binomial else gaussian, ...) {
  check_two_classes(y)
  fit <- fit_linear(glm, x, y, wts, intercept, family = family, ...)
  fit$call <- NULL
  fit
}

check_two_classes <- function(y) {
  if (nlevels(y) > 2L) {
    abort("glm takes two classes, but the outcome has %d. Try \"multinom\".", nlevels(y))
  }
}

# Calls lm() or glm() so that the fit holds on to nothing but its own data.
fit_linear <- function(fitter, x, y, wts, intercept, ...) {
  dat <- outcome_frame(x, y)
  # A factor with one level has no contrasts.
  dat[vapply(dat, nlevels, 0L) == 1L] <- NULL
  dat$.offset <- attr(x, "offset")
  form <- outcome_formula(paste(
    ".outcome ~", if (!intercept) "0 +", if (ncol(dat) > 1L) "." else if (intercept) "1" else "0",
    if (!is.null(dat$.offset)) "- .offset + offset(.offset)"
  ))
  environment(form) <- asNamespace("stats")
  # Left to itself, model.frame() copies complete data too.
  na_action <- if (anyNA(dat, recursive = TRUE)) quote(na.omit) else quote(na.pass)
  call <- as.call(c(quote(fitter), form, data = quote(dat), na.action = na_action, quote(...)))
  call$weights <- wts
  eval(call)
}

linear_predictor <- function(fit, newdata) {
  slopes <- replace(coef(fit), is.na(coef(fit)), 0)
  offset <- attr(newdata, "offset") %||% 0
  if (is.numeric(newdata)) {
    if (attr(fit$terms, "intercept")) {
      offset <- offset + slopes[[1L]]
      slopes <- slopes[-1L]
    }
    values <- newdata %*% slopes
  } else {
    terms <- delete.response(fit$terms)
    frame <- model.frame(terms, as.data.frame(newdata), na.action = na.pass, xlev = fit$xlevels)
    values <- model.matrix(terms, frame, fit$contrasts) %*% slopes
  }
  setNames(c(values) + offset, rownames(values) %||% seq_len(nrow(values)))
}

glm_response <- function(fit, newdata) fit$family$linkinv(linear_predictor(fit, newdata))

trim_linear <- function(x) {
  x[c(
    "residuals", "fitted.values", "effects", "linear.predictors", "weights", "prior.weights", "y",
    "model", "data", "offset"
  )] <- NULL
  x$qr$qr <- NULL
  x
}
