# Support vector machines. The native engine does the resampling; the final model is kernlab's.

model_svmlinear <- function() {
  svm_model(
    "Linear Kernel", c("Linear Regression", "Linear Classifier"),
    parameters = c(C = "Cost"),
    grid = function(x, y, len = NULL, search = "grid") {
      data.frame(C = if (search == "grid") 1 else random_costs(len))
    },
    sort = function(x) sort_rows(x, x$C)
  )
}

model_svmradial <- function() {
  svm_model(
    "Radial Basis Function Kernel", "Radial Basis Function",
    parameters = c(sigma = "Sigma", C = "Cost"),
    grid = function(x, y, len = NULL, search = "grid") {
      sigmas <- plausible_sigmas(as.matrix(x))
      if (search == "grid") {
        return(expand.grid(sigma = mean(sigmas[-2L]), C = doubling_costs(len)))
      }
      ends <- grDevices::extendrange(log(sigmas), f = 0.75)
      data.frame(sigma = exp(runif(len, ends[1L], ends[2L])), C = random_costs(len))
    },
    sort = function(x) sort_rows(x, x$C, -x$sigma)
  )
}

model_svmpoly <- function() {
  svm_model(
    "Polynomial Kernel", "Polynomial Model",
    parameters = c(degree = "Polynomial Degree", scale = "Scale", C = "Cost"),
    grid = function(x, y, len = NULL, search = "grid") {
      if (search == "grid") {
        scales <- 10^(seq_len(len) - 4)
        return(expand.grid(degree = seq_len(min(len, 3L)), scale = scales, C = doubling_costs(len)))
      }
      data.frame(
        degree = draw_from(1:3, len), scale = 10^runif(len, -5, log10(2)), C = random_costs(len)
      )
    },
    sort = function(x) sort_rows(x, x$degree, x$C, x$scale)
  )
}

# The work grows with the cost, and beyond this it would never end.
largest_cost <- function() 1e10

doubling_costs <- function(len) 2^(seq_len(len) - 3)

random_costs <- function(len) 2^runif(len, -5, 10)

# One over the 90%, 50% and 10% quantiles of the squared distances between random pairs of rows.
plausible_sigmas <- function(x) {
  sigmas <- unname(kernlab::sigest(x, na.action = na.omit, scaled = TRUE))
  if (!all_positive(sigmas)) {
    abort("The rows are too few or too much alike to estimate `sigma`. Give it in `tuneGrid`.")
  }
  sigmas
}

svm_model <- function(kernel, tags, ...) {
  new_model(
    label = paste("Support Vector Machines with", kernel),
    library = "kernlab",
    type = c("Regression", "Classification"),
    ...,
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      fit_svm(as.matrix(x), y, param, classProbs, ...)
    },
    predict = function(modelFit, newdata, submodels = NULL) svm_predict(modelFit, newdata),
    prob = function(modelFit, newdata, submodels = NULL) svm_probabilities(modelFit, newdata),
    levels = function(x) kernlab::lev(x),
    tags = c("Kernel Method", "Support Vector Machines", tags, "Robust Methods"),
    numeric_only = TRUE,
    native = native_svm
  )
}

# A larger cache than kernlab's own changes only the time.
fit_svm <- function(x, y, param, classProbs, ..., class.weights = NULL, prob.model = classProbs,
                    cache = 500) {
  # kernlab would drop incomplete rows without a word.
  check_finite_columns(x)
  check_number(param$C, 0, largest_cost(), "C")
  kernel <- if (!is.null(param$sigma)) {
    kernlab::rbfdot(param$sigma)
  } else if (!is.null(param$degree)) {
    kernlab::polydot(param$degree, param$scale, offset = 1)
  } else {
    kernlab::vanilladot()
  }
  weights <- if (!is.null(class.weights)) complete_class_weights(class.weights, y)[table(y) > 0]
  if (is.factor(y)) y <- droplevels(y)
  kernlab::ksvm(
    x = x, y = y, kernel = kernel, C = param$C, class.weights = weights, prob.model = prob.model,
    cache = cache, ...
  )
}

# kernlab misreads weights that leave out a class or are not in the order of the levels.
complete_class_weights <- function(weights, y) {
  if (!all_positive(weights) || is.null(names(weights)) || !all(names(weights) %in% levels(y))) {
    abort("`class.weights` must be positive numbers, named after classes of the outcome.")
  }
  replace(setNames(rep(1, nlevels(y)), levels(y)), names(weights), weights)
}
