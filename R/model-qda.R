model_qda <- function() {
  discriminant_model(
    "Quadratic Discriminant Analysis", "Polynomial Model",
    fit = function(x, y, wts, param, lev, last, classProbs, ...) MASS::qda(x, y, ...),
    native = native_qda
  )
}

qda_logs <- function(fit, x) {
  of_class <- function(class) {
    whitened <- centred_columns(x, fit$means[class, ]) %*% matrix(fit$scaling[, , class], ncol(x))
    log(fit$prior[[class]]) - (native(rs_row_lengths(whitened))^2 + fit$ldet[[class]]) / 2
  }
  do.call(cbind, lapply(seq_along(fit$prior), of_class))
}

native_qda <- function(x, y, wts, dots) {
  others <- c("method", "CV", "nu", "subset", "na.action")
  settings <- native_arguments(dots, list(prior = NULL), others)
  if (!is.null(settings) && is_prior(settings$prior, y)) {
    list(
      memory = qda_memory,
      resample = function(job, grid) rs_resample_qda(job, as.double(settings$prior))
    )
  }
}
