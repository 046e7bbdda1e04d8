# ML-kNN (Zhang and Zhou, 2007), for an outcome with several labels per row.

model_mlknn <- function() {
  new_model(
    label = "Multi-Label k-Nearest Neighbors",
    library = NULL,
    type = "MultiLabel",
    parameters = c(k = "#Neighbors"),
    grid = neighbour_grid,
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      fit_mlknn(as.matrix(x), y, param$k, mlknn_smoothing(list(...)))
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      (predict(modelFit, newdata) >= 0.5) + 0L
    },
    prob = function(modelFit, newdata, submodels = NULL) predict(modelFit, newdata),
    predictors = function(x, ...) colnames(x$learn$X),
    levels = function(x) colnames(x$learn$y),
    tags = "Prototype Models",
    sort = function(x) sort_rows(x, -x$k),
    numeric_only = TRUE,
    native = native_mlknn
  )
}

mlknn_smoothing <- function(dots) {
  settings <- native_arguments(dots, list(smooth = 1), character())
  if (is.null(settings)) {
    abort("mlknn has no argument %s.", quote_names(setdiff(names(dots), "smooth")))
  }
  if (!is_number(settings$smooth) || !all_positive(settings$smooth)) {
    abort("`smooth` must be a positive number, not %s.", describe(settings$smooth))
  }
  as.double(settings$smooth)
}

native_mlknn <- function(x, y, wts, dots) {
  smooth <- mlknn_smoothing(dots)
  list(
    memory = mlknn_memory,
    accepts = function(grid) all_counts(grid$k, max = nrow(x) - 1),
    resample = function(job, grid) {
      rs_resample_mlknn(job, as.integer(grid$k), smooth, shares_search(job, c("train", "test")))
    }
  )
}

fit_mlknn <- function(x, y, k, smooth) {
  k <- check_count(k, max = nrow(x) - 1L)
  threads <- fit_threads(mlknn_memory, x, y, list(k = k))
  posterior <- native(rs_mlknn_fit(native_dataset(x, y), k, smooth, threads), colnames(x))
  fit <- list(
    learn = list(y = y, X = x), k = k, smooth = smooth,
    prior = (smooth + colSums(y)) / (2 * smooth + nrow(y)),
    posterior = matrix(posterior, k + 1L, dimnames = list(0:k, colnames(y)))
  )
  structure(fit, class = "caretrs_mlknn")
}

#' @export
predict.caretrs_mlknn <- function(object, newdata, ...) {
  warn_unused(...)
  training <- object$learn
  x <- knn_queries(column_design(training$X, encode = TRUE), newdata)
  check_finite_columns(x)
  counts <- native(rs_mlknn_counts(
    native_dataset(training$X, training$y), native_features(x)$values, object$k,
    fit_threads(neighbour_memory, training$X, training$y)
  ))
  labels <- colnames(training$y)
  scores <- object$posterior[cbind(counts + 1L, rep(seq_along(labels), nrow(x)))]
  matrix(scores, nrow(x), length(labels), byrow = TRUE, dimnames = list(rownames(x), labels))
}

#' @export
print.caretrs_mlknn <- function(x, ...) {
  cat(x$k, "-nearest neighbor multi-label model\nPrior probability of each label:\n", sep = "")
  print(x$prior, ...)
  invisible(x)
}
