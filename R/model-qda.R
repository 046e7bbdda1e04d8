model_qda <- function() {
  discriminant_model(
    "Quadratic Discriminant Analysis", "Polynomial Model",
    fit = function(x, y, wts, param, lev, last, classProbs, ...) MASS::qda(x, y, ...),
    native = native_qda
  )
}

native_qda <- function(x, y, wts, dots) {
  others <- c("method", "CV", "nu", "subset", "na.action")
  settings <- native_arguments(dots, list(prior = NULL), others)
  if (!is.null(settings) && is_prior(settings$prior, y)) {
    list(resample = function(job, grid) rs_resample_qda(job, as.double(settings$prior)))
  }
}
