model_knn <- function() {
  new_model(
    label = "k-Nearest Neighbors",
    library = NULL,
    type = c("Classification", "Regression"),
    parameters = c(k = "#Neighbors"),
    grid = neighbour_grid,
    fit = function(x, y, wts, param, lev, last, classProbs, ...) {
      knn_options(list(...))
      new_knn(list(x = as.matrix(x), y = y), if (is.factor(y)) "knn3" else "knnreg", param$k, ...)
    },
    predict = function(modelFit, newdata, submodels = NULL) {
      classifies <- inherits(modelFit, "knn3")
      if (classifies) predict(modelFit, newdata, "class") else predict(modelFit, newdata)
    },
    prob = function(modelFit, newdata, submodels = NULL) knn_election(modelFit, newdata)$prob,
    predictors = function(x, ...) colnames(x$learn$X),
    levels = function(x) levels(x$learn$y),
    tags = "Prototype Models",
    sort = function(x) sort_rows(x, -x$k),
    numeric_only = TRUE,
    native = native_knn
  )
}

neighbour_grid <- function(x, y, len = NULL, search = "grid") {
  if (search == "grid") {
    return(data.frame(k = seq(5L, by = 2L, length.out = len)))
  }
  data.frame(k = draw_from(seq(1, max(nrow(x) %/% 3, 1), by = max(nlevels(y), 1)), len))
}

native_knn <- function(x, y, wts, dots) {
  options <- knn_options(dots)
  if (!(options[["use.all"]] %||% TRUE) || (options[["l"]] %||% 0) > 0) {
    return(NULL)
  }
  list(
    accepts = function(grid) all_within(grid$k, 1, .Machine$integer.max),
    memory = neighbour_memory,
    resample = function(job, grid) rs_resample_knn(job, as.integer(grid$k), shares_search(job))
  )
}

# Whether one search among all rows is less work than a search for each resample. `queries` names
# the rows that a resample looks up.
shares_search <- function(job, queries = "test") {
  saving <- function(problem) {
    if (is.null(problem$train)) {
      return(Inf)
    }
    looked_up <- Reduce(`+`, lapply(problem[queries], function(rows) as.double(lengths(rows))))
    sum(looked_up * lengths(problem$train)) / nrow(problem$values)^2
  }
  sum(vapply(job$problems, saving, 0)) > 3
}
