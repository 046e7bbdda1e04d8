model_lda <- function() {
  discriminant_model(
    "Linear Discriminant Analysis", "Linear Classifier",
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      withCallingHandlers(MASS::lda(x, y, ...), error = function(e) name_constant_columns(x, e))
    },
    native = native_lda
  )
}

discriminant_model <- function(label, tag, fit, native) {
  new_model(
    label = label, library = "MASS", type = "Classification", fit = fit,
    predict = function(modelFit, newdata, submodels = NULL) discriminate(modelFit, newdata)$class,
    prob = function(modelFit, newdata, submodels = NULL) discriminate(modelFit, newdata)$posterior,
    predictors = function(x, ...) colnames(x$means),
    levels = function(x) x$lev,
    tags = c("Discriminant Analysis", tag),
    numeric_only = TRUE,
    native = native
  )
}

# The `class` and `posterior` that MASS's predict() gives. As there, near ties fall at random.
discriminate <- function(fit, newdata) {
  x <- native_features(newdata)$values
  logs <- if (inherits(fit, "qda")) qda_logs(fit, x) else lda_logs(fit, x)
  posterior <- as_posteriors(logs, rownames(newdata), names(fit$prior))
  winners <- match(names(fit$prior), fit$lev)[max.col(posterior)]
  list(class = new_factor(winners, fit$lev), posterior = posterior)
}

# The classes share one sphere in the space of the discriminants, so the scores are linear.
lda_logs <- function(fit, x) {
  origin <- c(fit$prior %*% fit$means)
  centres <- centred_columns(fit$means, origin) %*% fit$scaling
  intercepts <- log(fit$prior) - rowSums(centres^2) / 2
  centred_columns(centred_columns(x, origin) %*% tcrossprod(fit$scaling, centres), -intercepts)
}

centred_columns <- function(x, origin) rescale_columns(x, rbind(origin, 1, 0))

# MASS gives their positions, which mean little after dummy coding and pre-processing.
name_constant_columns <- function(x, error) {
  text <- conditionMessage(error)
  if (grepl("constant within groups", text, fixed = TRUE)) {
    positions <- as.integer(regmatches(text, gregexpr("[0-9]+", text))[[1L]])
    abort("Column %s is constant within the classes.", quote_names(colnames(x)[positions]))
  }
}

native_lda <- function(x, y, wts, dots) {
  others <- c("method", "CV", "nu", "subset", "na.action")
  settings <- native_arguments(dots, list(prior = NULL, tol = 1e-4), others)
  # Variances come from sums of squares, which cannot resolve a smaller tolerance.
  resolvable <- is_number(settings$tol) && settings$tol >= 1e-6
  if (!resolvable || !is_prior(settings$prior, y)) {
    return(NULL)
  }
  prior <- as.double(settings$prior)
  # MASS copies the table many times over, and forms a covariance of all columns to get variances.
  is_large <- length(x) > 5e6 || ncol(x) > 1000L
  list(
    memory = lda_memory,
    resample = function(job, grid) rs_resample_lda(job, prior, settings$tol),
    fit = if (is_large) function(x, y, ...) fit_large_lda(x, y, prior, settings$tol)
  )
}

# What MASS::lda() would return, but for the signs of the discriminants.
fit_large_lda <- function(x, y, prior, tol) {
  parts <- native(rs_fit_lda(native_dataset(x, y), prior, tol, thread_count()), colnames(x))
  if (parts$collinear) warn("variables are collinear")
  classes <- levels(y)[parts$present]
  dimnames(parts$means) <- list(classes, colnames(x))
  dimnames(parts$scaling) <- list(colnames(x), paste0("LD", seq_along(parts$svd)))
  fit <- list(
    prior = setNames(parts$prior, classes), counts = setNames(as.integer(parts$counts), classes),
    means = parts$means, scaling = parts$scaling, lev = levels(y), svd = parts$svd, N = nrow(x),
    call = quote(lda(x, grouping = y))
  )
  structure(fit, class = "lda")
}
