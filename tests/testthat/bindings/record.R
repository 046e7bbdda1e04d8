# Usage: Rscript record.R calls.rds. Runs a small workload that reaches every `rs_*` binding, and
# saves the calls that it makes, for replay.R.

package <- asNamespace("caretrs")
calls <- list()

# Keeps one call for each set of types, and of single flags and strings, among the arguments.
recorder <- function(name) {
  binding <- package[[name]]
  outline <- function(x) {
    if (is.list(x)) {
      return(unique(lapply(x, outline)))
    }
    if (length(x) == 1L && !is.numeric(x)) x else class(x)
  }
  function(...) {
    calls[[paste(name, deparse1(outline(list(...))))]] <<- list(name = name, arguments = list(...))
    binding(...)
  }
}
for (name in ls(package, pattern = "^rs_")) utils::assignInNamespace(name, recorder(name), package)

workload <- new.env(parent = package)
local(envir = workload, {
  options(caretrs.threads = 2, warn = -1)
  set.seed(1)
  y <- gl(2, 15, labels = c("u", "v"))
  x <- cbind(a = runif(30) + unclass(y), b = runif(30), c = runif(30))
  score <- x[, "a"] + rnorm(30)
  labels <- cbind(p = as.numeric(y == "u"), q = rep(0:1, 15))
})

# Splits.
local(envir = workload, {
  createDataPartition(score, 2)
  createResample(1:30000, 2)
  createFolds(y, 30, returnTrain = TRUE)
  createHoldout(y)
  createHoldout(y, group = rep(1:10, 3))
  groupKFold(rep(1:10, 3), 2)
  compareSplits(data.frame(score, y)[1:20, ], data.frame(score, y)[11:30, ])
  check_room(5e7, "A test")
  native(rs_available_cores())
})

# Models.
local(envir = workload, {
  fit <- function(method, outcome = y, ...) {
    control <- trainControl("cv", 2, classProbs = !is.vector(outcome))
    fit <- train(x, outcome, method, ..., trControl = control, tuneLength = 2)
    predict(fit, x)
    fit
  }
  fits <- lapply(c("glm", "lda", "qda", "knn", "rpart", "naive_bayes", "glmnet", "svmRadial"), fit)
  lapply(c("lm", "knn", "rpart"), fit, outcome = score)
  fit("mlknn", labels)
  fit("rf", ntree = 2, importance = TRUE, proximity = TRUE, keep.inbag = TRUE)
  fit("ranger", num.trees = 2, importance = "permutation")
  fit("ranger", score, num.trees = 2)
  boosting <- list(n.trees = 2, interaction.depth = 2, shrinkage = 0.1, n.minobsinnode = 1)
  fit("gbm", tuneGrid = boosting, verbose = FALSE)
  # A row in a wide gap makes naive Bayes ask R for the tails of a density.
  far <- cbind(a = c(score[1:12], 60, 61, 30, score[16:27], 60, 61, 31))
  train(far, y, "naive_bayes", trControl = trainControl(index = list(c(1:14, 16:29))))
  fit_large_lda(x, y, numeric(), 1e-4)
  # One class is absent from the first resample, so the reply lists a failure.
  lopsided <- trainControl(index = list(1:15, 5:25))
  suppressWarnings(train(x, y, "lda", trControl = lopsided))
})

# Pre-processing.
local(envir = workload, {
  gaps <- replace(x, 1, NA)
  steps <- list("BoxCox", "YeoJohnson", "expoTrans", "knnImpute", "medianImpute", "spatialSign")
  for (step in steps) predict(preProcess(gaps, step), gaps)
  predict(preProcess(as.data.frame(x), c("nzv", "corr", "pca")), as.data.frame(x))
  mixed <- data.frame(gaps, whole = seq_along(y))
  predict(preProcess(mixed, c("scale", "medianImpute")), mixed)
  rfe(x, y, 1, ntree = 3, rfeControl = rfeControl(rfFuncs, number = 2))
  checkConditionalX(x, y)
  findCorrelation(cor(x), 0.01)
})

# Metrics and tests.
local(envir = workload, {
  confusionMatrix(y, rev(y))
  sensitivity(y, rev(y))
  RMSE(score, rev(score))
  mnLogLoss(data.frame(obs = gl(2, 1), `1` = c(0.2, 0.5), `2` = c(0.8, 0.5), check.names = FALSE))
  postResample(score, rev(score))
  regressionSummary(data.frame(obs = score, pred = rev(score)))
  rocCurve(score, as.numeric(y == "u"))
  multiLabelSummary(unname(x[, c("b", "c")]), unname(labels))
  compare_models(fits[[1]], fits[[1]])
  correctedTTest(score, rev(score), 0.1)
  tTest5x2cv(matrix(score[1:10], 5), matrix(score[11:20], 5))
  wilcoxonTest(score, x[, "b"])
  friedmanTest(x)
  delongTest(score, x[, "b"], y)
  mcnemarTest(as.character(y), rev(as.character(y)), sample(as.character(y)), method = "plain")
})

saveRDS(unname(calls), commandArgs(TRUE)[1L])
