model_naive_bayes <- function() {
  new_model(
    label = "Naive Bayes",
    library = "naivebayes",
    type = "Classification",
    parameters = c(
      laplace = "Laplace Correction", usekernel = "Distribution Type",
      adjust = "Bandwidth Adjustment"
    ),
    classes = c(usekernel = "logical"),
    grid = function(x, y, len = NULL, search = "grid") {
      expand.grid(usekernel = c(TRUE, FALSE), laplace = 0, adjust = 1)
    },
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      dots <- list(...)
      # The package hands what it does not know to density(), which warns once for every column.
      dots <- dots[!names(dots) %in% idle_arguments()]
      kernel <- if (param$usekernel) list(usekernel = TRUE, adjust = param$adjust)
      fitter <- list(quote(naivebayes::naive_bayes), list(x = bayes_frame(x), y = y))
      do.call(call_fitter, c(fitter, laplace = param$laplace, kernel, dots), quote = TRUE)
    },
    predict = function(modelFit, newdata, submodels = NULL) ask_bayes(modelFit, newdata, "class"),
    prob = function(modelFit, newdata, submodels = NULL) ask_bayes(modelFit, newdata, "prob"),
    predictors = input_columns,
    levels = function(x) x$levels,
    tags = "Bayesian Model",
    # No candidate is simpler than another. caret breaks ties by the grid's first column.
    sort = function(x) sort_rows(x, x[[1L]]),
    accepts_na = TRUE,
    native = native_naive_bayes
  )
}

ask_bayes <- function(fit, newdata, type) {
  posteriors <- bayes_posteriors(fit, newdata)
  if (type == "prob") posteriors else new_factor(max.col(posteriors, "first"), fit$levels)
}

bayes_posteriors <- function(fit, newdata) {
  x <- bayes_frame(newdata)
  if (!all(vapply(fit$tables, is_native_marginal, NA))) {
    # A fit read from a file finds its method only once the package is loaded.
    check_installed("naivebayes", "This fit")
    return(predict(fit, x, type = "prob"))
  }
  logs <- native(rs_bayes_evidence(native_features(x)$values, fit$tables, length(fit$prior)))
  as_posteriors(logs + rep(log(as.double(fit$prior)), each = nrow(logs)), NULL, fit$levels)
}

# Rust knows neither Poisson counts nor densities on other grids than the usual one.
is_native_marginal <- function(table) {
  if (is.list(table)) length(table[[1L]]$y) == 512L else attr(table, "cond_dist") != "Poisson"
}

# The package fails on a logical value that the training rows lack.
bayes_frame <- function(x) {
  if (!is.data.frame(x) && !is.logical(x)) {
    return(x)
  }
  setNames(plain_frame(x), colnames(x))
}

native_naive_bayes <- function(x, y, wts, dots) {
  settings <- native_arguments(dots, list(prior = NULL, usepoisson = FALSE), character())
  prior <- settings$prior
  usable_prior <- is.null(prior) || (all_positive(prior) && length(prior) == nlevels(y))
  if (is.null(settings) || !isFALSE(settings$usepoisson) || !usable_prior) {
    return(NULL)
  }
  flags <- colnames(x)[if (is.data.frame(x)) vapply(x, is.logical, NA) else is.logical(x)]
  list(
    accepts = function(grid) {
      all_within(grid$laplace) && all(grid$usekernel %in% 0:1) &&
        all_within(grid$adjust[grid$usekernel == 1])
    },
    resample = function(job, grid) {
      job$problems <- lapply(job$problems, function(problem) {
        problem$levels[colnames(problem$values) %in% flags] <- 2L
        problem
      })
      resample_naive_bayes(job, grid, as.double(prior))
    }
  )
}

# A run may ask for densities that only R's Fourier transform reproduces, and is then repeated.
# src/rust/core/src/learners/naive_bayes/tails.rs gives the reason.
resample_naive_bayes <- function(job, grid, prior) {
  settings <- list(
    laplace = as.double(grid$laplace), adjust = as.double(ifelse(grid$usekernel, grid$adjust, NA)),
    prior = prior, old_coordinates = getRversion() < "4.4"
  )
  smoothed <- list()
  repeat {
    run <- native(rs_resample_naive_bayes(job, settings, smoothed))
    if (!length(run$wanted)) {
      return(run$tables)
    }
    smoothed <- c(smoothed, lapply(run$wanted, smooth_sample, settings$old_coordinates))
  }
}

# The circular convolution of the binned sample with a normal kernel, rounded as density() has it.
smooth_sample <- function(sample, old_coordinates) {
  binned <- native(rs_bin_sample(sample, sqrt(var(sample$values))[1L]))
  size <- length(binned$bins)
  half <- size %/% 2L
  reach <- if (old_coordinates) 2 else (size - 1) / (half - 1)
  lags <- seq.int(0, reach * binned$span, length.out = size)[seq_len(half + 1L)]
  kernel <- dnorm(lags, sd = binned$width)
  spectrum <- fft(binned$bins) * Conj(fft(c(kernel, kernel[half:2L])))
  list(heights = Re(fft(spectrum, inverse = TRUE))[seq_len(half)] / size, rule = sample$rule)
}
