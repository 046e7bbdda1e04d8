# The way from lm and glm to src/rust/core/src/learners/linear.

native_lm <- function(x, y, wts, dots) {
  if (is.null(native_arguments(dots, list(), character())) || !all_finite(x)) {
    return(NULL)
  }
  list(
    accepts = function(grid) codes_like_r(x, as.logical(grid$intercept)),
    memory = linear_memory,
    resample = function(job, grid) {
      rs_resample_linear(job, "least squares", as.integer(as.logical(grid$intercept)), 2L)
    }
  )
}

native_glm <- function(x, y, dots, intercept) {
  check_two_classes(y)
  family <- native_family(dots$family %||% if (is.factor(y)) "binomial" else "gaussian", y)
  dots$family <- NULL
  control <- native_glm_control(dots)
  if (is.null(family) || is.null(control) || !all_finite(x) || !codes_like_r(x, intercept)) {
    return(NULL)
  }
  list(
    memory = linear_memory,
    resample = function(job, grid) {
      rs_resample_linear(job, family$family, as.integer(intercept), as.integer(control$maxit))
    },
    fit = function(x, y, wts, param, lev, classProbs) {
      finish_glm(x, y, wts, intercept, family, control)
    }
  )
}

# What glm() would make of `dots`, if they only allow it more iterations.
native_glm_control <- function(dots) {
  if (identical(names(dots), "control")) dots <- as.list(dots$control)
  usual <- glm.control()
  control <- if (all(names(dots) %in% names(usual))) native_arguments(dots, usual, character())
  longer <- is_number(control$maxit) && all_counts(control$maxit - usual$maxit + 1, 1e6)
  if (longer && identical(replace(control, "maxit", usual$maxit), usual)) control
}

# The family as an object, if it has its canonical link and suits the outcome.
native_family <- function(family, y) {
  if (is.character(family)) family <- get0(family[1L], asNamespace("stats"), "function")
  if (is.function(family)) family <- family()
  if (!inherits(family, "family")) {
    return(NULL)
  }
  suits <- switch(paste(family$family, family$link),
    `gaussian identity` = is.numeric(y),
    `binomial logit` = is.factor(y) || all(y == 0 | y == 1),
    `poisson log` = is.numeric(y) && all(y >= 0 & y == trunc(y))
  )
  if (isTRUE(suits)) family
}

# Without an intercept, R gives the first factor a column for every level.
codes_like_r <- function(x, intercepts) {
  !anyNA(intercepts) && (all(intercepts) || !any(vapply(as.data.frame(x[0L, ]), has_dummies, NA)))
}

# Rust runs all iterations but the last, and glm() that one. The result is the object that glm()
# would have built alone, for the price of one decomposition.
finish_glm <- function(x, y, wts, intercept, family, control) {
  # glm() would cut its null model short too, and its dummy columns follow the user's contrasts.
  plain <- is.null(attr(x, "offset")) && (is.matrix(x) || all(vapply(x, is.numeric, NA)))
  head_start <- if (plain) {
    native(rs_glm_head_start(native_dataset(x, y, wts), family$family, intercept))
  }
  if (is.null(head_start)) {
    return(fit_glm(x, y, wts, intercept, family, control = control))
  }
  fit <- fit_glm(
    x, y, wts, intercept, family,
    start = head_start$coefficients, maxit = control$maxit - head_start$iterations
  )
  fit$iter <- fit$iter + head_start$iterations
  fit$control <- control
  fit
}
