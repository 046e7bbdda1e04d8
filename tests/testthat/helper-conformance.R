# The data and the per-method settings of the conformance suite.

# Four numeric predictors, of which `d` is noise, and an outcome `y`.
conformance_data <- function(task, rows = 120L) {
  set.seed(match(task, c("regression", "two-class", "multi-class")))
  x <- matrix(rnorm(4L * rows), rows, dimnames = list(NULL, c("a", "b", "c", "d")))
  signal <- drop(x %*% c(2, -1, 0.5, 0)) + rnorm(rows, sd = 0.7)
  classes <- switch(task, "two-class" = c("yes", "no"), "multi-class" = c("low", "mid", "high"))
  if (is.null(classes)) {
    return(data.frame(x, y = signal))
  }
  data.frame(x, y = cut(rank(signal), length(classes), classes))
}

conformance_tasks <- function(method) {
  types <- resolve_model(method)$type
  c(
    if ("Regression" %in% types) "regression",
    if ("Classification" %in% types) c("two-class", if (method != "glm") "multi-class")
  )
}

skip_without_method <- function(method) {
  for (package in resolve_model(method)$library) skip_if_not_installed(package)
}

# What keeps a method quiet and quick.
conformance_arguments <- function(method, task) {
  network <- list(trace = FALSE, maxit = 40, linout = task == "regression")
  switch(method,
    avNNet = c(network, repeats = 2),
    nnet = network,
    multinom = list(trace = FALSE),
    gbm = list(verbose = FALSE),
    rf = list(ntree = 100),
    ranger = list(num.trees = 100, importance = "impurity", num.threads = 1),
    rpart = list(tuneLength = 4),
    treebag = list(nbagg = 5),
    xgbTree = list(nthread = 1, tuneGrid = expand.grid(
      nrounds = c(5, 20), max_depth = 2, eta = 0.3, gamma = 0, colsample_bytree = 0.8,
      min_child_weight = 1, subsample = 0.8
    ))
  )
}

# Fits with `package`'s train() from a fixed seed. `...` is a formula and data, or `x` and `y`.
conformance_fit <- function(method, task, ..., package = "caretrs", engine = NULL,
                            control = list()) {
  withr::local_options(caretrs.engine = engine)
  control <- c(control, classProbs = task != "regression", savePredictions = "final")
  control <- do.call(getExportedValue(package, "trainControl"), c(list("cv", 3), control))
  special <- conformance_arguments(method, task)
  arguments <- list(..., method = method, trControl = control, tuneLength = 2)
  arguments[names(special)] <- special
  set.seed(11)
  do.call(call_export, c(package, "train", arguments))
}

# How far a native engine's scores may be from the reference package's. The scores are accuracies,
# or errors on an outcome whose standard deviation is 2.4.
native_tolerance <- function(method, task) {
  if (method %in% c("rf", "ranger", "gbm")) {
    return(if (task == "regression") 0.2 else 0.1)
  }
  if (method %in% c("glmnet", "svmLinear", "svmRadial", "svmPoly")) 0.02 else 1e-6
}

# Everything that a fit predicts for `data`, without names of rows.
all_predictions <- function(fit, data) {
  set.seed(3)
  raw <- quietly(predict(fit, data))
  if (!is.factor(raw)) {
    return(list(raw = as.vector(raw)))
  }
  prob <- as.matrix(quietly(predict(fit, data, type = "prob")))
  rownames(prob) <- NULL
  list(raw = unname(raw), prob = prob)
}
