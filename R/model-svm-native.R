# The way from the support vector machines to src/rust/core/src/learners/svm.

native_svm <- function(x, y, wts, dots) {
  type <- if (is.factor(y)) "C-svc" else "eps-svr"
  defaults <- list(
    scaled = TRUE, epsilon = 0.1, tol = 0.001, class.weights = NULL, prob.model = FALSE,
    cache = NULL, type = type, shrinking = TRUE, fit = TRUE
  )
  others <- c("kernel", "kpar", "C", "nu", "cross", "subset", "na.action")
  settings <- native_arguments(dots, defaults, others)
  if (is.null(settings) || !identical(settings$type, type) || !suits_native_svm(settings)) {
    return(NULL)
  }
  weights <- settings$class.weights
  if (!is.null(weights)) weights <- complete_class_weights(weights, y)
  settings$class.weights <- weights %||% rep(1, nlevels(y))
  list(
    accepts = function(grid) {
      all(vapply(grid, all_within, NA, max = largest_cost())) && all_counts(grid$degree %||% 1, 100)
    },
    memory = svm_memory,
    resample = function(job, grid) {
      settings$prob.model <- is.factor(y) && (settings$prob.model || job$probabilities)
      settings$cache <- settings$cache %||% svm_cache(x, job$threads)
      rs_resample_svm(job, lapply(grid, as.double), settings)
    }
  )
}

# Each thread's megabytes of kernel rows. Under a cap they leave as much again for the rest.
svm_cache <- function(x, threads) {
  rest <- 32 * threads * prod(dim(x))
  fits <- function(total) has_room(rest + 2 * min(total * 1024^2, 4 * threads * nrow(x)^2))
  max((Find(fits, c(1024, 256)) %||% 0) / threads, 64)
}

suits_native_svm <- function(settings) {
  all(
    is_switch(settings$scaled), is_switch(settings$prob.model),
    is_number(settings$epsilon) && all_within(settings$epsilon),
    is_number(settings$tol) && all_within(settings$tol, 1e-5, 1),
    is.null(settings$cache) || (is_number(settings$cache) && all_positive(settings$cache))
  )
}
