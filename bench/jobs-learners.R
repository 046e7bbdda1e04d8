# Neighbours, discriminant analysis, naive Bayes, the elastic net and support vector machines.

# The `run` of a job: the metrics of each candidate. `control` holds arguments of trainControl().
tuned <- function(method, ..., control = list()) {
  function(p, data) {
    control <- do.call(p$trainControl, control)
    fit <- p$train(data[names(data) != "y"], data$y, method, trControl = control, ...)
    as.matrix(fit$results[fit$perfNames])
  }
}

against_caret <- function(name, goal, data, method, ...) {
  exact <- method %in% c("knn", "lda", "qda", "naive_bayes", "glmnet")
  job(name, c(caret = goal), data, tuned(method, ...), if (exact) same_numbers else within_gap)
}

within_gap <- function(ours, theirs) {
  length(ours) == length(theirs) && max(abs(ours - theirs), na.rm = TRUE) < 2e-3
}

table_of <- function(...) function() simulated(...)

# Thousands of rows, 25 bootstraps ---------------------------------------------------------------

standardise <- c("center", "scale")
against_caret("knn, scaled, 2,000 x 20", 20, table_of(2000, 20, 2), "knn", preProcess = standardise)
against_caret("lda, spam", 10, spam, "lda")
against_caret("qda, 4,000 x 30", 10, table_of(4000, 30, 3), "qda")
for (method in c("lda", "qda")) {
  name <- paste0(method, ", leave-one-out, 2,000 x 5")
  against_caret(name, 100, table_of(2000, 5, 3), method, control = list("LOOCV"))
}
against_caret("naive_bayes, 4,000 x 20", 10, table_of(4000, 20, 3), "naive_bayes")
against_caret("naive_bayes, spam", 10, spam, "naive_bayes")
against_caret("glmnet, numbers, 4,000 x 50", 10, table_of(4000, 50), "glmnet")
against_caret("glmnet, 2 classes, 2,000 x 20", 10, table_of(2000, 20, 2), "glmnet")
against_caret("glmnet, 3 classes, 2,000 x 10", 10, table_of(2000, 10, 3), "glmnet")
against_caret("svmLinear, 2,000 x 20", 10, table_of(2000, 20, 2), "svmLinear")
against_caret("svmRadial, 2,000 x 10", 10, table_of(2000, 10, 2), "svmRadial")
against_caret(
  "svmPoly, 2,000 x 10", 10, table_of(2000, 10, 2), "svmPoly",
  tuneGrid = data.frame(degree = 2, scale = 0.1, C = c(0.5, 1))
)

# Other shapes, where the goal is only not to be slower ------------------------------------------

for (method in c("knn", "lda", "naive_bayes", "glmnet", "svmRadial")) {
  against_caret(paste0(method, ", 150 x 4"), 1, table_of(150, 4, 3), method)
}
once <- list("LGOCV", 1L, p = 0.98)
for (method in c("knn", "qda", "naive_bayes")) {
  against_caret(paste0(method, ", 100,000 x 5"), 1, table_of(1e5, 5, 2), method, control = once)
}
for (method in c("knn", "glmnet")) {
  name <- paste0(method, ", 200 x 10,000")
  against_caret(name, 1, table_of(200, 1e4), method, control = list("cv", 2L))
}

# Other peers, on the same resamples and cores ---------------------------------------------------

with_resamples <- function(data, resamples) {
  force(data)
  function() {
    data <- data()
    list(x = as.matrix(data[names(data) != "y"]), y = data$y, index = resamples(data$y))
  }
}

on_resamples <- function(method, grid, metric) {
  function(p, data) {
    control <- p$trainControl(index = data$index)
    p$train(data$x, data$y, method, tuneGrid = grid, trControl = control)$results[[metric]]
  }
}

on_all_cores <- function(...) parallel::mclapply(..., mc.cores = parallel::detectCores())

# Each cost on each resample, and then the final fit.
libsvm <- function(costs, ...) {
  function(data) {
    accuracies <- on_all_cores(data$index, function(rows) {
      vapply(costs, function(cost) {
        fit <- e1071::svm(data$x[rows, ], data$y[rows], cost = cost, fitted = FALSE, ...)
        mean(predict(fit, data$x[-rows, ]) == data$y[-rows])
      }, 0)
    })
    means <- rowMeans(do.call(cbind, accuracies))
    e1071::svm(data$x, data$y, cost = costs[which.max(means)], ...)
    means
  }
}

bootstrapped <- with_resamples(table_of(2000, 20, 2), function(y) caretrs::createResample(y, 25))
costs <- c(0.25, 0.5, 1)
job(
  "svmRadial beside libsvm, 2,000 x 20", c(e1071 = 2), bootstrapped,
  on_resamples("svmRadial", data.frame(sigma = 0.03, C = costs), "Accuracy"), within_gap,
  list(e1071 = libsvm(costs, gamma = 0.03))
)
job(
  "svmLinear beside libsvm, 2,000 x 20", c(e1071 = 2), bootstrapped,
  on_resamples("svmLinear", data.frame(C = 1), "Accuracy"), within_gap,
  list(e1071 = libsvm(1, kernel = "linear"))
)

alphas <- c(0.5, 1)
lambdas <- 10^seq(-1, -3, length.out = 20)

cv_glmnet <- function(data) {
  folds <- integer(nrow(data$x))
  for (fold in seq_along(data$index)) folds[-data$index[[fold]]] <- fold
  classes <- is.factor(data$y)
  unlist(on_all_cores(alphas, function(alpha) {
    fit <- glmnet::cv.glmnet(
      data$x, data$y, alpha = alpha, foldid = folds,
      family = if (classes) "binomial" else "gaussian",
      type.measure = if (classes) "class" else "mae"
    )
    losses <- approx(fit$lambda, fit$cvm, rev(lambdas), rule = 2)$y
    if (classes) 1 - losses else losses
  }))
}

ten_folds <- function(y) caretrs::createFolds(y, 10, returnTrain = TRUE)
for (classes in c(0L, 2L)) {
  job(
    sprintf("glmnet beside cv.glmnet, %s, 4,000 x 50", if (classes) "2 classes" else "numbers"),
    c(cv.glmnet = 2), with_resamples(do.call(table_of, list(4000, 50, classes)), ten_folds),
    do.call(on_resamples, list(
      "glmnet", expand.grid(alpha = alphas, lambda = lambdas), if (classes) "Accuracy" else "MAE"
    )),
    within_gap, list(cv.glmnet = cv_glmnet)
  )
}

# The tasks differ, so there is nothing to compare but the time.
mlknn_job <- function(name, ...) {
  job(
    name, c(knn = 0.5),
    function() {
      x <- as.matrix(simulated(3000, 20)[1:20])
      list(x = x, y = (x[, 1:6] + rnorm(3000 * 6) > 0.5) + 0)
    },
    function(p, data) p$train(data$x, data$y, "mlknn", ...)$results$k,
    peers = list(knn = function(data) {
      caretrs::train(data$x, factor(data$y[, 1]), "knn", ...)$results$k
    })
  )
}
mlknn_job("mlknn beside knn, 3,000 x 20")
mlknn_job("mlknn beside knn, scaled, 3,000 x 20", preProcess = standardise)
